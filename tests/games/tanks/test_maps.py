import json
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pentapad.errors import Problem
from pentapad.games.tanks.game import KIND
from pentapad.games.tanks.mapfile import parse_map
from pentapad.games.tanks.routes import footprint
from pentapad.server.games.game import Setup

HOLDS = {"courtyard": 60, "woodland": 55, "glacier": 55, "harbour": 50, "metropolis": 128}
SMALL = {"width": 3, "height": 2, "tiles": [[0, 0, 1], [0, 0, 2]]}


@pytest.mark.parametrize("name", KIND.maps)
def test_each_map_seats_its_crowd_five_tiles_apart(name):
    for seed in range(10):
        game = KIND.new_game(Setup(Random(seed), map=KIND.maps[name]))
        for number in range(HOLDS[name]):
            game.join(str(number), None)
        tanks = game.view(None)["tanks"]
        assert all(abs(a["x"] - b["x"]) + abs(a["y"] - b["y"]) >= 5 for a, b in combinations(tanks, 2))


@pytest.mark.parametrize("name", KIND.maps)
def test_each_map_is_valid_and_nobody_can_spawn_shut_in(name):
    tiles = parse_map(json.dumps(KIND.maps[name]).encode())["tiles"]
    places = {(x, y) for y, row in enumerate(tiles) for x in range(len(row))}
    unreached = {place for place in places if not {2, 3} & set(footprint(tiles, place))}
    frontier = [unreached.pop()]
    while frontier:
        x, y = frontier.pop()
        beside = {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & unreached
        unreached -= beside
        frontier += beside
    assert not unreached


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_map_reads_the_same_however_it_was_saved(encoding):
    text = json.dumps(
        {"Width": 3.0, "HEIGHT": 2, "tiles": SMALL["tiles"], "name": "Café"}, indent=1, ensure_ascii=False
    )
    assert parse_map(f"\n\n{text}\n\n".replace("\n", "\r\n\r\n").encode(encoding)) == SMALL


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"tiles": [[0, 0, 1], [0, 0, 9]]}, "Row 2, column 3 of the map is 9"),
        ({"tiles": [[0, 0, True], [0, 0, 0]]}, "Row 1, column 3 of the map is true"),
        ({"tiles": [[0, 0, 1], [0, 0]]}, "Row 2 of the map has 2 tiles.*column 3"),
        ({"tiles": [[0, 0, 1], "002"]}, "Row 2 .* not a list"),
        ({"tiles": [[0, 0, 1]]}, "has 1 rows, but its height is 2"),
        ({"tiles": None}, "no list of tiles"),
        ({"tiles": [[0, 3, 0], [0, 0, 0]]}, "no room for a tank"),
        ({"width": "3"}, 'width is "3"'),
        ({"height": 10**6}, "height is 1000000.*2 to 128"),
        ({"width": float("nan")}, "width is NaN"),
        ({"width": 2.5}, "width is 2.5"),
        ({"WIDTH": 4}, "twice"),
    ],
)
def test_a_bad_map_is_refused_with_the_place(change, words):
    with pytest.raises(Problem, match=words):
        parse_map(json.dumps(SMALL | change).encode())


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b'{"width": 3,\n}', "line [12], column"),
        (b"[]", "a list, not an object"),
        (b"{}", "width is missing"),
        (b'{"name": "Caf\xe9"}', "UTF-8"),
        (b"[" * 100_000, "cannot be read"),
        (b"\r\n", "is empty"),
        (b"```json\n{}\n```", "line 1.*``` line"),
    ],
    ids=range(7),
)
def test_a_file_that_is_no_map_is_refused(content, words):
    with pytest.raises(Problem, match=words):
        parse_map(content)


@given(st.lists(st.lists(st.integers(-1, 6), min_size=3, max_size=4), min_size=2, max_size=3))
def test_whatever_is_accepted_can_be_played(tiles):
    try:
        terrain = parse_map(json.dumps({"width": 3, "height": len(tiles), "tiles": tiles}).encode())
    except Problem:
        return
    game = KIND.new_game(Setup(Random(0), map=terrain))
    game.join("ann", None)
    assert game.terrain()["tiles"] == tiles
