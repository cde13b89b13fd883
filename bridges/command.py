"""What every bridge's command has in common: its options, and starting the daemon."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from pentapad.address import DEFAULT_SERVER, choose_address
from pentapad.player_name import checked_name
from pentapad.settings import load_settings

from .device import DeviceKind
from .options import BridgeOptions


def bridge_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the common options to a click command, which gets them as one argument, `options`."""

    @click.option(
        "--server",
        metavar="URL",
        envvar="PENTAPAD_SERVER",
        show_envvar=True,
        help=f"The server; a host, host:port or pasted link will do.  [default: {DEFAULT_SERVER}]",
    )
    @click.option("--name", metavar="NAME", help="The player's name. Further pads get a number after it.")
    @click.option("--room", metavar="CODE", help="Play in a private room.")
    @click.option(
        "--switches",
        type=click.IntRange(0, 2),
        metavar="1|2",
        help="Play with that many switches: the buttons are offered in turn. 0 goes back to all five.",
    )
    @click.option("--test", is_flag=True, help="Show the buttons live, with no server.")
    @click.option("--config", metavar="FILE", type=click.Path(path_type=Path), help="Another settings file.")
    @functools.wraps(command)
    def with_options(
        server: str | None,
        name: str | None,
        room: str | None,
        switches: int | None,
        test: bool,
        config: Path | None,
        **others: Any,
    ) -> None:
        settings = load_settings(config)
        name = None if name is None else checked_name(name)
        command(options=BridgeOptions(choose_address(server, room, settings), name, test, settings, switches), **others)

    return with_options


def run_bridge(kind: DeviceKind, options: BridgeOptions) -> None:
    """Serve this kind's devices until Ctrl-C or SIGTERM."""
    from .daemon import run  # --help needs none of it

    run(kind, options)
