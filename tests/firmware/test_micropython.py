import itertools
import json
import os
import subprocess
from pathlib import Path

import pytest

from pentapad.buttons import RELEASED, Buttons
from pentapad.line import Hello, LineDecoder
from tests.rigs.needs import ROOT, need_program

WIRING = {"pico.py": [2, 3, 4, 5, 6], "microbit_pad.py": ["pin0", "pin1", "button_a", "button_b", "pin2"]}
pytestmark = pytest.mark.parametrize("script", WIRING)


def run(script, ms, closures=(), sent=b""):
    """What it said, and what it showed. `closures` are (button's place, from us, to us)."""
    timeline = json.dumps([(WIRING[script][place], start, end) for place, start, end in closures])
    command = [need_program("micropython"), Path(__file__).with_name("supplied_pins.py")]
    command += [ROOT / "firmware" / "micropython" / script, str(ms * 1000)]
    reading, writing = os.pipe()  # stays open, as a serial line does
    with os.fdopen(reading, "rb") as stdin, os.fdopen(writing, "wb", buffering=0) as line:
        line.write(sent)
        result = subprocess.run(command, stdin=stdin, env={"CLOSURES": timeline}, capture_output=True, timeout=60)
    assert result.returncode == 0, result
    return LineDecoder().feed(result.stdout), result.stderr.decode().split()


def changes(said):
    return [state for state, _ in itertools.groupby(state for state in said if isinstance(state, Buttons))]


def test_hello_then_a_heartbeat_across_the_wrap_of_the_clock(script):
    assert run(script, 1100)[0] == [Hello(1, ""), *[RELEASED] * 5]


def test_each_bouncing_tap_is_one_press(script):
    bouncing = [(0, 500), (900, 2000), (4000, 10_000), (11_000, 11_600), (14_000, 15_000)]
    starts = enumerate(range(25_000, 175_000, 30_000))
    said, _ = run(script, 200, [(place, at + start, at + end) for place, at in starts for start, end in bouncing])
    assert changes(said)[1::2] == [Buttons(**{button: True}) for button in Buttons._fields]
    assert changes(said)[::2] == [RELEASED] * 6


def test_spikes_are_not_presses(script):
    assert changes(run(script, 50, [(4, at, at + 20) for at in range(1000, 45_000, 210)])[0]) == [RELEASED]


def test_it_answers_a_question_mark_and_ignores_a_modem_probe(script):
    said, shown = run(script, 100, sent=b"AT+GMI?\r\n\xff" + b"x" * 100 + b"HIT\n?")
    assert said.count(Hello(1, "")) == 2
    assert shown == []


@pytest.mark.parametrize("feedback", [b"HIT\n", b"died\r\n", b"SPAWNED\r"])
def test_feedback_shows_for_a_moment(script, feedback):
    assert run(script, 1000, sent=feedback)[1] == ["lit", "dark"]
