"""JSON for the wire."""

import json
from typing import Any

try:
    from orjson import dumps as to_json
    from orjson import loads as from_json
except ImportError:  # orjson is ten times quicker, but has no wheel for a Pi Zero
    from json import loads as from_json  # type: ignore[assignment]

    def to_json(value: object) -> bytes:  # type: ignore[misc]
        return json.dumps(value, separators=(",", ":"), allow_nan=False).encode()


__all__ = ["Json", "from_json", "to_json", "without_blanks"]

Json = dict[str, Any]


def without_blanks(fields: Json) -> Json:
    """A field with no value is left out, never sent as null."""
    return {key: value for key, value in fields.items() if value is not None}
