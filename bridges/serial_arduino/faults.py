"""Why a port cannot be used, in words that the bridge, `flash` and the doctor share."""

import errno
import os
import sys

from pentapad.errors import Problem
from pentapad.names import printable

from ..permissions import access_advice
from ..processes import Process, holders
from .conversation import Conversation

_BRLTTY = (
    "The likely cause is brltty, which takes such chips for braille displays. Unless you need it for braille, run: "
    "sudo apt remove brltty    then plug the board in again. Otherwise try another cable, or restart the computer."
)


def holder_of(path: str) -> Process | None:
    """Another process that has the port open, where the system tells."""
    device = os.path.realpath(path)
    found = holders(lambda descriptor: str(descriptor.readlink()) == device)
    return next((process for process in found if process.pid != os.getpid()), None)


def describe_holder(holder: Process | None) -> str:
    if holder is None:
        return "another program"
    return f"{'a pentapad bridge' if holder.is_bridge('serial') else holder.program} (process {holder.pid})"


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


def busy(path: str, holder: Process | None) -> Problem:
    advice = "Close the Serial Monitor, or whatever else has the port. In a running pentapad, press U to let go of it."
    if holder and holder.is_bridge("serial"):
        advice = "Press U in its terminal to make it let go of the port, or stop it."
    elif sys.platform == "linux" and (holder is None or holder.program == "ModemManager"):
        advice += " If the board has just been plugged in, ModemManager may be trying it, which takes about 10 s."
    return Problem(f"The port {printable(path)} is in use by {describe_holder(holder)}.", advice)


def vanished(path: str) -> Problem:
    return Problem(f"The port {path} vanished just after it appeared.", _BRLTTY)


def no_port_for(chip: str) -> Problem:
    return Problem(f"A {chip} serial chip is plugged in but has no port.", _BRLTTY)


def not_a_pad(path: str, conversation: Conversation, baud_was_given: bool = False) -> Problem:
    """For a board that has had time to start and has given no valid line."""
    path = printable(path)
    flash = f"To make it a pad, run: pentapad flash {path}"
    if said := conversation.quote:
        return Problem(
            f'The board on {path} says "{said}", which is not a pad\'s line.',
            f"To keep its sketch, stop this and run: pentapad serial --learn {path}    {flash}",
        )
    if conversation.has_spoken and baud_was_given:
        return Problem(
            f"The board on {path} sends only noise at {conversation.baud} baud.",
            f"Check that against its sketch's Serial.begin(), or leave --baud out. {flash}",
        )
    if conversation.has_spoken:
        return Problem(
            f"The board on {path} sends only noise.",
            f"Press its buttons a few times. To try more speeds, run: pentapad serial --learn {path}    {flash}",
        )
    return Problem(f"The board on {path} says nothing.", f"Press a button, as some sketches speak only then. {flash}")


def in_doubt(path: str, conversation: Conversation) -> Problem:
    return Problem(
        f'The board on {printable(path)} says "{conversation.quote}", which tells of no button.',
        f"If its buttons do nothing, stop this and run: pentapad serial --learn {printable(path)}",
    )
