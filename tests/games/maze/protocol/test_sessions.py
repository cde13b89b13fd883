import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pentapad.games.maze.messages import short_name

FRESH = {"facing": "right", "overheated": False, "overheatedUntil": 0, "depleted": False}
FRESH |= {"nextBurstCapacityMs": 2000, "nextLockoutMs": 10_000}


def error(code):
    return [{"type": "sessionError", "code": code}]


def test_creating_a_room(site):
    ann = site.connect()
    assert ann.websocket.protocol is None
    assert ann.news() == [], "the server says nothing until it is asked"
    created, init = ann.ask("createSession", name="Ann")
    assert created == {"type": "sessionCreated", "code": created["code"]}

    maze = site.hub.directory.rooms[created["code"]].game.rules.race.maze
    you, start = {"id": init["you"]["id"], "name": "Ann", "color": "#ef4444"}, maze.start._asdict()
    assert re.fullmatch("[0-9a-f]{12}", you["id"])
    assert init == {
        "type": "init",
        "roomCode": created["code"],
        "you": you,
        "maze": {
            "grid": [[{0: 0, 5: 1, -1: 1}[hp] for hp in row] for row in maze.hp],
            "width": 21,
            "height": 21,
            "start": start,
            "goal": maze.goal._asdict(),
        },
        "wallHp": maze.hp,
        "players": [you | start | FRESH],
        "state": "playing",
        "winnerId": None,
        "roundId": 1,
        "fire": {
            "burstCapacityBaseMs": 2000,
            "burstCapacityStepMs": 500,
            "lockoutBaseMs": 10_000,
            "lockoutStepMs": 5000,
            "serverTime": site.time,
        },
    }


def test_codes_are_two_letters_that_do_not_steer_and_four_digits(site):
    assert all(re.fullmatch("[BCE-RT-VX-Z]{2}[0-9]{4}", site.create().code) for _ in range(40))


def test_joining_with_a_carelessly_typed_code_and_leaving(site):
    ann, bob = site.create(name="Ann"), site.connect()
    joined, init = bob.ask("joinSession", code=f" {ann.code[:2].lower()}-{ann.code[2:]}", name="Ann")
    assert joined == {"type": "sessionJoined", "code": ann.code}
    player = init["you"] | init["maze"]["start"] | FRESH
    assert init["players"] == [*ann.init["players"], player]
    assert (init["roomCode"], player["name"]) == (ann.code, "Ann")
    assert ann.news() == [{"type": "playerJoined", "player": player}]
    site.close(bob)
    assert ann.news() == [{"type": "playerLeft", "id": player["id"]}]


def test_colours_go_round_twelve_and_are_not_given_back(site):
    ann = site.create()
    colours = [ann.init["you"]["color"]]
    for _ in range(12):
        guest = site.join(ann.code)
        colours.append(guest.init["you"]["color"])
        site.close(guest)
    assert " ".join(colours) == (
        "#ef4444 #f59e0b #10b981 #3b82f6 #8b5cf6 #ec4899 #14b8a6 #f97316 #84cc16 #6366f1 #22d3ee #e11d48 #ef4444"
    )
    assert site.create().init["you"]["color"] == "#ef4444"


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Ann", "Ann"), ("<b>x_Y 9</b>z", "bxY9bz"), ("a b c d e f g", "abcdef"), ("Zoë٣", "Zo")]
    + [(nothing, "0A1B") for nothing in (None, 7, ["Ann"], "", "!?")],
)
def test_names(typed, name):
    assert short_name(typed, "0a1b2c3d4e5f") == name


def test_a_player_with_no_name_is_called_after_their_id(site):
    you = site.create().init["you"]
    assert you["name"] == you["id"][:4].upper()


def test_errors_outside_a_room_leave_the_connection_open(site):
    client = site.connect()
    assert client.ask("joinSession") == error("BAD_REQUEST")
    for code in (None, 123456, ["FL1234"], "", "F1234", "FL12345", "123456"):
        assert client.ask("joinSession", code=code) == error("BAD_REQUEST")
    assert client.ask("joinSession", code="WA0000") == error("NOT_FOUND")
    assert client.ask("move", dir="up") == client.ask("move") == client.ask("fire") == error("NOT_IN_SESSION")
    assert client.enter("createSession").code


def test_already_in_session_comes_before_any_other_error(site):
    ann = site.create()
    assert ann.ask("createSession") == ann.ask("joinSession", code=5) == error("ALREADY_IN_SESSION")
    assert ann.ask("joinSession", code=ann.code) == error("ALREADY_IN_SESSION")


def test_a_room_goes_with_its_last_player_whoever_made_it(site):
    ann = site.create()
    bob = site.join(ann.code)
    site.close(ann)
    assert site.room(bob).event.particulars.key_hash is None
    site.close(bob)
    assert site.connect().ask("joinSession", code=ann.code) == error("NOT_FOUND")
    assert list(site.hub.screens) == [site.hub.main]


def test_nothing_crosses_between_rooms(site):
    ann, bob = site.create(), site.create()
    assert ann.ask("move", dir="up")
    assert ann.ask("fire")
    site.join(ann.code)
    assert bob.news() == []


@pytest.mark.parametrize("value", [0, 1.5, "x", None, False, [1], {"a": {}}, 2**70, "\ud83d"], ids=ascii)
def test_a_ping_is_echoed_whatever_it_carries(site, value):
    assert site.connect().ask("ping", t=value, extra=1) == [{"type": "pong", "t": value}]


def test_odd_pings(site):
    pings = '{"type": "ping"}', b'{"type": "ping", "t": "binary"}', '{"type": "ping", "t": 1e999}'
    assert site.connect().send(*pings) == [{"type": "pong"} | t for t in ({}, {"t": "binary"}, {"t": None})]


def test_nonsense_is_ignored(site):
    nonsense = ["", "{", "null", "7", '"fire"', "[]", "{}", '{"type": "Fire"}', '{"type": []}', b"\xff\x00"]
    nonsense += ['{"type": "ping", "t": NaN}', "[" * 8000 + "]" * 8000, "9" * 9000]
    assert site.connect().send(*nonsense) == site.create().send(*nonsense) == []


scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=9) | st.just("up")
values = st.recursive(
    scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=2), inner), max_leaves=4
)
requests = st.fixed_dictionaries(
    {"type": st.sampled_from(["createSession", "joinSession", "move", "fire"]) | values},
    optional=dict.fromkeys(["name", "code", "dir"], values),
)


def test_no_mix_of_requests_and_values_closes_the_connection(site):
    @given(st.lists(requests, max_size=6))
    def check(sequence):
        client = site.connect()
        client.send(*map(json.dumps, sequence))
        assert client.ask("ping") == [{"type": "pong"}]

    check()
