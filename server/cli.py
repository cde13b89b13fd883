"""`pentapad serve` and `pentapad host`, and the options that `pentapad play` shares."""

import functools
import os
from collections.abc import Callable
from typing import Any

import click

from pentapad.errors import Problem

from . import config as checks
from .config import ServerConfig
from .games.registry import GAMES
from .host_key import host_link, saved_key
from .rooms.settings import MAX_BOTS, Settings

Command = Callable[..., None]

_port = click.option("--port", envvar="PORT", default="3000", metavar="N", show_default=True, show_envvar=True)
_public_url = click.option("--public-url", metavar="URL", help="The address that guests use, as behind a proxy.")


def server_options(rules: str, bots: int, voting: bool) -> Callable[[Command], Command]:
    """Adds the server's options with these defaults, and passes them on as one `config`."""

    def choice(flag: str, choices: tuple[str, ...], default: str, meaning: str) -> Callable[[Command], Command]:
        kind = click.Choice(choices, case_sensitive=False)
        return click.option(flag, type=kind, default=default, show_default=True, help=meaning)

    options = [
        click.option("--host", metavar="ADDRESS", help="Listen on this address only.  [default: all]"),
        _port,
        choice("--game", tuple(GAMES), "tanks", "The game to start with."),
        choice("--rules", ("classic", "party"), rules, "Party adds rounds, power-ups and quick respawns."),
        click.option("--map", metavar="NAME|FILE", help=f"A JSON file, or one of: {', '.join(GAMES['tanks'].maps)}."),
        choice("--teams", ("off", "two", "bots"), "off", "Two teams, or people against bots."),
        click.option(
            "--bots",
            type=click.IntRange(0, MAX_BOTS),
            default=bots,
            show_default=True,
            help="Bots fill the game up to this many players.",
        ),
        choice("--skill", ("easy", "normal", "hard"), "normal", "How well the bots play."),
        click.option("--voting/--no-voting", default=voting, show_default=True, help="Pads choose the next round."),
        _public_url,
        click.option("--show-skins", is_flag=True, help="Let the TV fetch the pictures that players link to."),
    ]

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_config(**given: Any) -> None:
            config = _take_config(given)
            command(config=config, **given)

        decorated: Command = with_config
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


def _take_config(given: dict[str, Any]) -> ServerConfig:
    chosen_map, public_url = given.pop("map"), given.pop("public_url")
    name, own_maps = checks.read_map(chosen_map) if chosen_map else (None, {})
    plain = {key: given.pop(key) for key in ("game", "rules", "teams", "bots", "skill", "voting")}
    return ServerConfig(
        host=given.pop("host"),
        port=checks.read_port(given.pop("port")),
        public_url=checks.read_public_url(public_url) if public_url else None,
        show_skins=given.pop("show_skins"),
        ws_path=checks.read_ws_path(os.environ),
        log_level=checks.read_log_level(os.environ),
        settings=Settings(**plain, map=name, own_maps=own_maps, options=checks.read_maze_size(os.environ)),
    )


@click.command()
@server_options(rules="classic", bots=0, voting=False)
def serve(config: ServerConfig) -> None:
    """Run the server alone. LOG_LEVEL may be trace, debug, info, warn or error."""
    from .running import run_server  # the web libraries are slow to import, and --help needs none of them

    run_server(config)


@click.command()
@_port
@_public_url
def host(port: str, public_url: str | None) -> None:
    """Show the link to the host's controls. Whoever has it can run the game, so keep it to yourself."""
    from .web.addresses import base_urls, local_url

    number = checks.read_port(port)
    if not (key := saved_key(number)):
        advice = "Start it as this user with `pentapad play`, or name its port with --port."
        raise Problem(f"No server has run on port {number} yet.", advice)
    elsewhere = base_urls(None, number, checks.read_public_url(public_url) if public_url else None)
    for base in dict.fromkeys([local_url(None, number), *elsewhere]):
        click.echo(host_link(base, key))
