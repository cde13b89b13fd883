"""JSON for the wire."""

import json

try:
    from orjson import dumps as to_json
except ImportError:  # orjson is ten times quicker, but has no wheel for a Pi Zero

    def to_json(value: object) -> bytes:  # type: ignore[misc]
        return json.dumps(value, separators=(",", ":")).encode()


__all__ = ["to_json"]
