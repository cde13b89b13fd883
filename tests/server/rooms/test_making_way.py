"""Those who have never pressed do not keep out someone who does."""

import contextlib

import pytest

from pentapad.errors import Refused
from pentapad.server.rooms.seats import MAX_PLAYERS
from tests.server.rooms.stage import Stage

FLOOD = {"address": "192.0.2.9", "has_pressed": False}


def flood(stage, count):
    seats = []
    for number in range(count):
        with contextlib.suppress(Refused):
            seats.append(stage.join(f"Pad {number}", **FLOOD))
    return seats


def test_a_newcomer_gets_the_place_of_one_of_a_flood_who_is_back_at_a_press():
    stage = Stage(rules="party")
    waiting = stage.join("Waiting")
    pads = flood(stage, 75)
    assert len(pads) < 75
    ann = stage.join("Ann")
    stage.tap(ann, "up")
    stage.run(100)
    assert stage.tank("Ann") and stage.tank("Waiting") and waiting.playing

    rested = next(pad for pad in pads if not pad.playing)
    stage.tap(rested, "up")
    assert rested.playing and ann.playing and waiting.playing


def test_nobody_who_has_pressed_gives_way():
    stage = Stage(rules="party")
    for pad in flood(stage, 75):
        stage.tap(pad, "up")
    with pytest.raises(Refused) as refusal:
        stage.join("Ann", has_pressed=True)
    assert refusal.value.code == "no_spawn"


def test_classic_rules_keep_to_the_plain_protocol():
    stage = Stage()
    flood(stage, 75)
    with pytest.raises(Refused) as refusal:
        stage.join("Ann")
    assert refusal.value.code == "no_spawn"


def test_in_a_full_room_a_flood_loses_a_seat_but_cannot_take_one_back():
    stage = Stage(rules="party", game="maze")
    first, *_ = flood(stage, MAX_PLAYERS)
    pad = first.pad
    ann = stage.join("Ann")
    assert (ann.playing, len(stage.room.seats), len(pad.all("closed"))) == (True, MAX_PLAYERS, 1)
    with pytest.raises(Refused, match="full"):
        stage.join("Pad 0", first.token, address=FLOOD["address"])


def test_a_crowd_that_waits_for_the_start_keeps_its_seats_until_someone_presses():
    stage = Stage(rules="party", game="maze")
    flood(stage, MAX_PLAYERS)
    with pytest.raises(Refused, match="full"):
        stage.join("Late", address=FLOOD["address"])
    assert stage.join("Late", address=FLOOD["address"], has_pressed=True).playing
