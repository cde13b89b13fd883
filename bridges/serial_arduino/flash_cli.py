"""The `flash` command. What it needs is imported when it runs, so that --help is quick."""

import click

BOARDS = ["uno", "nano", "mega", "leonardo", "micro", "promicro", "pico", "microbit", "esp32"]
SKETCHES = ["joypad", "thumbstick", "feedback", "tilt", "encoder", "touch", "distance", "nes"]


@click.command()
@click.argument("port", required=False)
@click.option("--board", type=click.Choice(BOARDS, case_sensitive=False), help="What it is.  [default: find out]")
@click.option(
    "--sketch",
    type=click.Choice(SKETCHES, case_sensitive=False),
    default="joypad",
    show_default=True,
    help="How an Arduino is wired.",
)
@click.option("--name", metavar="NAME", help='The player\'s name, kept on the board. "" removes it.')
@click.option("--wifi", metavar="SSID", help="Make a Pico W or an ESP32 a wireless pad. It asks for the password.")
@click.option("--server", metavar="URL", help="Where a wireless pad plays.  [default: this computer]")
@click.option("--room", metavar="CODE", help="A private room for a wireless pad.")
@click.option("--yes", is_flag=True, help="Do not ask first. This counts only with a named port.")
@click.option("--each", is_flag=True, help="Name and flash boards one after another as they are plugged in.")
def flash(
    port: str | None,
    board: str | None,
    sketch: str,
    name: str | None,
    wifi: str | None,
    server: str | None,
    room: str | None,
    yes: bool,
    each: bool,
) -> None:
    """Put the joypad firmware on a board, in place of the program that it has."""
    from .avrdude import find_avrdude
    from .choosing import board_name, flash_each, flash_one
    from .flash import Flasher
    from .wifi import ask_about_wifi

    if each and port:
        raise click.UsageError("--each finds the boards by itself: leave the port out.")
    if wifi is None and (server or room):
        raise click.UsageError("--server and --room go with --wifi. A wired pad plays wherever its bridge does.")
    name = board_name(name) if name else name
    flasher = Flasher(find_avrdude(), sketch, board, name, None if wifi is None else ask_about_wifi(wifi, server, room))
    if each:
        flash_each(flasher, asks_names=name is None)
    else:
        flash_one(flasher, port, yes)
