"""Who holds a pin. The kernel shows a program's GPIO lines in /proc, to its own user and to root."""

import re
from pathlib import Path

from pentapad.errors import Problem
from pentapad.names import printable

from ..processes import Process, holders
from .pins import pin_label


def holder_of(chip: str, pin: int) -> Process | None:
    return next(holders(lambda descriptor: _is_line(descriptor, chip, pin)), None)


def busy(chip: str, pin: int, label: str) -> Problem:
    """`label` is what the holder told the kernel: a driver's name, or just "lg" for any program that uses lgpio."""
    process = holder_of(chip, pin)
    if process is None:
        holder = f'a driver or program that calls itself "{printable(label)}"'
        advice = "Stop that program, or turn that interface off with sudo raspi-config, or move the wire to a free pin."
    elif process.is_bridge("gpio"):
        holder = f"another pentapad gpio (process {process.pid})"
        advice = "Stop it first. It may belong to pentapad play, or to a service: systemctl list-units 'pentapad*'"
    else:
        holder = f"{process.program} (process {process.pid})"
        advice = "Stop that program, or move the wire to a free pin."
    return Problem(f"{pin_label(pin)} is held by {holder}.", advice)


def _is_line(descriptor: Path, chip: str, pin: int) -> bool:
    if descriptor.readlink().name != "anon_inode:gpio-line":
        return False
    facts = (descriptor.parents[1] / "fdinfo" / descriptor.name).read_text()
    return {("chip", chip), ("line", str(pin))} <= set(re.findall(r"gpio-(\w+):\s*(\w+)", facts))
