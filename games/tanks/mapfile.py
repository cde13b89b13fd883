"""Reading a map that someone wrote: the MAP object as JSON, or a map from Tiled."""

import json

from pentapad.buttons import describe
from pentapad.errors import Problem
from pentapad.server.games.game import Json

from . import tiled
from .arena import ICE, Arena
from .pieces import TILE

MAX_SIDE = 128
_SHAPE = 'A map looks like {"width": 3, "height": 2, "tiles": [[0, 0, 1], [0, 0, 2]]}.'


def parse_map(content: bytes) -> Json:
    """The map, or a Problem that says where it is wrong. Rows and columns count from 1, as in an editor."""
    fields = tiled.from_tmx(content) if tiled.is_xml(content) else _load(content)
    if tiled.is_from_tiled(fields):
        tiled.check_form(fields)
        fields["tiles"] = tiled.flatten(fields, _side(fields, "width"), _side(fields, "height"))
    width, height, tiles = _side(fields, "width"), _side(fields, "height"), fields.get("tiles")
    if not isinstance(tiles, list):
        raise Problem("The map has no list of tiles.", _SHAPE)
    if len(tiles) != height:
        advice = f"Add or remove rows at row {min(len(tiles), height) + 1}, or change the height."
        raise Problem(f"The map has {len(tiles)} rows, but its height is {height}.", advice)
    for number, row in enumerate(tiles, 1):
        _check_row(number, row, width)

    terrain = {"width": width, "height": height, "tiles": tiles}
    arena = Arena(terrain)
    if not any(arena.has_ground_for(x * TILE, y * TILE) for y in range(height) for x in range(width)):
        raise Problem("The map has no room for a tank.", "Clear a square of at least 2 by 2 tiles (0 is ground).")
    return terrain


def _load(content: bytes) -> Json:
    if not content.strip():
        raise Problem("The map file is empty.", f"Save or export it again. {_SHAPE}")
    try:
        fields = json.loads(content, object_pairs_hook=_in_any_case, parse_float=_whole_if_it_is)
    except json.JSONDecodeError as error:
        advice = f"{error.msg}. Look for a missing or extra comma, a comment, curly quotes or a ``` line. {_SHAPE}"
        raise Problem(f"The map is not JSON at line {error.lineno}, column {error.colno}.", advice) from None
    except (ValueError, RecursionError):
        raise Problem("The map file cannot be read as JSON text.", f"Save it as UTF-8. {_SHAPE}") from None
    if not isinstance(fields, dict):
        raise Problem(f"The map is {describe(fields)}, not an object.", _SHAPE)
    return fields


def _whole_if_it_is(text: str) -> float:
    """Spreadsheets and numpy write 1 as 1.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _in_any_case(pairs: list[tuple[str, object]]) -> Json:
    fields: Json = {}
    for key, value in pairs:
        first = fields.setdefault(key.strip().lower(), value)
        if first is not value and first != value:
            raise Problem(f"The map gives {describe(key)} twice.", "Keep one of them.")
    return fields


def _side(fields: Json, key: str) -> int:
    side = fields.get(key)
    if type(side) is not int or not 2 <= side <= MAX_SIDE:
        found = describe(side) if key in fields else "missing"
        raise Problem(f"The map's {key} is {found}.", f"Make it a whole number from 2 to {MAX_SIDE}, without quotes.")
    return side


def _check_row(number: int, row: object, width: int) -> None:
    if not isinstance(row, list):
        raise Problem(f"Row {number} of the map is {describe(row)}, not a list.", _SHAPE)
    if len(row) != width:
        advice = f"Add or remove tiles at column {min(len(row), width) + 1}, or change the width."
        raise Problem(f"Row {number} of the map has {len(row)} tiles, but the width is {width}.", advice)
    for column, tile in enumerate(row, 1):
        if type(tile) is not int or not 0 <= tile <= ICE:
            advice = "Use 0 ground, 1 brick, 2 steel, 3 water, 4 forest or 5 ice, without quotes."
            raise Problem(f"Row {number}, column {column} of the map is {describe(tile)}.", advice)
