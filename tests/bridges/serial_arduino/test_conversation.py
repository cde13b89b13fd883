"""Timelines of bytes, on a supplied clock."""

import random

import pytest

from pentapad.bridges.serial_arduino.conversation import SPEEDS, Conversation
from pentapad.buttons import RELEASED, Buttons
from tests.rigs.serial_ports import as_heard

UP, FIRE = Buttons(up=True), Buttons(fire=True)


class Timeline:
    def __init__(self, tries_other_speeds=True):
        self.talk = Conversation(0, 115200, tries_other_speeds)
        self.ms, self.changes, self.written = 0, [], b""

    def at(self, ms, data=b"", sent_at=None):
        """Empty reads every 100 ms until then, as from a port with that time-out."""
        for now in [*range(self.ms + 100, ms, 100), ms]:
            heard = as_heard(data, sent_at, self.talk.baud) if sent_at else data
            self.changes += self.talk.hear(heard if now == ms else b"", now / 1000)
            self.written += self.talk.take_reply()
        self.ms = ms
        return self


def test_nothing_is_written_before_a_valid_line():
    line = Timeline().at(1500, b"start\r\necho: Marlin 2.1\r\n\xff\x00").at(60_000)
    assert (line.written, line.talk.name, line.talk.other_text.text) == (b"", None, "start")
    assert line.at(60_100, b"\n-----\n").written == b"\n?\n"


def test_a_name_counts_once_it_is_heard_twice():
    line = Timeline().at(1500, b"\nPENTAPAD 1 Anf\n-----\n").at(1503, b"PENTAPAD 1 Ann\n")
    assert (line.talk.name, line.written.count(b"?")) == (None, 2)
    assert line.at(1506, b"PENTAPAD 1 Ann\n").talk.name == "Ann"
    assert line.at(1600, b"PENTAPAD 1 Amn\n").at(1603, b"PENTAPAD 1 Ann\n").talk.name == "Ann"
    assert line.at(1700, b"PENTAPAD 1 Bo\n").at(1703, b"PENTAPAD 1 Bo\n").talk.name == "Bo"


@pytest.mark.parametrize("said, name", [(b"0,0,0,0,0\n", ""), (b"PENTAPAD 1 Ann\n", "Ann")])
def test_a_board_that_never_answers_still_gets_to_play(said, name):
    assert Timeline().at(1500, said).at(2001).talk.name == name


def test_only_a_board_that_said_hello_is_released_for_its_silence():
    assert Timeline().at(100, b"10000\n").at(60_000).changes == [UP]
    line = Timeline().at(100, b"PENTAPAD 1\nU----\n").at(1099, b"\xff\n")
    assert line.changes == [UP]
    assert (line.at(1101).changes, line.talk.is_silent) == ([UP, RELEASED], True)
    assert (line.at(5000, b"U----\n").changes, line.talk.is_silent) == ([UP, RELEASED, UP], False)


def test_lines_from_before_the_port_was_opened_are_not_played():
    line = Timeline().at(2, b"U----\n----F\n").at(1900)
    assert (line.changes, line.talk.name) == ([], None)


def test_a_tap_within_one_read_is_kept():
    assert Timeline().at(100, b"----F\n-----\n").changes == [FIRE, RELEASED]


def test_a_pile_of_old_movement_is_skipped():
    assert Timeline().at(100, b"U----\n-----\n" * 20 + b"----F\n").changes == [FIRE]


def test_what_came_while_we_were_stopped_is_skipped():
    assert Timeline().at(100, b"-----\n").talk.hear(b"U----\n-----\n----F\n", 9) == [FIRE]


@pytest.mark.parametrize("baud", SPEEDS)
@pytest.mark.parametrize("said", [b"0,0,0,0,0\r\n", b"11111\n", b"-----\n", b"1 1 1 1 1\r\n"])
@pytest.mark.parametrize("every_ms", [20, 250])
def test_the_speed_of_a_repeating_sketch_is_found_and_its_noise_is_no_press(baud, said, every_ms):
    line = Timeline()
    for ms in range(1500, 4000, every_ms):
        line.at(ms, said, sent_at=baud)
    assert (line.talk.baud, line.talk.name, line.changes) == (baud, "", [])


def test_a_sketch_that_speaks_only_on_change_costs_one_press():
    line = Timeline()
    for offset, byte in enumerate(b"1,1,1,1,0\r\n"):
        line.at(9000 + offset, bytes([byte]), sent_at=9600)
    assert line.at(9400, b"1,1,1,1,1\r\n", 9600).at(20_000, b"0,1,1,1,1\r\n", 9600).changes == [UP]


def test_noise_from_the_reset_does_not_lose_the_right_speed():
    assert Timeline().at(70, b"\xf8\x00\nReady\r\n").at(9000).talk.baud == 115200
    line = Timeline().at(70, b"\xf8\x00")
    for ms in range(1500, 4000, 250):
        line.at(ms, b"-----\n", sent_at=115200)
    assert line.talk.is_pad


def test_a_given_speed_is_kept():
    assert Timeline(tries_other_speeds=False).at(100, b"\x00\x80").at(1000).talk.baud == 115200


def test_random_bytes_never_become_a_pad():
    chance, line = random.Random(1), Timeline()
    for ms in range(100, 100_000, 50):
        line.at(ms, chance.randbytes(100))
    assert (line.changes, line.written) == ([], b"")
