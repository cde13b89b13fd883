import os
import sys

import pytest
from click.testing import CliRunner

from pentapad.bridges.gamepad.cli import gamepad
from pentapad.bridges.gamepad.mappings import Mappings
from pentapad.settings import load_settings
from tests.bridges.gamepad.samples import KEYBOARD, WASD
from tests.rigs.processes import PENTAPAD, Running


@pytest.mark.parametrize("arguments", [["--keyboard"], ["--players", "2"], ["--learn", "--test"]])
def test_flags_that_do_not_go_together_are_refused(arguments):
    outcome = CliRunner().invoke(gamepad, arguments)
    assert outcome.exit_code == 2
    assert "--learn" in outcome.output.splitlines()[-1]


def test_keys_that_a_playing_keyboard_typed_do_not_reach_the_shell():
    Mappings(load_settings()).save(KEYBOARD, [WASD], exclusive=False)
    user, terminal = os.openpty()
    # Opening a terminal makes it the command's own, as a shell's is.
    with_terminal = "import os, sys; os.dup2(os.open(sys.argv[1], os.O_RDWR), 0); os.execv(sys.argv[2], sys.argv[2:])"
    with Running(sys.executable, "-c", with_terminal, os.ttyname(terminal), *PENTAPAD, "gamepad", "--test") as bridge:
        bridge.wait_until(lambda: "Watching" in bridge.log)
        os.write(user, b"\x1b[A\n")
        bridge.ctrl_c()
        assert bridge.process.wait(60) == 130
    os.write(user, b"typed afterwards\n")
    assert os.read(terminal, 100) == b"typed afterwards\n"
    os.close(user)
    os.close(terminal)
