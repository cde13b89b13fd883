import re

import pytest

from pentapad.server.games.game import Refused
from pentapad.server.rooms.admission import Registration, admit
from pentapad.server.rooms.directory import Directory
from tests.rigs.clock import SuppliedClock
from tests.server.rooms.stage import Notes, plain_room


@pytest.fixture
def directory():
    return Directory(SuppliedClock())


def open_room(directory, address="here"):
    return directory.open(address, lambda code: plain_room(directory.clock, Notes(0), {"code": code}))


def answer(directory, typed, address="here"):
    try:
        return directory.find(typed, address)
    except Refused as refusal:
        return refusal.code


def test_codes_follow_the_rule_and_rooms_are_limited(directory):
    codes = {open_room(directory, address).about["code"] for address in "ab" for _ in range(128)}
    assert len(codes) == 256
    assert all(re.fullmatch(r"[^WASD\d]{2}\d{4}", code) for code in codes)
    with pytest.raises(Refused, match="no space"):
        open_room(directory, "c")


def test_one_address_cannot_take_every_room(directory):
    for _ in range(128):
        open_room(directory)
    with pytest.raises(Refused):
        open_room(directory)
    assert open_room(directory, "elsewhere")


def test_a_code_is_found_as_people_type_it(directory):
    room = open_room(directory)
    code = room.about["code"]
    full_width = "".join(chr(ord(character) + 0xFEE0) for character in code)
    assert [answer(directory, typed) for typed in (f" {code[:2].lower()}-{code[2:]} ", full_width)] == [room, room]


def test_a_room_goes_two_minutes_after_its_last_player(directory):
    room = open_room(directory)
    directory.clock.run(100_000)
    seat, _ = admit(room, Notes(), Registration("Ann"))
    directory.clock.run(30_000)
    room.disconnect(seat)
    directory.clock.run(119_000)
    assert directory.rooms
    directory.clock.run(2000)
    assert not directory.rooms
    assert not directory.clock.alarms


def test_guessing_is_slowed_for_that_address_only(directory):
    room = open_room(directory)
    answers = [answer(directory, f"WA{number:04}") for number in range(50)]
    assert answers == ["unknown_room"] * 40 + ["slow_down"] * 10
    assert answer(directory, room.about["code"]) == "slow_down"
    assert answer(directory, room.about["code"], "elsewhere") is room
    directory.clock.run(1000)
    assert answer(directory, room.about["code"]) is room


def test_a_class_asking_for_one_closed_room_is_not_guessing(directory):
    assert {answer(directory, "WA0000") for _ in range(500)} == {"unknown_room"}
