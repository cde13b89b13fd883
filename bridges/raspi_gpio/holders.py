"""Who holds a pin. The kernel shows a program's GPIO lines in /proc, to its own user and to root."""

import contextlib
import re
from pathlib import Path
from typing import NamedTuple

from pentapad.errors import Problem
from pentapad.names import printable

from .pins import pin_label


class Program(NamedTuple):
    pid: int
    name: str
    is_our_bridge: bool


def program_holding(chip: str, pin: int) -> Program | None:
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):  # it has ended, or is another user's
            if any(_is_line(descriptor, chip, pin) for descriptor in (process / "fd").iterdir()):
                words = [Path(word).name for word in (process / "cmdline").read_text("utf-8", "replace").split("\0")]
                name = (process / "comm").read_text("utf-8", "replace").strip()
                return Program(int(process.name), printable(name), {"pentapad", "gpio"} <= set(words))
    return None


def busy(chip: str, pin: int, label: str) -> Problem:
    """`label` is what the holder told the kernel: a driver's name, or just "lg" for any program that uses lgpio."""
    program = program_holding(chip, pin)
    if program is None:
        holder = f'a driver or program that calls itself "{printable(label)}"'
        advice = "Stop that program, or turn that interface off with sudo raspi-config, or move the wire to a free pin."
    elif program.is_our_bridge:
        holder = f"another pentapad gpio (process {program.pid})"
        advice = "Stop it first. It may belong to pentapad play, or to a service: systemctl list-units 'pentapad*'"
    else:
        holder = f"{program.name} (process {program.pid})"
        advice = "Stop that program, or move the wire to a free pin."
    return Problem(f"{pin_label(pin)} is held by {holder}.", advice)


def _is_line(descriptor: Path, chip: str, pin: int) -> bool:
    with contextlib.suppress(OSError):  # it has just been closed
        if descriptor.readlink().name == "anon_inode:gpio-line":
            facts = (descriptor.parents[1] / "fdinfo" / descriptor.name).read_text()
            return {("chip", chip), ("line", str(pin))} <= set(re.findall(r"gpio-(\w+):\s*(\w+)", facts))
    return False
