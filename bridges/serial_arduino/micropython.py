"""Puts the pad script on a board that has MicroPython, and keeps the main.py that it replaces."""

import os
import tempfile
import time

import click

from pentapad.errors import Problem
from pentapad.files import state_path
from pentapad.names import printable

from .models import BOARD_OPTION, no_image
from .pad_script import WIRED_SCRIPTS, Wifi, name_in, pad_script
from .repl import Repl

MAIN = "main.py"
JOIN_SECONDS = 30
HOW_TO_GET_IT = {
    "pico": "Hold BOOTSEL while you plug the Pico in, and copy its .uf2 file from https://micropython.org/download/ "
    "to the drive that appears.",
    "microbit": "Send any program to the micro:bit from https://python.microbit.org/, which installs MicroPython.",
    "esp32": "Find your ESP32 at https://micropython.org/download/ and follow the esptool steps there.",
}


def install(path: str, name: str | None, wifi: Wifi | None) -> bool:
    """Returns False if the board has no MicroPython. With no `name`, a pad keeps the one it has."""
    click.echo("Looking for MicroPython...")
    with Repl(path) as repl:
        if not repl.answers():
            return False
        platform = str(repl.value_of("sys.platform"))
        if platform not in WIRED_SCRIPTS:
            raise no_image(path, f"{platform[:40]} board")
        if wifi and not repl.has_wifi():
            raise no_wifi(path)
        old = repl.read(MAIN)
        new = pad_script(platform, name_in(old) if name is None else name, wifi)
        if old and old != new:
            click.echo(f"Its old {MAIN} is kept as {_keep(old)}")
        click.echo(f"Writing and verifying {MAIN}...")
        repl.write(MAIN, new)
        repl.run_main()
        if wifi:
            _see_it_join(repl, path, wifi)
    return True


def no_micropython(path: str, board: str | None) -> Problem:
    how = HOW_TO_GET_IT[board] if board else f"{HOW_TO_GET_IT['esp32']} {HOW_TO_GET_IT['pico']}"
    return Problem(
        f"MicroPython did not answer on {path}, so the board is as it was.",
        f"{how} Then run this again. {BOARD_OPTION}",
    )


def no_wifi(path: str) -> Problem:
    return Problem(
        f"The board on {path} has no Wi-Fi that MicroPython can use, so it is as it was.",
        "Leave out --wifi, or use --board esp32 or pico. A Pico W needs the MicroPython that is made for the W.",
    )


def _keep(program: bytes) -> str:
    """In a file that only its owner can read, as programs hold passwords."""
    folder = state_path("replaced")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        descriptor, path = tempfile.mkstemp(".py", time.strftime("main-%Y-%m-%d-%H%M%S-"), folder)
        with os.fdopen(descriptor, "wb") as file:
            file.write(program)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise Problem(
            f"Cannot keep the board's {MAIN} in {folder}: {error.strerror}. The board is as it was.",
            "Set PENTAPAD_STATE_DIR to a folder you can write to.",
        ) from None
    return path


def _see_it_join(repl: Repl, path: str, wifi: Wifi) -> None:
    ssid, url = printable(wifi.ssid), wifi.server.url
    click.echo(f"Waiting for it to join {ssid}...")
    for line in repl.lines(JOIN_SECONDS):
        word, _, rest = printable(line).partition(" ")
        if word == "JOINED":
            click.echo(f"Done: the board plays at {url} as {rest}. Any USB power will do from now on.")
            return
        if line.startswith("No game at "):
            click.echo(f"Done: the board is on {ssid}. There is no game at {url} yet; it joins when there is one.")
            return
        if word == "ERROR":
            raise Problem(
                f"The board is on {ssid}, but the game at {url} turned it away: {rest}",
                "It keeps trying. To give it another address, room or invitation, run this again with --server LINK.",
            )
    raise Problem(
        f"The script is on the board at {path}, but it did not join {ssid}.",
        "Check the network's name and password, and that it offers 2.4 GHz with no sign-in page. Then run this again.",
    )
