"""Which boards `pentapad flash` works on. It never guesses, and touches none without being told to."""

import sys
import time

import click

from pentapad.errors import Problem

from .faults import no_port_for
from .flash import Flasher
from .memory import recall
from .ports import Port, chips_without_port, port_at, port_path, usb_ports


def flash_one(flasher: Flasher, typed: str | None, yes: bool) -> None:
    port = port_at(port_path(typed), usb_ports()) if typed else _the_only_board()
    flasher.bootloaders_for(port)
    if not (typed and yes) and not _agrees(port):
        raise Problem("Nothing was flashed.", f"To flash without being asked, run: pentapad flash {port.path} --yes")
    flasher.flash(port)
    click.echo("To check its wiring, run: pentapad serial --test\nTo play, run: pentapad play")


def flash_each(flasher: Flasher) -> None:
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
                    seen.append(flasher.flash(port))
                    done += 1
            except Problem as problem:
                click.echo(f"{problem.cause}\n{problem.advice}", err=True)
            click.echo(f"{done} flashed so far. Plug in the next board.")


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
        "Plug one in, with a cable that carries data, or name its port. To list the ports, run: pentapad doctor",
    )


def _agrees(port: Port) -> bool:
    known = recall(port)
    if known and not known.is_pad:
        click.echo(f"You said before that {port} is not a pad.")
    question = f"Replace the program on {port}? Make sure that it is not a 3D printer or the like."
    try:
        return click.confirm(question)
    except click.Abort:
        if sys.stdin.isatty():
            raise KeyboardInterrupt from None
        click.echo()
        return False  # nobody is there to answer
