"""The `serial` command. What it needs is imported when it runs, so that --help is quick."""

import click

from pentapad.errors import Problem

from ..command import bridge_options, run_bridge
from ..options import BridgeOptions


@click.command()
@click.argument("ports", metavar="[PORT]...", nargs=-1)
@click.option("--baud", type=click.IntRange(300, 4_000_000), metavar="N", help="The speed.  [default: find it]")
@click.option("--learn", is_flag=True, help="Learn what another sketch prints for each button, and save that.")
@bridge_options
def serial(ports: tuple[str, ...], baud: int | None, learn: bool, options: BridgeOptions) -> None:
    """Play with Arduino pads and other serial boards, on the ports named or on any that are plugged in.

    While it runs, U lets go of the ports for an upload.
    """
    if baud == 1200:
        raise Problem(
            "A port cannot be opened at 1200 baud: that puts many boards into their bootloader.",
            "Use Serial.begin(115200) in the sketch, and leave --baud out.",
        )
    if learn and len(ports) > 1:
        raise Problem("Only one board can be learned at a time.", "Name one port: pentapad serial --learn PORT")
    if learn:
        from .learn import learn_sketch

        learn_sketch(ports[0] if ports else None, baud, options.settings, options.name)
    else:
        from .bridge import SerialBoards

        run_bridge(SerialBoards(ports, baud, settings=options.settings), options)
