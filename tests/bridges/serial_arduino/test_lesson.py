"""Lessons with generated sketches, on supplied time."""

import random

import pytest

from pentapad.bridges.serial_arduino.ports import Port
from pentapad.bridges.serial_arduino.sketches import SerialSettings
from pentapad.errors import Problem
from pentapad.settings import load_settings
from tests.rigs import dialects, more_dialects, tutorial_dialects
from tests.rigs.dialects import Sketch, misreading, outcome, take_lesson


def test_99_of_100_are_learned_and_read_rightly_and_none_wrongly():
    others = [result for seed in range(100) if (result := outcome(seed))[0] != "right"]
    assert [verdict for verdict, _ in others] in ([], ["refused"]), others


@pytest.mark.parametrize("kind", dialects.KINDS)
def test_what_is_saved_is_what_was_learned(kind):
    port = Port("/dev/ttyUSB0", "1a86:7523", socket="1-1")
    for seed in range(3):  # each replaces the one before
        dialect, _ = take_lesson(Sketch(seed, [kind]), random.Random(seed))
        SerialSettings(load_settings()).save_dialect(port, dialect)
        assert SerialSettings(load_settings()).dialect_for(port) == dialect


@pytest.mark.parametrize("kind", dialects.KINDS)
def test_two_buttons_on_one_wire_are_named(kind):
    with pytest.raises(Problem, match="the same for down and left, so they cannot be told apart"):
        take_lesson(Sketch(1, [kind]), random.Random(1), lambda asked: {"down" if asked == "left" else asked})


@pytest.mark.parametrize("kind", dialects.KINDS)
def test_a_dead_button_is_named(kind):
    with pytest.raises(Problem, match=r"(for|means) fire\."):
        take_lesson(Sketch(2, [kind]), random.Random(2), lambda asked: {asked} - {"fire"})


@pytest.mark.parametrize("kind", dialects.KINDS)
def test_a_slip_of_the_finger_is_asked_for_again(kind):
    sketch, rng, slips = Sketch(3, [kind]), random.Random(3), {"right": "up"}
    dialect, now = take_lesson(sketch, rng, lambda asked: {slips.pop(asked, asked)})
    assert not slips
    assert misreading(sketch, dialect, now, rng) is None


@pytest.mark.parametrize("seed", [*range(20), 50007, 200001, 200122, 400189])  # the last four were once misread
def test_further_kinds(seed):
    assert outcome(seed, more_dialects.KINDS) == ("right", "")


@pytest.mark.parametrize("kind", tutorial_dialects.KINDS)
def test_the_wording_of_tutorials(kind):
    assert [outcome(seed, [kind]) for seed in range(4)] == [("right", "")] * 4


def test_a_debugging_line_that_begins_like_a_button_is_named_with_its_button():
    said = []
    take_lesson(Sketch(300279), random.Random(1), said=said)
    [warning] = [line for line in said if "by itself" in line]
    assert warning.startswith('The line "warming up" begins as a press does, so it can tap up and left by itself.')
