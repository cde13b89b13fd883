"""`pentapad gpio`"""

import click

from ..command import bridge_options, run_bridge
from ..options import BridgeOptions
from .board import Board
from .boxes import DEBOUNCE_RANGE_MS, DEFAULT_DEBOUNCE_MS, PULLS, choose_boxes


@click.command()
@click.option(
    "--pad",
    "pads",
    multiple=True,
    metavar="NAME=UP,DOWN,LEFT,RIGHT,FIRE",
    help="One box and its pins, each written 17, GPIO17, BCM17 or BOARD11. Add ,led=PIN or ,buzzer=PIN if it has "
    "them. Repeat it for more boxes.",
)
@click.option(
    "--pull",
    type=click.Choice(PULLS, case_sensitive=False),
    help="up for switches to ground, down for switches to 3.3 V.  [default: up]",
)
@click.option(
    "--debounce",
    type=click.IntRange(*DEBOUNCE_RANGE_MS),
    metavar="MS",
    help=f"How long a contact must be still after a change. --test measures it.  [default: {DEFAULT_DEBOUNCE_MS}]",
)
@click.option("--learn", is_flag=True, help="Find out a box's wiring by asking for each button, and save it.")
@bridge_options
def gpio(options: BridgeOptions, pads: tuple[str, ...], pull: str | None, debounce: int | None, learn: bool) -> None:
    """Play with button boxes on a Raspberry Pi.

    Without --pad it uses the boxes in the settings file or, if there are none, one on GPIO 17, 27, 22, 23 and 24.
    """
    from . import bridge  # --help needs neither
    from . import learn as learning

    if learn:
        if pads or options.test:
            raise click.UsageError("--learn finds the pins by itself, so leave out --pad and --test.")
        learning.learn(options.settings, options.name, pull, debounce)
        return
    boxes = choose_boxes(options.settings, pads, pull, debounce)
    box_names_win = bool(pads) or options.name is None  # --name wins over the settings file, but not over --pad
    with Board() as board:
        run_bridge(bridge.GpioBridge(board, boxes, box_names_win=box_names_win, measures_bounce=options.test), options)
