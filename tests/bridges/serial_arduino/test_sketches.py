"""Learned sketches in the settings, and playing by them."""

import pytest

from pentapad.bridges.serial_arduino.ports import Port
from pentapad.bridges.serial_arduino.reader import DialectReader
from pentapad.bridges.serial_arduino.sketches import SerialSettings
from pentapad.errors import Problem
from pentapad.line import encode_buttons
from pentapad.settings import Settings
from tests.rigs.needs import ROOT

SAMPLE = ROOT / "tests/pentapad/samples/settings-learned-sketches.toml"
CLONE, UNO = Port("COM3", "1a86:7523", socket="1-1.2"), Port("COM4", "2341:0043", "5573932")


def saved(old="", new=""):
    return SerialSettings(Settings(SAMPLE, SAMPLE.read_text().replace(old, new, 1)))


def play(port, timeline, settings=None):
    reader = DialectReader((settings or saved()).dialect_for(port))
    return [(ms, encode_buttons(it).decode().strip()) for ms, data in timeline for it in reader.feed(data, ms / 1000)]


def test_the_frozen_sample_plays():
    said = b"X: 5 Y: 300\nX:5 Y:370\nY: 380\nY: 1023\n6\n7,101\nSW pressed\nnow calibrating Y: 0\nSW released\n"
    states = [state for _, state in play(CLONE, [(0, said)])]
    assert states == ["U----", "-----", "-D---", "-DL--", "-DLR-", "-DLRF", "-DLR-"]
    assert saved().is_pad_socket(CLONE)


def test_characters_count_at_once_and_run_out_and_a_debugging_line_is_no_press():
    timeline = [(0, b"w"), (50, b"w "), (189, b""), (191, b""), (500, b"all was said\r\n"), (900, b"dance")]
    assert play(UNO, timeline) == [(0, "U----"), (50, "U---F"), (191, "-----")]


def test_a_pattern_may_be_typed_as_the_board_prints_it():
    assert play(CLONE, [(0, b"Y: 0\n")], saved("Y : {value}", "Y:{value}")) == [(0, "U----")]


def test_a_clone_in_another_socket_is_not_taken_for_the_learned_one_unless_the_settings_say_so():
    moved = Port("COM3", "1a86:7523", socket="1-4")
    assert (saved().dialect_for(moved), saved().was_learned_elsewhere(moved)) == (None, True)
    assert saved('device = "1a86:7523@1-1.2"', 'device = "1A86:7523"').dialect_for(moved).baud == 9600


@pytest.mark.parametrize(
    "old, new, complaint",
    [
        ("sockets", "socket", "Did you mean `sockets`"),
        ('["1a86:7523@1-1.2"]', '["COM3"]', 'cannot hold "COM3"'),
        ("2341:0043:5573932", "1a86:7523@1-1.2", "earlier sketch"),
        ("baud = 9600", "baud = 1200", "cannot be 1200"),
        ('"line"', '"crlf"', "one character"),
        ('"SW", ', "", 'lacks "SW"'),
        ("below = 333", "", "needs `above` or `below`"),
        ("below = 333", "below = 333\nabove = 400", "less than"),
        ("below = 333", "below = nan", "must be a number"),
        ('until = ["SW released"]', "", "never released"),
        ('"SW pressed"', '"{start}"', "Quote the message"),
        ('up = { says = "w", lasts_ms = 140 }', "", "up.says` (sketch 2) is missing"),
    ],
)
def test_a_mistake_is_named(old, new, complaint):
    with pytest.raises(Problem) as caught:
        saved(old, new)
    assert complaint in f"{caught.value.cause} {caught.value.advice}"


def test_the_first_letter_of_a_debugging_line_is_taken_back():
    assert play(UNO, [(0, b"w"), (1, b"aiting\r\nd")]) == [(0, "U----"), (1, "---R-")]
