"""`pentapad serial --learn` at the terminal: choose a port, give the lesson, let the user try it, and save it."""

import contextlib
import math
import sys
import time

import click

from pentapad.buttons import Buttons
from pentapad.errors import Problem
from pentapad.names import printable
from pentapad.settings import Settings

from .dialect import VALUE, Dialect, Rule
from .keyboard import Keyboard
from .lesson import Lesson
from .link import QUICK_READ_SECONDS, Link
from .memory import Known, is_known_pad, recall, remember
from .phrases import TAP_MS
from .ports import Port, port_at, port_path, usb_ports
from .reader import DialectReader
from .sketches import SerialSettings
from .speed import SPEEDS


def learn_sketch(typed: str | None, baud: int | None, settings: Settings, name: str | None) -> None:
    saved = SerialSettings(settings)  # a mistake in the file should stop us before the user has done the work
    port = port_at(port_path(typed), usb_ports()) if typed else _choose_port()
    known = recall(port)
    first_baud = baud or (known.baud if known else SPEEDS[0])
    with Link(port, first_baud, read_seconds=QUICK_READ_SECONDS) as link, Keyboard() as keyboard:
        click.echo(f"Learning what {port} prints. Ctrl-C stops, and saves nothing.")
        dialect = _teach(link, first_baud, baud is None)
        while keyboard.is_there and not _is_approved(link, dialect, keyboard):
            dialect = _teach(link, dialect.baud, baud is None)
    saved.save_dialect(port, dialect)
    if name:
        settings.save(("names",), {port.key: name})
    with contextlib.suppress(Problem):  # the bridge then asks about it, and says why it cannot remember
        remember(port, Known(True, dialect.baud, may_be_quiet=True))
    click.echo(f"Saved in {settings.path}. To play, run: pentapad play --serial {printable(port.path)}")
    if port.usb_id and not port.serial:
        click.echo("This board has no serial number, so it is known by its USB socket. Keep it in that one.")


def _choose_port() -> Port:
    ports = usb_ports()
    boards = [port for port in ports if port.is_likely and not port.is_printer]
    if not boards:
        click.echo("Plug the board in. If it is in already, stop this and name it: pentapad serial --learn PORT")
        there_first = {port.key for port in ports}  # one whose link drops may return under another name
        while not (boards := [port for port in usb_ports() if port.key not in there_first and not port.is_printer]):
            time.sleep(0.3)
        time.sleep(0.5)  # for the system to give it its permissions
        return boards[0]
    question = f"Is {boards[0]} the pad? Opening it restarts what is on it, which would ruin a 3D printer's job."
    if len(boards) == 1 and (is_known_pad(boards[0]) or (sys.stdin.isatty() and click.confirm(question))):
        return boards[0]
    raise Problem(
        f"No port was opened, since that restarts what is on it. These are there: {', '.join(map(str, boards))}.",
        "Name the pad's port: pentapad serial --learn PORT",
    )


def _teach(link: Link, baud: int, tries_other_speeds: bool) -> Dialect:
    lesson = Lesson(time.monotonic(), baud, tries_other_speeds)
    while not lesson.dialect:
        for line in lesson.hear(link.read(lesson.baud), time.monotonic()):
            click.echo(line)
    click.echo(f"Learned, at {lesson.baud} baud:")
    for button, rule in zip(Buttons._fields, lesson.dialect.rules, strict=True):
        click.echo(printable(f"  {button:<6}{_described(rule)}"))
    return lesson.dialect


def _described(rule: Rule) -> str:
    if VALUE in rule.says:
        part = (
            f"bit {rule.bit} of " if rule.bit is not None else "" if rule.digit is None else f"digit {rule.digit} of "
        )
        sides = (("above", rule.above), ("below", rule.below))
        limits = " and ".join(f"{side} {limit:g}" for side, limit in sides if math.isfinite(limit))
        return f'while {part}"{rule.says}" is {limits}'
    if rule.until:
        return f'from "{rule.says}" until "{rule.until[0]}"'
    if rule.lasts_ms == TAP_MS:
        return f'a short tap for each "{rule.says}". It cannot be held, since the sketch reports no release'
    return f'while "{rule.says}" repeats'


def _is_approved(link: Link, dialect: Dialect, keyboard: Keyboard) -> bool:
    click.echo("Try it, diagonals too. Then type Y to save it, or N to start again.")
    reader, shown, changes = DialectReader(dialect), "", [Buttons()]
    while (key := keyboard.wait(0)) not in ("y", "n"):
        for buttons in changes:
            line = "  " + "  ".join(
                f"[{name.upper()}]" if held else f" {name} " for name, held in buttons._asdict().items()
            )
            if line != shown:
                click.echo(f"\r{(shown := line)}", nl=False)
        changes = reader.feed(link.read(dialect.baud), time.monotonic())
    click.echo()
    return key == "y"
