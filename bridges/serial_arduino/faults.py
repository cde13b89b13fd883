"""Why a port cannot be used, in words that the bridge, `flash` and the doctor share."""

import errno
import os
import sys
from pathlib import Path
from typing import NamedTuple

from pentapad.errors import Problem
from pentapad.names import printable

from ..permissions import access_advice
from .conversation import Conversation

_BRLTTY = (
    "The likely cause is brltty, which takes such chips for braille displays. Unless you need it for braille, run: "
    "sudo apt remove brltty    then plug the board in again. Otherwise try another cable, or restart the computer."
)


class Holder(NamedTuple):
    pid: int
    program: str
    is_pentapad: bool

    def __str__(self) -> str:
        return f"{'a pentapad bridge' if self.is_pentapad else self.program} (process {self.pid})"


def holder_of(path: str) -> Holder | None:
    """Another process that has the port open. Only Linux tells, and only about one's own processes."""
    device = os.path.realpath(path)
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if int(process.name) != os.getpid() and any(_leads_to(link, device) for link in (process / "fd").iterdir()):
                words = [os.path.basename(word) for word in (process / "cmdline").read_bytes().split(b"\0")]  # noqa: PTH119
                program = printable((process / "comm").read_text(errors="replace").strip())
                return Holder(int(process.name), program, b"pentapad" in words and b"serial" in words)
        except OSError:
            continue
    return None


def _leads_to(link: Path, device: str) -> bool:
    try:
        return str(link.readlink()) == device
    except OSError:  # closed meanwhile
        return False


def cannot_open(path: str, error: Exception) -> Problem:
    # On Windows pyserial keeps only the text of the system's error, and "Access is denied" means that it is in use.
    number = getattr(error, "errno", None)
    if number == errno.ENOENT or "FileNotFoundError" in str(error):
        return Problem(
            f"There is no port {printable(path)}.",
            "Plug the board in, with a cable that carries data. To list the ports, run: pentapad doctor",
        )
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return busy(path, holder_of(path))
    if number in (errno.EACCES, errno.EPERM):
        return no_permission(path)
    return Problem(
        f"Cannot use {printable(path)} as a serial port: {printable(os.strerror(number) if number else str(error))}.",
        "Check its name with `pentapad doctor`, and --baud if you gave one. Or plug the board in again.",
    )


def no_permission(path: str) -> Problem:
    return Problem(f"Cannot open {printable(path)}: permission denied.", access_advice(path))


def busy(path: str, holder: Holder | None) -> Problem:
    advice = "Close the Serial Monitor, or whatever else has the port. In a running pentapad, press U to let go of it."
    if holder and holder.is_pentapad:
        advice = "Press U in its terminal to make it let go of the port, or stop it."
    elif sys.platform == "linux" and (holder is None or holder.program == "ModemManager"):
        advice += " If the board has just been plugged in, ModemManager may be trying it, which takes about 10 s."
    return Problem(f"The port {printable(path)} is in use by {holder or 'another program'}.", advice)


def vanished(path: str) -> Problem:
    return Problem(f"The port {path} vanished just after it appeared.", _BRLTTY)


def no_port_for(chip: str) -> Problem:
    return Problem(f"A {chip} serial chip is plugged in but has no port.", _BRLTTY)


def not_a_pad(path: str, conversation: Conversation) -> Problem:
    """For a board that has had time to start and has given no valid line."""
    path = printable(path)
    flash = f"To make it a pad, run: pentapad flash {path}"
    if said := conversation.other_text:
        return Problem(f'The board on {path} says "{said.text}", which is not a pad\'s line.', f"{said.reason} {flash}")
    if conversation.has_spoken:
        return Problem(
            f"The board on {path} sends only noise.",
            f"Press its buttons a few times, or give --baud the speed in its sketch's Serial.begin(). {flash}",
        )
    return Problem(f"The board on {path} says nothing.", f"Press a button, as some sketches speak only then. {flash}")
