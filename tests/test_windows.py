"""Nothing on Windows' path needs a call or a module that only Unix has."""

import subprocess
import sys

import pytest

from pentapad.cli import SUMMARIES
from tests.rigs.as_installed import copy_source, run_checker

# The standard library has chosen its own Unix parts by the time that ours is told otherwise.
AS_ON_WINDOWS = """
import asyncio, ctypes, getpass, multiprocessing.pool, sys, subprocess, tempfile
import aiohttp, click, ifaddr, mpremote.transport_serial, platformdirs, serial.tools.list_ports, socketio
for name in "evdev fcntl gpiozero grp inputs lgpio pty pwd resource termios tty uvloop".split():
    sys.modules[name] = None
sys.modules["msvcrt"] = type(sys)("msvcrt")
sys.platform = "win32"
from importlib.metadata import distribution
distribution("pentapad").entry_points[sys.argv[1]].load()
for module in sys.argv[2:]:
    __import__(module)
"""
LOADED_LATER = {
    "serve": ["pentapad.server.running"],
    "serial": ["pentapad.bridges.serial_arduino.bridge", "pentapad.bridges.daemon", "pentapad.bridges.players"],
    "flash": ["pentapad.bridges.serial_arduino.choosing", "pentapad.bridges.serial_arduino.wifi"],
    "gamepad": ["pentapad.bridges.gamepad.learn"],
    "doctor": ["pentapad.bridges.doctor.examine"],
}


def test_mypy_finds_every_call_on_windows(tmp_path):
    copy_source(tmp_path)
    result = run_checker(
        tmp_path, "mypy", "--config-file", tmp_path / "pyproject.toml", "--platform", "win32", "-p", "pentapad"
    )
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("name", SUMMARIES)
def test_a_command_loads_without_the_modules_that_windows_lacks(name):
    command = [sys.executable, "-P", "-c", AS_ON_WINDOWS, name, *LOADED_LATER.get(name, [])]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
