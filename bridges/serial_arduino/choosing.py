"""Which boards `pentapad flash` works on. It never guesses, and touches none without being told to."""

import sys
import time
from collections.abc import Callable
from typing import TypeVar

import click

from pentapad.errors import Problem
from pentapad.line import MAX_STORED_NAME
from pentapad.player_name import checked_name

from .faults import no_port_for
from .flash import Flasher
from .memory import recall
from .micropython import HOW_TO_GET_IT
from .ports import Port, chips_without_port, port_at, port_path, usb_ports

T = TypeVar("T")


def flash_one(flasher: Flasher, typed: str | None, yes: bool) -> None:
    port = port_at(port_path(typed), usb_ports()) if typed else _the_only_board()
    flasher.bootloaders_for(port)
    if not (typed and yes) and not _agrees(port):
        raise Problem("Nothing was flashed.", f"To flash without being asked, run: pentapad flash {port.path} --yes")
    flasher.flash(port)
    if not flasher.wifi:
        click.echo("To check its wiring, run: pentapad serial --test\nTo play, run: pentapad play")


def flash_each(flasher: Flasher, asks_names: bool = False) -> None:
    """Goes on until Ctrl-C. A board that fails does not hold up the rest."""
    seen, done = usb_ports(), 0
    click.echo("Plug in a board. Those that are plugged in already are left alone. Ctrl-C stops.")
    while True:
        time.sleep(0.3)
        present = usb_ports()
        seen = [port for port in seen if port in present]
        for port in [port for port in present if port not in seen][:1]:
            seen.append(port)
            try:
                flasher.bootloaders_for(port)
                if _agrees(port):
                    if asks_names:
                        flasher.name = _ask_name()
                    seen.append(flasher.flash(port))
                    done += 1
            except Problem as problem:
                click.echo(f"{problem.cause}\n{problem.advice}", err=True)
            click.echo(f"{done} flashed so far. Plug in the next board.")


def board_name(typed: str) -> str:
    name = checked_name(typed)
    if len(name.encode()) > MAX_STORED_NAME:
        raise Problem(
            f'The name "{name}" is too long to keep on a board.',
            f"There is room for {MAX_STORED_NAME} bytes: 13 Chinese characters, say, or 10 emoji.",
        )
    return name


def _ask_name() -> str | None:
    while typed := _answer(
        lambda: click.prompt("Its player's name (Enter leaves it as it is)", "", show_default=False)
    ):
        try:
            return board_name(typed)
        except Problem as problem:
            click.echo(problem, err=True)
    return None


def _the_only_board() -> Port:
    ports = [port for port in usb_ports() if port.is_likely]
    if len(ports) > 1:
        raise Problem(
            f"There is more than one board: {', '.join(map(str, ports))}.",
            "Unplug the others, or name the one to flash: pentapad flash PORT",
        )
    if ports:
        return ports[0]
    if chips := chips_without_port():
        raise no_port_for(chips[0])
    raise Problem(
        "No board was found.",
        "Plug one in, with a cable that carries data, or name its port. To list the ports, run: pentapad doctor\n"
        f"A new Pico has no port until it has MicroPython. {HOW_TO_GET_IT['pico']}",
    )


def _agrees(port: Port) -> bool:
    known = recall(port)
    if known and not known.is_pad:
        click.echo(f"You said before that {port} is not a pad.")
    question = f"Replace the program on {port}? Make sure that it is not a 3D printer or the like."
    return bool(_answer(lambda: click.confirm(question)))


def _answer(ask: Callable[[], T]) -> T | None:
    try:
        return ask()
    except click.Abort:
        if sys.stdin.isatty():
            raise KeyboardInterrupt from None
        click.echo()
        return None  # nobody is there to answer
