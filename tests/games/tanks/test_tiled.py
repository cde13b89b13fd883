"""The files in tiled/ are one map as Tiled 1.8.2 wrote it, with a group, a flipped tile and an object."""

import base64
import gzip
import json
import struct
from pathlib import Path
from random import Random

import pytest

from pentapad.errors import Problem
from pentapad.games.tanks.mapfile import parse_map

SAVED = sorted(Path(__file__).with_name("tiled").iterdir())
YARD = {"width": 4, "height": 3, "tiles": [[0, 0, 1, 2], [0, 0, 3, 4], [2, 0, 5, 1]]}
ELSEWHERE = [{"firstgid": 1, "source": "outdoors.tsx"}]
SIX = [{"firstgid": 1, "tilecount": 6}]


def drawn(*layers, tilesets=ELSEWHERE, **more):
    return json.dumps({"width": 3, "height": 2, "tilesets": tilesets, "layers": layers, **more}).encode()


def layer(name, top, bottom=0, **more):
    """Only the last column is drawn on."""
    return {"name": name, "data": [0, 0, top, 0, 0, bottom], **more}


def last_column(content):
    return [row[-1] for row in parse_map(content)["tiles"]]


@pytest.mark.parametrize("file", SAVED, ids=lambda file: file.name)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_what_tiled_saved_is_loaded(file, encoding):
    assert parse_map(file.read_text().replace("\n", "\r\n").encode(encoding)) == YARD


def test_layers_names_say_what_any_tilesets_tiles_are():
    hidden = layer("notes", 7, 7, visible=False)
    assert last_column(drawn(layer("Ground", 9, 9), layer("Bricks ", 40, 41), layer("ice", 3), hidden)) == [5, 1]


def test_a_tiles_class_wins_over_its_place_and_its_layer():
    tilesets = [*SIX, {"firstgid": 7, "tiles": [{"id": 0, "type": "Water"}, {"id": 30, "class": "ground"}]}]
    assert last_column(drawn(layer("steel", 7, 37), tilesets=tilesets)) == [3, 0]


def test_the_other_layer_formats():
    packed = struct.pack("<6I", 0, 0, 2, 0, 0, 3)
    for compression, data in (("", packed), ("gzip", gzip.compress(packed))):
        encoded = {"data": base64.b64encode(data).decode(), "compression": compression}
        assert last_column(drawn(encoded, tilesets=SIX)) == [1, 2]
    tiles = '<tile/><tile/><tile gid="1"/>' * 2
    classed = '<tileset firstgid="1"><tile id="0" type="forest"/></tileset>'
    xml = f'<map width="3" height="2">{classed}<layer><data>{tiles}</data></layer></map>'
    assert last_column(xml.encode()) == [4, 4]


def test_a_map_of_ours_may_have_a_key_called_layers():
    assert parse_map(json.dumps(YARD | {"layers": 1, "type": "tileset"}).encode()) == YARD


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (drawn(layer("Tile Layer 1", 0, 2)), 'row 2, column 3 of the layer "Tile Layer 1".*named ground, brick'),
        (drawn(layer("Ground", 1, 2)), "row 1, column 3"),
        (drawn(layer("a", 7), tilesets=SIX), "row 1, column 3"),
        (drawn(layer("brick", 1), infinite=True), "untick Infinite"),
        (drawn(layer("brick", 1), orientation="hexagonal"), "Orthogonal"),
        (drawn(layer("brick", 1, compression="zstd")), "Format to CSV"),
        (drawn({"name": "all", "offsetx": 16, "layers": [layer("brick", 1)]}), "Offset to 0"),
        (drawn({"objects": []}), "0 visible tile layers"),
        (drawn({"data": [0, 0]}), "not of its size"),
        (drawn({"data": "not base 64", "compression": "zlib"}), "damaged"),
        (b'{"type": "tileset", "tiles": []}', "not a map"),
        (b'<tileset name="outdoors"/>', "not a map"),
        (b"<html></html>", "not a map"),
        (b'<map width="3">', "line 1"),
        (b'<map width="wide"/>', "damaged"),
    ],
)
def test_what_cannot_be_loaded_is_refused_by_name_with_the_way_out(content, words):
    with pytest.raises(Problem, match=words) as caught:
        parse_map(content)
    assert "Tiled" in str(caught.value)


@pytest.mark.parametrize("file", SAVED, ids=lambda file: file.name)
def test_a_spoilt_file_is_loaded_or_refused(file):
    rng, refused = Random(1), 0
    for _ in range(500):
        content = bytearray(file.read_bytes())
        content[rng.randrange(len(content))] = rng.choice(b'0129-.e"[x ')
        try:
            assert {tile for row in parse_map(bytes(content))["tiles"] for tile in row} <= set(range(6))
        except Problem:
            refused += 1
    assert 0 < refused < 500
