"""Changing values in the settings file's text while its comments and layout stay."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from ..errors import Problem
from .table import Keys, folded


def edited(path: Path, text: str, place: Keys, values: Mapping[str, object]) -> str:
    line_end = "\r\n" if "\r\n" in text else "\n"
    text = text.replace("\r\n", "\n")
    expected = tomllib.loads(text)
    try:
        _merge(_reach(expected, place), values)
        document = tomlkit.parse(text)
        _merge(_reach(document, place), values)
        result = tomlkit.dumps(document)
        # tomlkit can misplace a table among dotted keys or inline tables, so read back what it wrote.
        if tomllib.loads(result) == expected:
            return result.replace("\n", line_end)
    except (TOMLKitError, ValueError, TypeError):
        pass
    raise Problem(
        f"Cannot add to {path} without disturbing what is there.",
        f"Write its `{place[0]}` settings under [headings], as docs/reference/settings.md shows, and try again.",
    )


def _reach(table: Any, place: Keys) -> Any:
    new_list: Any = list if type(table) is dict else tomlkit.aot
    for key, following in zip(place, (*place[1:], None), strict=True):
        if isinstance(key, int) and isinstance(table, list):
            if key >= len(table):
                table.append({})
            table = table[min(key, len(table) - 1)]
        elif isinstance(key, str) and isinstance(table, dict):
            key = _as_typed(table, key)
            if key not in table:
                table[key] = new_list() if isinstance(following, int) else {}
            table = table[key]
        else:
            raise TypeError(key)
    if not isinstance(table, dict):
        raise TypeError(place)
    return table


def _merge(table: Any, values: Mapping[str, object]) -> None:
    """Values are set one by one, because replacing a whole table would drop the comments in it."""
    for key, value in values.items():
        key = _as_typed(table, key)
        if value is None:
            table.pop(key, None)
        elif isinstance(value, dict):
            _merge(_reach(table, (key,)), value)
        elif isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
            for index, item in enumerate(value):
                _merge(_reach(table, (key, index)), item)
            del table[key][len(value) :]
        elif table.get(key) != value:
            table[key] = value


def _as_typed(table: Any, key: str) -> str:
    return next((typed for typed in table if folded(typed) == folded(key)), key)
