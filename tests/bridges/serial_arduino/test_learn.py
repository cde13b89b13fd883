"""`pentapad serial --learn` as a real process, with real sketches on the simulated Uno, and then a game."""

import os
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from pentapad.bridges.serial_arduino import cli, learn
from pentapad.bridges.serial_arduino.ports import Port
from pentapad.settings import default_path
from tests.rigs.processes import PENTAPAD, Running
from tests.rigs.serial_ports import Relay
from tests.rigs.tanks import moving, still
from tests.rigs.uno import Uno

SKETCHES = Path(__file__).with_name("sketches")
MILLIVOLTS = {"up": (1, 0), "down": (1, 5000), "left": (0, 0), "right": (0, 5000)}


def hold(uno, button, is_held):
    """Both as a switch and as a stick, whichever the sketch reads."""
    (uno.press if is_held else uno.release)(button)
    if button in MILLIVOLTS:
        channel, millivolts = MILLIVOLTS[button]
        uno.command("analog", channel, millivolts if is_held else 2480)


def do_as_asked(running, uno):
    def asked():
        return re.findall(r"Now press (\w+)", running.log)

    for button in MILLIVOLTS:
        hold(uno, button, False)
    answered = 0
    while running.wait_until(lambda: asked()[answered:] or running.count("Learned, at")) != 1:  # noqa: B023
        answered, button = len(asked()), asked()[-1]
        hold(uno, button, True)
        uno.run(700_000)
        hold(uno, button, False)


@pytest.mark.parametrize(
    "sketch, has_terminal",
    [("thumbstick", True), pytest.param("keys", False, marks=pytest.mark.alone)],  # only pauses end its messages
)
def test_a_sketch_is_learned_and_then_plays(sketch, has_terminal, server, screen):
    keys, terminal = os.openpty()
    options = {"stdin": terminal} if has_terminal else {}
    with Uno(SKETCHES / sketch / f"{sketch}.ino") as uno, Relay(uno, lambda: 9600) as relay:
        with Running(*PENTAPAD, "serial", "--learn", relay.port, "--name", "Ann", **options) as running:
            do_as_asked(running, uno)
            if has_terminal:
                hold(uno, "left", True)
                running.wait_for("[LEFT]")
                hold(uno, "left", False)
                assert not default_path().exists()
                os.write(keys, b"y")
            assert running.wait_for_end() == 0
        with Running(*PENTAPAD, "serial", relay.port, "--server", server.url) as running:
            running.wait_for("playing as Ann")
            for direction in MILLIVOLTS:
                hold(uno, direction, True)
                screen.wait_for(lambda: moving(screen, "Ann", direction))  # noqa: B023
                hold(uno, direction, False)
                screen.wait_for(lambda: still(screen, "Ann"))
        assert relay.received == b""
    os.close(keys)
    os.close(terminal)


def test_a_board_that_was_there_is_not_opened_for_a_lesson_unless_it_is_named(monkeypatch):
    monkeypatch.setattr(learn, "usb_ports", lambda: [Port("/nonexistent/ttyUSB0", "1a86:7523", socket="1-1")])
    refusal = CliRunner().invoke(cli.serial, ["--learn"]).exception
    assert "No port was opened" in refusal.cause
    assert "--learn PORT" in refusal.advice
