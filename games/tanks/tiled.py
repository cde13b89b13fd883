"""Reading a map that the Tiled editor saved. TMX is first turned into the shape of Tiled's JSON."""

import base64
import struct
import zlib
from collections.abc import Iterator
from xml.etree import ElementTree

from pentapad.buttons import describe
from pentapad.errors import Problem
from pentapad.server.games.game import Json

from .arena import GROUND

KINDS = ("ground", "brick", "steel", "water", "forest", "ice")  # a tile's number is its place here
MAX_LAYERS = 64
_WITHOUT_FLIPS = 0x0FFFFFFF
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS
_DAMAGE = (
    ArithmeticError,
    AttributeError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
    struct.error,
    zlib.error,
)
_SAVE_AGAIN = "Open it in Tiled and save it again, as TMX or JSON."
_PROPERTIES = "In Tiled, choose Map, Map Properties, and"


def is_xml(content: bytes) -> bool:
    return content.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


def is_from_tiled(fields: Json) -> bool:
    return (fields.get("type") == "tileset" and "width" not in fields) or ("layers" in fields and "tiles" not in fields)


def from_tmx(content: bytes) -> Json:
    try:
        root = ElementTree.fromstring(content)
        if root.tag not in ("map", "tileset"):
            raise Problem("The file is XML, but not a map from Tiled.", "Give a TMX or JSON map.")
        return {
            "type": root.tag,
            "orientation": root.get("orientation", "orthogonal"),
            "infinite": root.get("infinite") == "1",
            **{side: int(root.attrib[side]) for side in ("width", "height") if side in root.attrib},
            "tilesets": [
                {**tileset.attrib, "tiles": [tile.attrib for tile in tileset.findall("tile")]}
                for tileset in root.findall("tileset")
            ],
            "layers": _tmx_layers(root),
        }
    except ElementTree.ParseError as error:
        raise Problem(f"The map is not whole XML, as Tiled writes it: {error}.", _SAVE_AGAIN) from None
    except _DAMAGE:
        raise _damaged() from None


def check_form(fields: Json) -> None:
    if fields.get("type") == "tileset":
        raise Problem("This is a tileset from Tiled, not a map.", "Give the map that uses it: a .tmx or .tmj file.")
    if fields.get("infinite"):
        raise Problem("This Tiled map is infinite.", f"{_PROPERTIES} untick Infinite.")
    if fields.get("orientation", "orthogonal") != "orthogonal":
        advice = f"{_PROPERTIES} set Orientation to Orthogonal."
        raise Problem(f"This Tiled map is {describe(fields['orientation'])}, and tanks need squares.", advice)


def flatten(fields: Json, width: int, height: int) -> list[list[int]]:
    """The visible tile layers as one, in which the topmost tile counts and an empty cell is ground."""
    tiles = [[GROUND] * width for _ in range(height)]
    try:
        layers = list(_tile_layers(fields["layers"]))
        if not 1 <= len(layers) <= MAX_LAYERS:
            advice = f"Draw it on 1 to {MAX_LAYERS} visible tile layers. Objects and images are not read."
            raise Problem(f"This Tiled map has {len(layers)} visible tile layers.", advice)
        for layer in layers:
            name, ids = layer.get("name", ""), _ids(layer, width * height)
            kinds: dict[int, int | None] = {}
            for place, tile in enumerate(ids):
                if tile and tile not in kinds:
                    kinds[tile] = _kind_of(tile, fields.get("tilesets", []), name, is_only_layer=len(layers) == 1)
                if tile:
                    row, column = divmod(place, width)
                    if (kind := kinds[tile]) is None:
                        raise _unknown_tile(name, row, column)
                    tiles[row][column] = kind
    except _DAMAGE:
        raise _damaged() from None
    return tiles


def _tmx_layers(parent: ElementTree.Element) -> list[Json]:
    layers = []
    for element in parent:
        layer: Json = {**element.attrib, "visible": element.get("visible") != "0"}
        if element.tag == "group":
            layers.append(layer | {"layers": _tmx_layers(element)})
        elif element.tag == "layer" and (data := element.find("data")) is not None:
            layers.append(layer | data.attrib | {"data": _tmx_data(data)})
    return layers


def _tmx_data(data: ElementTree.Element) -> str | list[int]:
    if data.get("encoding") == "base64":
        return data.text or ""
    if data.get("encoding") == "csv":
        return [int(number) for number in (data.text or "").replace(",", " ").split()]
    return [int(tile.get("gid", 0)) for tile in data.findall("tile")]


def _tile_layers(layers: list[Json]) -> Iterator[Json]:
    """From the bottom up, with groups opened."""
    for layer in layers:
        if not layer.get("visible", True):
            continue
        drawn = [layer] if "data" in layer else list(_tile_layers(layer.get("layers", [])))
        if drawn and (float(layer.get("offsetx", 0)) or float(layer.get("offsety", 0))):
            advice = "In Tiled, set its Horizontal and Vertical Offset to 0."
            raise Problem(f"The layer {describe(layer.get('name', ''))} of this Tiled map is shifted.", advice)
        yield from drawn


def _ids(layer: Json, count: int) -> list[int]:
    data, compression = layer["data"], layer.get("compression")
    if compression and compression not in ("zlib", "gzip"):
        advice = f"{_PROPERTIES} set Tile Layer Format to CSV."
        raise Problem(f"This Tiled map is compressed with {describe(compression)}.", advice)
    if isinstance(data, str):
        packed = base64.b64decode(data)
        if compression:
            packed = zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, 4 * count + 1)
        data = struct.unpack(f"<{count}I", packed)
    if len(data) != count or min(data) < 0:
        raise _damaged()
    return [tile & _WITHOUT_FLIPS for tile in data]


def _kind_of(tile: int, tilesets: list[Json], layer_name: str, is_only_layer: bool) -> int | None:
    """A tileset's pictures mean nothing to us, so the map must say what each tile is. None if it does not."""
    earlier = [tileset for tileset in tilesets if int(tileset["firstgid"]) <= tile]
    tileset = max(earlier, key=lambda tileset: int(tileset["firstgid"]), default={"firstgid": 1})
    number = tile - int(tileset["firstgid"])
    described = tileset.get("tiles")
    for entry in described if isinstance(described, list) else []:
        # Tiled 1.9 writes "class", and other versions "type".
        if int(entry["id"]) == number and (kind := _named(entry.get("type") or entry.get("class", ""))) is not None:
            return kind
    by_layer = _named(layer_name)
    if by_layer not in (None, GROUND):
        return by_layer
    if int(tileset.get("tilecount", 0)) == len(KINDS) and number < len(KINDS):
        return number
    return None if is_only_layer else by_layer  # people call a layer "Ground" although it has their walls in it


def _named(name: str) -> int | None:
    word = name.strip().lower().removesuffix("s")
    return KINDS.index(word) if word in KINDS else None


def _unknown_tile(layer_name: str, row: int, column: int) -> Problem:
    return Problem(
        f"This Tiled map does not say what is at row {row + 1}, column {column + 1} of the layer "
        f"{describe(layer_name)}.",
        "In Tiled, draw each kind on a layer of its own, named ground, brick, steel, water, forest or ice. "
        "Or embed the tileset in the map, and give each tile one of those words as its Class.",
    )


def _damaged() -> Problem:
    return Problem("This Tiled map is damaged, or its layers are not of its size.", _SAVE_AGAIN)
