import itertools
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pentapad.buttons import RELEASED, Buttons
from pentapad.line import MAX_LINE_LENGTH, Hello, LineDecoder, Unreadable, encode_buttons, encode_name

EVERY_STATE = [Buttons(*held) for held in itertools.product([False, True], repeat=5)]
UP_AND_FIRE = Buttons(up=True, fire=True)


def states(data):
    return [message for message in LineDecoder().feed(data) if isinstance(message, Buttons)]


def test_every_state_survives_the_trip():
    assert encode_buttons(UP_AND_FIRE) == b"U---F\n"
    assert states(b"".join(map(encode_buttons, EVERY_STATE))) == EVERY_STATE


@pytest.mark.parametrize("ending", ["\n", "\r", "\r\n"])
@pytest.mark.parametrize(
    "line",
    [
        "U---F",
        "10001",
        "1,0,0,0,1",
        "1, 0, 0, 0, 1",
        "1 0 0 0 1 ",
        "1\t0\t0\t0\t1",
        "1,0,0,0,1,",
        json.dumps(UP_AND_FIRE._asdict()),
    ],
)
def test_home_made_forms(line, ending):
    assert LineDecoder().feed((line + ending).encode()) == [UP_AND_FIRE]


@pytest.mark.parametrize("first, meant", [(b"11111", RELEASED), (b"11110", Buttons(fire=True))])
def test_a_first_line_of_ones_means_that_zero_is_pressed(first, meant):
    assert states(first + b"\n01110\n") == [meant, UP_AND_FIRE]


@pytest.mark.parametrize("rest", [b"00000", b"11111"])
def test_no_first_line_settles_which_level_is_pressed(rest):
    for first in itertools.product(b"01", repeat=5):
        assert states(bytes(first) + b"\n" + (rest + b"\n") * 2)[-1] == RELEASED


def test_pull_ups_with_two_buttons_down_at_the_start():
    assert states(b"10110\n11111\n") == [Buttons(down=True, fire=True), RELEASED]


def test_later_ones_do_not_turn_the_meaning_over():
    assert states(b"00000\n11111\n10001\n") == [RELEASED, Buttons(*[True] * 5), UP_AND_FIRE]


@pytest.mark.parametrize(
    "line", [b"0,0,0,1", b"0,0,0,0,0,1", b"10,0,1,1", b"0,0,2,0,1", b"F---U", b"\xff----F", b"{", b"{" + b"[" * 250]
)
def test_near_misses_are_dropped_and_the_next_line_is_read(line):
    dropped, read = LineDecoder().feed(line + b"\nU---F\n")
    assert isinstance(dropped, Unreadable)
    assert read == UP_AND_FIRE


def test_a_wrong_json_value_gets_its_reason():
    [dropped] = LineDecoder().feed_frame(json.dumps({**RELEASED._asdict(), "fire": 1}).encode())
    assert dropped.reason == "`fire` is 1; it must be true or false."


def test_hello_with_and_without_a_name():
    said = "\nPENTAPAD 1\nPENTAPAD 1 Zoë B\nPENTAPAD 2 \x1b[2JAnn\n".encode()
    assert LineDecoder().feed(said) == [Hello(1, ""), Hello(1, "Zoë B"), Hello(2, "[2JAnn")]


def test_the_end_of_an_endless_line_is_not_a_press():
    decoder = LineDecoder()
    for _ in range(100):
        assert decoder.feed(b" " * 10_000) == []
    assert len(decoder._unfinished) <= MAX_LINE_LENGTH + 1
    dropped, read = decoder.feed(b"----F\n-----\n")
    assert "longer" in dropped.reason
    assert read == RELEASED


def test_a_frame_needs_no_newline():
    decoder = LineDecoder()
    assert decoder.feed_frame(b"U---F") + decoder.feed_frame(b"-----\n") == [UP_AND_FIRE, RELEASED]


def test_no_flipped_bit_or_lost_byte_gives_another_state():
    for state in EVERY_STATE:
        line = encode_buttons(state)
        for at in range(len(line)):
            for instead in [b""] + [bytes([line[at] ^ 1 << bit]) for bit in range(8)]:
                assert states(line[:at] + instead + line[at + 1 :] + b"\n") in ([], [state])


def test_a_name_cannot_carry_a_second_line():
    assert encode_name("Ann\nHIT") == b"NAME Ann HIT\n"
    assert encode_name("") == b"NAME\n"


PIECES = st.binary(max_size=300) | st.sampled_from([b"\n", b"\r\n", b"U--", b"-F", b"1,1,1,1,1", b"PENTAPAD 1 ", b"{"])


@given(st.lists(PIECES))
def test_how_the_bytes_are_cut_makes_no_difference(pieces):
    decoder = LineDecoder()
    assert [message for piece in pieces for message in decoder.feed(piece)] == LineDecoder().feed(b"".join(pieces))
