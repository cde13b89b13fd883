"""What the terminal says as the server starts and stops."""

import sys
import time
from contextlib import suppress

import click

from pentapad.keys import host_link
from pentapad.names import printable

from .results.table import Table
from .web.addresses import base_urls, local_url
from .web.hub import Hub


def announce_addresses(hub: Hub, key: str) -> None:
    config, invitation = hub.config, hub.invitation
    here = local_url(config.host, config.port)
    best, *others = base_urls(config.host, config.port, config.public_url)
    shows_secrets = sys.stdout.isatty()  # output that is not a terminal is a log
    own, guests = (f"?invite={each}" if each and shows_secrets else "" for each in (invitation.own, invitation.secret))
    click.echo(f"TV        {here}/{own}")
    click.echo(f"Phones    {best}/pad{guests}" + "".join(f"\n     or   {other}/pad{guests}" for other in others))
    click.echo(f"Workshop  {best}/build{guests}")
    command = "run: pentapad host" + (f" --port {config.port}" if config.port != 3000 else "")
    click.echo(f"Host      {host_link(here, key) if shows_secrets else command}")
    if invitation.secret and not shows_secrets:
        click.echo("The others need the invitation too. The host's page has their whole links.")


def announce_event(hub: Hub) -> None:
    """Say so if anything has outlasted a restart, and so make a misspelt --event plain to see."""
    event, about = hub.main.event, hub.main.event.particulars
    counts = {"guest": len(event.guests), "round": len(event.results), "private room": len(hub.directory.rooms)}
    kept = [f"{count} {noun}{'' if count == 1 else 's'}" for noun, count in counts.items() if count]
    kept += ["the host's choices"] if about.choices.keys() - {"locked"} else []
    kept += ["closed to new players"] if hub.main.settings.locked else []
    kept += ["still in practice"] if about.stage == "practice" else []
    if about.name and not about.started_at:
        click.echo(f"Starting a new event, {printable(about.name)}.")
    elif kept:
        name = printable(about.name) or time.strftime("from %a %H:%M", time.localtime(about.started_at or None))
        click.echo(f"Carrying on with the event {name}: {', '.join(kept)}.")
    if (about.name or hub.main.settings.rounds) and not hub.main.settings.party:
        click.echo("Classic rules have no rounds, points or results. For those, add --rules party.")


def announce_results(hub: Hub) -> None:
    table = Table(hub.main.event)
    if table.rows:
        with suppress(OSError):  # Ctrl-C also ends a program that was reading our output
            click.echo(f"\n{table.text()}\nTo see this again, run: pentapad results")
