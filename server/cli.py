"""`pentapad serve` and `pentapad host`, and the options that `pentapad play` shares."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from pentapad.errors import Problem
from pentapad.keys import host_link, saved_key
from pentapad.settings import load_settings

from . import config as checks
from . import game_options, play_table
from .config import ServerConfig
from .game_choice import ChosenGames, read_games, read_maps
from .games.discover import DEFAULT_GAME
from .games.game import Option
from .rooms.settings import CHOICES, Settings, attribute_for

Command = Callable[..., None]

_port = click.option("--port", envvar="PORT", default="3000", metavar="N", show_default=True, show_envvar=True)
_public_url = click.option("--public-url", metavar="URL", help="The address that guests use, as behind a proxy.")


class ServerCommand(click.Command):
    """It first loads the settings file, which has defaults, and the games, which bring flags of their own."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        early = [click.Option(["--game"], multiple=True), click.Option(["--config"], type=click.Path(path_type=Path))]
        first_look = click.Command(None, params=[*early], add_help_option=False)
        seen = first_look.make_context(ctx.info_name, list(args), ignore_unknown_options=True, allow_extra_args=True)
        table = load_settings(seen.params["config"]).play
        chosen = read_games(seen.params["game"] or play_table.games_in(table))
        ours = {flag for parameter in self.get_params(ctx) for flag in (*parameter.opts, *parameter.secondary_opts)}
        options = game_options.options_of(chosen.games, ours, asked_for={chosen.first, *chosen.folders})
        ctx.meta["games"], ctx.meta["game_options"] = chosen, options
        ctx.default_map = play_table.defaults_from(table, ctx, self.get_params(ctx))
        rest = super().parse_args(ctx, args)
        # Now, and not when the command runs, so that `service install` finds a wrong file or value too.
        ctx.params["config"] = _take_config(ctx, ctx.params)
        return rest

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*super().get_params(ctx), *map(game_options.as_parameter, ctx.meta.get("game_options", ()))]


def server_options(rules: str, bots: int, voting: bool) -> Callable[[Command], Command]:
    """For a ServerCommand: adds the server's options with these defaults. The command gets them as one `config`."""

    def choice(setting: str, default: str, meaning: str) -> Callable[[Command], Command]:
        kind = click.Choice(CHOICES[setting], case_sensitive=False)
        return click.option(f"--{setting}", type=kind, default=default, show_default=True, help=meaning)

    def number(setting: str, default: int, meaning: str) -> Callable[[Command], Command]:
        allowed, flag = CHOICES[setting], attribute_for(setting).replace("_", "-")
        assert isinstance(allowed, range)
        kind = click.IntRange(allowed[0], allowed[-1])
        return click.option(f"--{flag}", type=kind, metavar="N", default=default, show_default=True, help=meaning)

    games_help = f"The game to start with, or a folder with one of your own. Repeatable.  [default: {DEFAULT_GAME}]"
    options = [
        click.option("--host", metavar="ADDRESS", help="Listen on this address only.  [default: all]"),
        _port,
        click.option("--game", metavar="NAME|FOLDER", multiple=True, help=games_help),
        choice("rules", rules, "Party adds rounds, power-ups and quick respawns."),
        click.option("--map", metavar="NAME|FILE", multiple=True, help="The map to start with. Several take turns."),
        choice("teams", "off", "Two teams, or people against bots."),
        number("bots", bots, "Bots fill the game up to this many players."),
        choice("skill", "normal", "How well the bots play."),
        click.option("--voting/--no-voting", default=voting, show_default=True, help="Pads choose the next round."),
        number("roundSeconds", Settings.round_seconds, "How long a round lasts."),
        number("rounds", 0, "Crown a champion after this many rounds. 0 is endless."),
        click.option("--event", metavar="NAME", help="Start that event, or carry on with it."),
        click.option("--title", metavar="TEXT", help="What the TV and the phones call the event."),
        click.option("--logo", metavar="FILE", help="A picture to go with the title."),
        click.option("--invite-only", is_flag=True, help="Let in only those who have the link on the TV."),
        click.option("--private-rooms/--no-private-rooms", default=True, help="Whether guests may make rooms."),
        _public_url,
        click.option("--show-skins", is_flag=True, help="Let the TV fetch the pictures that players link to."),
        click.option("--seed", type=int, metavar="N", help="The same random layouts and spawns again, for tests."),
        click.option("--config", metavar="FILE", type=click.Path(path_type=Path), help="Another settings file."),
    ]

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _take_config(context: click.Context, given: dict[str, Any]) -> ServerConfig:
    games: ChosenGames = context.meta["games"]
    flags = frozenset(key for key in given if context.get_parameter_source(key) is ParameterSource.COMMANDLINE)
    del given["game"]
    maps, public_url = read_maps(given.pop("map"), games.games, games.first), given.pop("public_url")
    as_given = ("rules", "teams", "bots", "skill", "voting", "seed", "round_seconds", "rounds", "private_rooms")
    plain, logo = {key: given.pop(key) for key in as_given}, given.pop("logo")
    plain |= {"map": maps.first, "own_maps": maps.own, "maps_in": maps.only}
    options = _take_game_options(context.meta["game_options"], given)
    return ServerConfig(
        host=given.pop("host"),
        port=checks.read_port(given.pop("port")),
        public_url=checks.read_public_url(public_url) if public_url else None,
        show_skins=given.pop("show_skins"),
        ws_path=checks.read_ws_path(os.environ),
        log_level=checks.read_log_level(os.environ),
        settings=Settings(games.first, games=games.games, options=options, **plain),
        command=context.command.name or "",
        flags=flags | ({"maps_in"} if "map" in flags else set()),
        folders=games.folders,
        event=checks.read_title("--event", given.pop("event")),
        title=checks.read_title("--title", given.pop("title")),
        logo=checks.read_logo(logo) if logo else None,
        invite_only=given.pop("invite_only"),
        settings_file=given.pop("config"),
    )


def _take_game_options(options: list[Option], given: dict[str, Any]) -> dict[str, object]:
    typed = {option.name: given.pop(game_options.PREFIX + option.name) for option in options}
    values = {option.name: game_options.read_value(option, typed[option.name], os.environ) for option in options}
    return {name: value for name, value in values.items() if value is not None}


@click.command(cls=ServerCommand)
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
