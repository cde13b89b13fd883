"""The `pentapad` command. Each subcommand is imported only when it is asked for."""

import signal
import sys
from importlib.metadata import distribution

import click

from .errors import Problem
from .parent import end_with_parent

# Listed here so that `pentapad --help` imports none of them.
SUMMARIES = {
    "play": "Everything for an evening: server, bridges and bots.",
    "serve": "The server alone.",
    "serial": "Play with Arduino pads and other serial boards.",
    "gamepad": "Play with USB and Bluetooth gamepads.",
    "gpio": "Play with button boxes on a Raspberry Pi.",
    "flash": "Put the joypad firmware on a board.",
    "new": "Make a folder with a small game of your own.",
    "host": "Show the link to the host's controls.",
    "results": "Show, save or delete an event's results.",
    "doctor": "Find what is wrong, and name the fix.",
    "service": "Run any of these from power-on, with systemd.",
    "kiosk": "Show the TV page full screen once the server is up.",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUMMARIES:
            return None
        command: click.Command = distribution("pentapad").entry_points[cmd_name].load()
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(SUMMARIES.items()))

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Problem as problem:
            click.echo(f"{problem.cause}\n{problem.advice}", err=True)
            sys.exit(1)
        except KeyboardInterrupt:
            sys.exit(130)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pentapad")
def main() -> None:
    """Turn anything with five buttons into a player. Start with: pentapad play"""
    # SIGTERM then unwinds like Ctrl-C, so every command has one way to stop.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    end_with_parent()
