"""`pentapad gpio --learn`: find out a box's wiring by asking for each button, and save it."""

from dataclasses import replace
from pathlib import Path

import click

from pentapad.settings import Settings

from .board import Board
from .boxes import BUTTONS, Box, check_wiring, saved_boxes, usual_box
from .lesson import Lesson, place_among
from .pins import ALWAYS_PULLED_UP, PINS, pin_label
from .switches import Switches

HAT_PINS = (0, 1)  # kept for an add-on board's memory chip
# The kernel would let us take these from a working interface, which then stays broken until the next boot.
INTERFACE_PINS = {"i2c-1": (2, 3), "spidev0.0": (7, 8, 9, 10, 11), "serial0": (14, 15)}


def learn(settings: Settings, name: str | None, pull: str | None, debounce_ms: float | None) -> None:
    saved, usual = saved_boxes(settings), usual_box(settings)
    known = [*saved, usual][place_among(saved, name, ())]
    wiring = replace(known, pull=pull or known.pull, debounce_ms=debounce_ms or known.debounce_ms)
    with Board() as board:
        pins = _ask(board, replace(wiring, pins=_free_pins(board, saved, wiring.pull)))
    index = place_among(saved, name, pins)
    earlier = [*saved, usual][index]
    box = replace(earlier, name=name or earlier.name, pins=pins, pull=wiring.pull)
    check_wiring([*saved[:index], box, *saved[index + 1 :]])
    values: dict[str, object] = {"name": box.name, **dict(zip(BUTTONS, pins, strict=True))}
    if box.pull != earlier.pull:
        values["pull"] = box.pull
    if debounce_ms:
        values["debounce_ms"] = debounce_ms
    settings.save(("gpio", "box", index), values)
    click.echo(f"Saved in {settings.path}. `pentapad gpio` and `pentapad play` now use {box.title}.")


def _free_pins(board: Board, saved: list[Box], pull: str) -> tuple[int, ...]:
    in_use = {pin for box in saved for pin in box.signals.values()}
    in_use.update(pin for pin in PINS if (line := board.line(pin)).holder is not None or line.is_output)
    in_use.update(pin for device, pins in INTERFACE_PINS.items() if Path("/dev", device).exists() for pin in pins)
    if pull == "down":
        in_use.update(ALWAYS_PULLED_UP)
    if in_use:
        click.echo(f"These have another use and are not watched: {', '.join(f'GPIO{pin}' for pin in sorted(in_use))}.")
    return tuple(pin for pin in PINS if pin not in in_use and pin not in HAT_PINS)


def _ask(board: Board, everything: Box) -> tuple[int, ...]:
    switches = Switches(board, [everything])
    for pin, switch in switches.items():
        if switch.debouncer.pressed:
            click.echo(f"{pin_label(pin)} reads as pressed already. If that is a button, check its wiring.")
    common = "ground (if they go to 3.3 V, add --pull down)" if everything.pull == "up" else "3.3 V"
    click.echo(f"Watching for switches wired to {common}. Press and let go of each in turn. Ctrl-C stops.")
    lesson, changes = Lesson(), switches.changes()
    click.echo(lesson.prompt)
    while not lesson.is_done:
        pin, pressed = next(changes)
        if pressed is not None:
            for line in lesson.see(pin, pressed):
                click.echo(line)
    return tuple(lesson.pins)
