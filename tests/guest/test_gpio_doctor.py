"""The doctor's GPIO findings, each with the real fault and without it."""

import shutil
import sys
import types
from pathlib import Path

import pytest

from pentapad.bridges.raspi_gpio.board import Board
from pentapad.bridges.raspi_gpio.checks import check
from pentapad.errors import Problem
from pentapad.settings import Settings
from tests.rigs.nobody import as_nobody
from tests.rigs.processes import Running
from tests.rigs.virtual_gpio import another_chip, board_revision, level, move, shorted_to_ground

GROUP = "dialout"  # stands for Raspberry Pi OS's "gpio", which Debian lacks
NO_BOX = Settings(Path("settings.toml"), "")
BOX = Settings(Path("settings.toml"), "[[gpio.box]]\nup = 17\ndown = 27\nleft = 22\nright = 23\nfire = 24\nled = 25")


def problems(settings=BOX):
    return [str(finding.verdict) for finding in check(settings) if isinstance(finding.verdict, Problem)]


@pytest.fixture(autouse=True)
def silent_before_and_after():
    shutil.chown("/dev/gpiochip0", group=GROUP)
    Path("/dev/gpiochip0").chmod(0o660)
    assert problems() == []
    yield
    assert problems() == []


@pytest.mark.parametrize(
    ("revision", "model"), [("900093", "Zero"), ("902120", "Zero2W"), ("a02082", "3B"), ("d04170", "5B")]
)
def test_the_board_is_named(revision, model):
    with board_revision(revision):
        assert check(BOX)[0].subject == f"Raspberry Pi {model}"
        assert problems() == []


def test_the_header_of_a_pi_5_is_found_by_its_label():
    with board_revision("d04170"), another_chip("pinctrl-rp1") as chip, Board() as board:
        board.input(17, "up")
        assert chip != "gpiochip0"
        assert (board.chip, board.line(17).holder) == (chip, "lg")


@pytest.mark.parametrize("revision", [None, "0000"])
def test_no_pi_is_a_fault_only_if_a_box_is_named(revision):
    with board_revision(revision):
        assert problems(NO_BOX) == []
        assert "not a Raspberry Pi" in problems()[0]


@pytest.mark.parametrize(
    ("module", "advice"), [(None, "sudo apt install python3-lgpio"), (types.ModuleType("lgpio"), "pip uninstall lgpio")]
)
def test_a_missing_or_empty_library(module, advice):
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "lgpio", module)
        patch.delitem(sys.modules, "gpiozero.pins.lgpio")
        assert advice in problems()[0]


def test_no_permission_names_the_group():
    with as_nobody():
        assert "/dev/gpiochip0 cannot be opened" in problems()[0]
        assert "sudo usermod -aG dialout" in problems()[0]
    with as_nobody(GROUP):
        assert problems() == []


def test_a_chip_that_was_not_passed_into_the_container():
    moved = Path("/dev/gpiochip0").rename("/dev/hidden")
    try:
        assert "--device /dev/gpiochip0" in problems()[0]
    finally:
        moved.rename("/dev/gpiochip0")


def test_a_busy_pin_names_the_program(tmp_path):
    script = "import lgpio, signal; lgpio.gpio_claim_output(lgpio.gpiochip_open(0), 22); print('held'); signal.pause()"
    with Running(sys.executable, "-u", "-c", script, cwd=tmp_path) as other:
        other.wait_until(lambda: "held" in other.log)
        (problem,) = problems()
        assert problem.startswith(f"GPIO22 (BOARD15) is held by python (process {other.pid}).")
        assert problems(NO_BOX) == []
        assert "GPIO22 (BOARD15) is held" in check(NO_BOX)[-1].verdict
        with as_nobody(GROUP):
            assert 'calls itself "lg"' in problems()[0]


def test_a_button_that_is_always_pressed():
    with shorted_to_ground(24):
        (problem,) = problems()
    assert problem.startswith("GPIO24 (BOARD18), `fire` of the box on GPIO17, reads as always pressed.")


def test_pins_that_nobody_named_are_not_touched():
    move(17, 0)  # taking the pin would pull it up
    check(NO_BOX)
    assert level(17) == 0
