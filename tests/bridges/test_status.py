import pytest

from pentapad.address import parse_address
from pentapad.bridges.device import Found
from pentapad.bridges.status import Status
from pentapad.bridges.wiring_test import WiringTest
from pentapad.buttons import RELEASED, Buttons
from pentapad.errors import Problem

BUSY, GONE = Problem("Busy.", "Close it."), Problem("Gone.", "Plug it in.")


@pytest.fixture
def lines():
    return []


@pytest.fixture
def status(lines):
    return Status(lambda entry: entry.line and lines.append(entry.line))


def test_a_new_round_trip_alone_is_no_new_line(status, lines):
    for trip in (3.2, 9, 4):
        status.device("a", "Uno", "playing as Ann", trip)
    assert lines == ["Uno: playing as Ann (round trip 3 ms)"]


def test_complaints_that_take_turns_are_each_said_once(status, lines):
    for problem in (BUSY, GONE, BUSY, GONE, BUSY):
        status.notice("port", problem)
    assert lines == ["Busy. Close it.", "Gone. Plug it in."]


def test_a_complaint_that_was_withdrawn_is_said_again(status, lines):
    for message in (BUSY, None, BUSY):
        status.notice("port", message)
    assert lines == ["Busy. Close it."] * 2


def test_news_is_said_whenever_it_changes(status, lines):
    for news in ("Let go.", "Let go.", "Taken back.", "Let go."):
        status.notice("ports", news)
    assert lines == ["Let go.", "Taken back.", "Let go."]


def test_a_device_cannot_write_to_the_terminal(status, lines):
    status.device("a", "Pad\x1b[2J\nfake", "playing as \x07Ann")
    status.notice("a", "Said \x1b]0;title\x07")
    assert len(lines) == 2
    assert all(line.isprintable() for line in lines)


def test_a_slow_network_gets_its_advice_once(status, lines):
    status.server(parse_address("127.0.0.1"), None, 120, True)
    status.server(parse_address("arcade"), None, 6, True)
    assert lines == []
    for trip in (120, 6, 130):
        status.server(parse_address("arcade"), None, trip, True)
    assert len(lines) == 1
    assert "power_save off" in lines[0]


def test_a_button_is_ticked_once_it_has_been_pressed_and_released(status, lines):
    test = WiringTest(status)
    test.found(Found("a", "Box", "Ann"))
    for buttons in (Buttons(fire=True), Buttons(up=True, fire=True), Buttons(fire=True)):
        test.changed("a", buttons)
    assert lines == [
        "Box: released (0 of 5 seen to work; now press up)",
        "Box: fire (0 of 5 seen to work; now press up)",
        "Box: up + fire (0 of 5 seen to work; now press up)",
        "Box: fire (1 of 5 seen to work; now press down)",
    ]


def test_the_wiring_is_right_only_when_each_button_came_as_it_was_asked_for(status, lines):
    test = WiringTest(status)
    test.found(Found("a", "Box", "Ann"))

    def tap(buttons):
        for button in buttons.split():
            test.changed("a", Buttons(**{button: True}))
            test.changed("a", RELEASED)

    tap("down right up left fire " * 5)
    assert lines[2].startswith("On Box, down came when up was asked for.")
    assert not any("all five work" in line for line in lines)
    tap("up up down left right fire")
    assert lines[-1] == "Box: released (all five work)"
