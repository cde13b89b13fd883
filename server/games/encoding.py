"""JSON for the wire."""

import json
from typing import Any

try:
    from orjson import dumps as to_json
except ImportError:  # orjson is ten times quicker, but has no wheel for a Pi Zero

    def to_json(value: object) -> bytes:  # type: ignore[misc]
        return json.dumps(value, separators=(",", ":"), allow_nan=False).encode()


__all__ = ["Json", "to_json"]

Json = dict[str, Any]
