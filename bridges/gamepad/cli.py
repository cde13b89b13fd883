"""The `pentapad gamepad` command."""

import contextlib

import click

from ..command import bridge_options, run_bridge
from ..options import BridgeOptions
from .backend import system_backend
from .mappings import MAX_PLAYERS, Mappings
from .players import Gamepads
from .stray_keys import stray_keys_discarded


@click.command()
@click.option("--learn", is_flag=True, help="Ask for each button and save the mapping for that model.")
@click.option("--players", type=click.IntRange(1, MAX_PLAYERS), help="With --learn: how many people share the device.")
@click.option("--keyboard", is_flag=True, help="With --learn: pick a keyboard, mouse or remote from a list.")
@bridge_options
def gamepad(options: BridgeOptions, learn: bool, players: int | None, keyboard: bool) -> None:
    """Play with USB and Bluetooth gamepads. Each joins at its first press.

    The d-pad and the left stick steer, and any face button fires. For a dance mat or an odd encoder, use --learn.
    """
    if (players or keyboard) and not learn:
        raise click.UsageError("--players and --keyboard go with --learn.")
    if learn and options.test:
        raise click.UsageError("Use --learn first, and then --test.")
    if learn:
        from .learn import learn_mapping

        learn_mapping(system_backend(), options.settings, players or 1, keyboard, options.name)
        return
    mappings = Mappings(options.settings)
    with stray_keys_discarded() if mappings.leave_keys_typing else contextlib.nullcontext():
        run_bridge(Gamepads(system_backend(), mappings), options)
