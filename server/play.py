"""`pentapad play`: the server, the bridges and the TV page, for an evening."""

import contextlib
import io
import os
import subprocess
import sys
import threading
from collections.abc import AsyncIterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pentapad.keys import INVITE_VARIABLE
from pentapad.settings import load_settings

from .children import Child, running
from .cli import ServerCommand, server_options
from .config import ServerConfig
from .web.addresses import local_url

if TYPE_CHECKING:
    from .web.hub import Hub

PYTHON = [sys.executable, "-P"]  # -P: a serial.py in the current folder must not stand in for the real one


@click.command(cls=ServerCommand)
@server_options(rules="party", bots=4, voting=True)
@click.option("--serial", "ports", metavar="PORT", multiple=True, help="A board's port. Repeat it for more boards.")
@click.option("--no-browser", is_flag=True, help="Do not open the TV page.")
def play(config: ServerConfig, ports: tuple[str, ...], no_browser: bool) -> None:
    """Everything for an evening: the server, the bridges for boards, gamepads and button boxes, and bots."""
    from .running import run_server  # the web libraries are slow to import, and --help needs none of them

    settings = load_settings(config.settings_file)

    @contextlib.asynccontextmanager
    async def bridges_and_tv(hub: "Hub") -> AsyncIterator[None]:
        url, invite = local_url(config.host, config.port), hub.invitation.own
        if sys.stdout.isatty():
            click.echo(f"\n{qr_code(hub.join_url(None))}")
        click.echo("Scan the QR code with a phone, plug in a pad, or press a key on the TV page. Ctrl-C stops.")
        if not no_browser and has_desktop():
            open_in_browser(f"{url}/?invite={invite}" if invite else url)
        with running(bridges(url, ports, config.settings_file, settings.has_gpio_boxes), {INVITE_VARIABLE: invite}):
            yield

    run_server(config, alongside=bridges_and_tv)


def bridges(url: str, ports: tuple[str, ...], settings_file: Path | None, has_boxes: bool) -> list[Child]:
    # Whatever server and room the settings name for a bridge on its own, these play here, in the main room.
    options = [f"--server={url}", "--room=", *([f"--config={settings_file}"] if settings_file else [])]
    pentapad = [*PYTHON, "-m", "pentapad"]
    return [
        Child("serial", [*pentapad, "serial", *options, "--", *ports], asks_questions=True),
        Child("gamepad", [*pentapad, "gamepad", *options]),
        *([Child("gpio", [*pentapad, "gpio", *options])] if has_boxes else []),
    ]


def qr_code(url: str) -> str:
    import segno

    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    # Its blocks stand for the light squares, so on a light terminal it would come out as a negative.
    return "".join(click.style(row, fg="bright_white", bg="black") + "\n" for row in drawing.getvalue().splitlines())


def has_desktop() -> bool:
    """Without one, Python would start a text browser in this terminal."""
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def open_in_browser(url: str) -> None:
    """From another process, so that the browser's chatter stays out of the terminal and Ctrl-C leaves it open."""
    silent = subprocess.DEVNULL
    opener = subprocess.Popen(
        [*PYTHON, "-m", "webbrowser", "-t", url], stdin=silent, stdout=silent, stderr=silent, start_new_session=True
    )
    threading.Thread(target=opener.wait, name="browser", daemon=True).start()
