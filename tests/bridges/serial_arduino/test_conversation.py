"""Timelines of bytes, on a supplied clock."""

import random

import pytest

from pentapad.bridges.serial_arduino.conversation import Conversation
from pentapad.bridges.serial_arduino.dialect import Dialect, Rule
from pentapad.bridges.serial_arduino.speed import SPEEDS
from pentapad.buttons import RELEASED, Buttons
from tests.rigs.serial_ports import as_heard

UP, FIRE = Buttons(up=True), Buttons(fire=True)


class Timeline:
    def __init__(self, tries_other_speeds=True, baud=115200, **options):
        self.talk = Conversation(0, baud, tries_other_speeds, **options)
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
    assert (line.written, line.talk.name, line.talk.quote) == (b"", None, "start")
    assert line.at(60_100, b"\n-----\n-----\n").written == b"\n?\n"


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


def hearing(lines, every_ms=100, sent_at=None, **options):
    line = Timeline(**options)
    for number, said in enumerate(lines):
        line.at(1500 + number * every_ms, said, sent_at)
    return line.at(line.ms + 5000)


@pytest.mark.parametrize(
    "said",
    [
        b"9999 10000 10002",
        b"10000 10001 10002 10003",
        b"10000 10000 10001 10000 10010",
        b"11109 11110 11111 11112",
        b"----- Temp:21 ----- Temp:22 -----",
        b"1,1,1,1,1 512,498,1,1,1,1,1 512,497,1,1,1,1,1",
        b"-----",
    ],
)
def test_a_sensor_that_nobody_named_is_no_pad_and_is_quoted(said):
    line = hearing([word + b"\r\n" for word in said.split()], is_vouched_for=False)
    assert (line.talk.name, line.written) == (None, b"")
    assert line.talk.quote.encode() in said.split()


@pytest.mark.parametrize("said", [b"00000 00000", b"10000 00000", b"U---- debug -----", b"0,0,0,0,1 0,0,0,0,1"])
def test_two_lines_make_a_pad_that_nobody_named(said):
    assert hearing([word + b"\n" for word in said.split()], is_vouched_for=False).talk.name == ""


def test_half_a_longer_line_makes_no_pad_on_a_named_port_or_is_doubted():
    lines = [b"1,1,1,1,1\n", b"512,498,1,1,1,1,1\n"]
    quick, slow = hearing(lines).talk, hearing(lines, every_ms=1000).talk
    assert (quick.name, quick.quote) == (None, "512,498,1,1,1,1,1")
    assert (slow.is_in_doubt, slow.quote) == (True, "512,498,1,1,1,1,1")


@pytest.mark.parametrize("baud", SPEEDS)
@pytest.mark.parametrize("said", [b"w", b"UP\n", b"X: 509 Y: 517 SW: 1\r\n", b"Ready?\r\n"])
def test_readable_text_is_quoted_and_never_called_noise(said, baud):
    for options in ({}, {"tries_other_speeds": False, "baud": baud}):
        assert said.decode().strip() in hearing([said] * 60, 50, baud, **options).talk.quote


WORDS = Dialect(tuple(Rule(word, lasts_ms=250) for word in "NSWEX"), tuple("NSWEX"), baud=9600)


def test_a_learned_sketch_that_is_silent_at_rest_is_seated_and_never_written_to():
    line = Timeline(baud=9600, dialect=WORDS).at(70, b"\xf8\x00").at(3200)
    assert (line.talk.name, line.talk.baud) == ("", 9600)
    assert (line.at(4000, b"N\n").at(4300).changes, line.written) == ([UP, RELEASED], b"")


def test_a_board_that_was_flashed_after_it_was_learned_plays_as_what_it_is_now():
    talk = hearing([b"\nPENTAPAD 1 Ann\n----F\n"] * 30, sent_at=115200, baud=9600, dialect=WORDS).talk
    assert (talk.name, talk.is_learned, talk.baud) == ("Ann", False, 115200)


@pytest.mark.parametrize("is_vouched_for", [True, False])
@pytest.mark.parametrize("baud", [9600, 115200])
def test_so_does_one_whose_hello_was_missed(baud, is_vouched_for):
    options = {"baud": baud, "dialect": WORDS._replace(baud=baud), "is_vouched_for": is_vouched_for}
    line = hearing([b"-----\n"] * 20 + [b"U----\n"], 250, sent_at=115200, **options)
    assert (line.talk.is_pad, line.talk.is_learned, line.changes) == (True, False, [UP])


def test_a_learned_clone_that_is_plugged_in_during_play_is_waited_for_until_its_first_press():
    line = Timeline(baud=9600, dialect=WORDS, is_vouched_for=False).at(70, b"\xf8\x00").at(120_000)
    assert (line.talk.awaits_a_press, line.talk.name) == (True, None)
    line.at(120_100, b"N\n", 9600).at(120_200, b"N\n", 9600)
    assert (line.talk.name, line.talk.buttons) == ("", UP)


def test_but_not_something_else_that_keeps_talking_in_its_socket():
    talk = hearing([b"echo:busy processing\n"] * 5, 1000, baud=9600, dialect=WORDS, is_vouched_for=False).talk
    assert (talk.awaits_a_press, talk.is_pad) == (False, False)
