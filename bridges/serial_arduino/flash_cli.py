"""The `flash` command. What it needs is imported when it runs, so that --help is quick."""

import click

from pentapad.errors import Problem
from pentapad.line import MAX_STORED_NAME
from pentapad.player_name import checked_name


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
