"""`pentapad doctor`"""

import os
import sys
from pathlib import Path

import click

from pentapad.address import DEFAULT_PORT


@click.command()
@click.option("--server", metavar="URL", envvar="PENTAPAD_SERVER", show_envvar=True, help="The server to try.")
@click.option("--room", metavar="CODE", help="A private room to try.")
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    metavar="PORT",
    envvar="PORT",
    default=DEFAULT_PORT,
    show_default=True,
    show_envvar=True,
    help="The port for a server on this computer, when no server is named.",
)
@click.option("--config", metavar="FILE", type=click.Path(path_type=Path), help="Another settings file.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON with no secrets in it, for a bug report.")
def doctor(server: str | None, room: str | None, port: int, config: Path | None, as_json: bool) -> None:
    """Find what is wrong with devices, permissions and network, and name the fix.

    It changes nothing and needs no root. The exit status is 0 when nothing needs fixing.
    """
    from . import report  # --help needs none of it
    from .examine import examine

    try:
        sections = examine(config, server, room, port)
    except KeyboardInterrupt:
        os._exit(130)  # an orderly exit would wait for every silent board and server, and there is nothing to undo
    click.echo(report.as_json(sections) if as_json else report.as_text(sections))
    sys.exit(1 if report.count_problems(sections) else 0)
