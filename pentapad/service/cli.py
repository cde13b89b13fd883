"""`pentapad service` and `pentapad kiosk`."""

import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import click

from ..address import DEFAULT_SERVER, Address, choose_address, parse_address
from ..errors import Problem
from ..keys import INVITE_VARIABLE
from ..settings import load_settings
from .paths import full_path, with_full_paths
from .systemd import Systemd, choose_user
from .units import command_unit, kiosk_unit

SERVERS = ("play", "serve")
# A service gets these as they are now, so that it does what the same command does in this terminal.
CARRIED_VARIABLES = ("PORT", "LOG_LEVEL", "WS_PATH", "PENTAPAD_SERVER", INVITE_VARIABLE)  # and the games' own
CARRIED_PATHS = ("PENTAPAD_CONFIG", "PENTAPAD_STATE_DIR", "XDG_CONFIG_HOME", "XDG_STATE_HOME")
KIOSK = "pentapad-kiosk"

root_option = click.option(
    "--root",
    metavar="FOLDER",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Change the system that is mounted there, such as a Pi's card, and not this one.",
)


@click.command()
@click.option("--server", metavar="URL", envvar="PENTAPAD_SERVER", help=f"[default: {DEFAULT_SERVER}]")
@click.option("--room", metavar="CODE", help="Show a private room.")
def kiosk(server: str | None, room: str | None) -> None:
    """Show the TV page full screen once the server is up, on a desktop or straight from the console."""
    address = parse_address(server, room)
    if sys.platform == "linux":
        from .kiosk import show

        show(address)
    else:
        raise Problem("The kiosk is for Linux.", f"Open {address.url} in a browser and press F for full screen.")


@click.group()
def service() -> None:
    """Run any command from power-on, with systemd. For example:

    \b
    pentapad service install --kiosk play --bots 6
    pentapad service install gpio --server 192.168.1.20
    """


def takes_a_command(function: Callable[..., None]) -> Callable[..., None]:
    for decorate in (
        click.argument("command", nargs=-1, required=True),
        click.option("--user", metavar="NAME", help="Whom it runs as.  [default: you]"),
        click.option("--unit", metavar="NAME", help="Call it pentapad-NAME, to run one command twice."),
        click.option("--kiosk", "with_kiosk", is_flag=True, help="Also show the TV page, in place of the desktop."),
    ):
        function = decorate(function)
    return function


@service.command("print", context_settings={"allow_interspersed_args": False})
@takes_a_command
def print_units(command: tuple[str, ...], user: str | None, unit: str | None, with_kiosk: bool) -> None:
    """Print the units for COMMAND and its options, and change nothing."""
    units = plan(command, choose_user(user, must_exist=False), unit, with_kiosk)
    click.echo("\n".join(f"# {name}.service\n{text}" for name, text in units.items()), nl=False)


@service.command(context_settings={"allow_interspersed_args": False})
@takes_a_command
@root_option
def install(command: tuple[str, ...], user: str | None, unit: str | None, with_kiosk: bool, root: Path | None) -> None:
    """Start COMMAND now and at every power-on. Installing it again replaces it."""
    systemd = Systemd(root)
    units = plan(command, choose_user(user, must_exist=systemd.is_running), unit, with_kiosk)
    if sys.platform == "linux" and KIOSK in units and systemd.is_running:
        from .kiosk import find_browser, find_cage

        find_browser()
        find_cage()
    for name in units:
        systemd.check_free(name)
    for name, text in units.items():
        systemd.install(name, text)
        click.echo(f"Installed {systemd.path(name)}")
        if name == KIOSK:  # starting it now would close the desktop, and this terminal with it
            click.echo("From the next start, the game is shown in place of any desktop. Ctrl-Alt-F2 gives a login.")
        elif systemd.is_running:
            systemd.restart(name)
            click.echo(f"It is started. To see what it says, run: journalctl -fu {name}")


@service.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@root_option
def remove(names: tuple[str, ...], root: Path | None) -> None:
    """Stop and remove the services named, such as play or kiosk, or else all of pentapad's."""
    systemd = Systemd(root)
    installed = systemd.installed()
    wanted = list(dict.fromkeys(map(unit_name, names))) or installed
    for name in wanted:
        if name not in installed:
            raise Problem(f"There is no service {name}.", f"Installed are: {', '.join(installed) or 'none'}.")
    for name in wanted:
        systemd.remove(name)
        click.echo(f"Removed {systemd.path(name)}")
    if not wanted:
        click.echo("No service of pentapad's is installed.")


def plan(command: tuple[str, ...], user: str, unit: str | None, with_kiosk: bool) -> dict[str, str]:
    """Each unit's text, by its name."""
    word, *arguments = command[1:] if command[0] == "pentapad" and command[1:] else command
    arguments = with_full_paths(arguments)
    if word == "play":
        arguments.insert(0, "--no-browser")
    context = parse_command(word, arguments)
    game = game_address(word, context.params)
    pentapad = [sys.executable, "-P", "-m", "pentapad"]
    games_variables = [option.variable for option in context.meta.get("game_options", ()) if option.variable]
    environment = {name: os.environ[name] for name in (*CARRIED_VARIABLES, *games_variables) if os.environ.get(name)}
    environment |= {name: full_path(os.environ[name]) for name in CARRIED_PATHS if os.environ.get(name)}
    if word == "kiosk":
        return {KIOSK: kiosk_unit(KIOSK, [*pentapad, word, *arguments], user, environment)}
    name = unit_name(unit or word)
    if name == KIOSK:
        raise click.BadParameter("that name is kept for the TV page.", param_hint="--unit")
    units = {name: command_unit(name, [*pentapad, word, *arguments], user, environment)}
    if with_kiosk:
        link = f"{game.url}/?{urlencode({'invite': game.invite})}" if game.invite else game.url
        shown = ["--server", link, *(["--room", game.room] if game.room else [])]
        units[KIOSK] = kiosk_unit(KIOSK, [*pentapad, "kiosk", *shown], user, environment)
    return units


def parse_command(word: str, arguments: list[str]) -> click.Context:
    """A mistake shows now, and not in a log after the next power-on."""
    top = click.get_current_context().find_root()
    assert isinstance(top.command, click.Group)
    command = top.command.get_command(top, word)
    if command is None or word == "service":
        raise click.UsageError(f"{word!r} is not a command to run. Try play, serve, serial, gamepad or gpio.")
    if "--kiosk" in arguments:
        raise click.UsageError(f"--kiosk goes before the command: pentapad service install --kiosk {word}")
    return command.make_context(word, list(arguments), parent=top)


def game_address(word: str, options: dict[str, Any]) -> Address:
    """The game that this command runs, or plays in."""
    if word in SERVERS:
        server = options["config"]
        return parse_address("localhost" if server.host in (None, "", "::") else server.host)._replace(port=server.port)
    return choose_address(options.get("server"), options.get("room"), load_settings(options.get("config")))


def unit_name(typed: str) -> str:
    name = typed.lower().removeprefix("pentapad-").removesuffix(".service")
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,39}", name):
        raise Problem(f"{typed!r} cannot be a service's name.", "Use up to 40 letters, digits, - and _.")
    return f"pentapad-{name}"
