"""The `serial` and `flash` commands. What they need is imported when they run, so that --help is quick."""

import click

from pentapad.errors import Problem
from pentapad.line import MAX_STORED_NAME
from pentapad.player_name import checked_name

from ..command import bridge_options, run_bridge
from ..options import BridgeOptions


@click.command()
@click.argument("ports", metavar="[PORT]...", nargs=-1)
@click.option("--baud", type=click.IntRange(300, 4_000_000), metavar="N", help="The speed.  [default: find it]")
@bridge_options
def serial(ports: tuple[str, ...], baud: int | None, options: BridgeOptions) -> None:
    """Play with Arduino pads and other serial boards, on the ports named or on any that are plugged in.

    While it runs, U lets go of the ports for an upload.
    """
    from .bridge import SerialBoards

    if baud == 1200:
        raise Problem(
            "A port cannot be opened at 1200 baud: that puts many boards into their bootloader.",
            "Use Serial.begin(115200) in the sketch, and leave --baud out.",
        )
    run_bridge(SerialBoards(ports, baud), options)


@click.command()
@click.argument("port", required=False)
@click.option(
    "--board",
    type=click.Choice(["uno", "nano", "mega", "leonardo"], case_sensitive=False),
    help="What it is.  [default: find out]",
)
@click.option(
    "--sketch",
    type=click.Choice(["joypad", "thumbstick", "feedback"], case_sensitive=False),
    default="joypad",
    show_default=True,
    help="How it is wired.",
)
@click.option("--name", metavar="NAME", help='The player\'s name, kept on the board. "" removes it.')
@click.option("--yes", is_flag=True, help="Do not ask first. This counts only with a named port.")
@click.option("--each", is_flag=True, help="Flash boards one after another as they are plugged in.")
def flash(port: str | None, board: str | None, sketch: str, name: str | None, yes: bool, each: bool) -> None:
    """Put the joypad firmware on a board, in place of the program that it has."""
    from .avrdude import find_avrdude, no_avrdude
    from .choosing import flash_each, flash_one
    from .flash import Flasher

    if each and port:
        raise click.UsageError("--each finds the boards by itself: leave the port out.")
    name = checked_name(name) if name else name
    if name and len(name.encode()) > MAX_STORED_NAME:
        raise Problem(
            f'The name "{name}" is too long to keep on a board.',
            f"There is room for {MAX_STORED_NAME} bytes: 13 Chinese characters, say, or 10 emoji.",
        )
    if (avrdude := find_avrdude()) is None:
        raise no_avrdude()
    flasher = Flasher(avrdude, sketch, board, name)
    if each:
        flash_each(flasher)
    else:
        flash_one(flasher, port, yes)
