"""`pentapad results`: it reads the store, so it needs no server."""

import sys
import time

import click

from pentapad.errors import Problem
from pentapad.files import state_path
from pentapad.names import printable

from ..rooms.event import EventRecord, Particulars
from ..rooms.store_file import FILE_NAME
from . import archive
from .table import Table, allow_any_name_in_output

SEE_THEM_ALL = "To see them all, run: pentapad results --list"


@click.command()
@click.option("--event", "label", metavar="NAME", help="Which event.  [default: the latest with results]")
@click.option("--list", "lists", is_flag=True, help="List the events.")
@click.option(
    "--csv",
    "csv_file",
    type=click.Path(dir_okay=False, allow_dash=True),
    is_flag=False,
    flag_value="-",
    metavar="[FILE]",
    help="Write the table for a spreadsheet, to that file or to the output.",
)
@click.option("--delete", is_flag=True, help="Delete the event that --event names, for good.")
@click.option("--yes", is_flag=True, help="Do not ask before deleting.")
def results(label: str | None, lists: bool, csv_file: str | None, delete: bool, yes: bool) -> None:
    """Show an event's whole table, round by round."""
    allow_any_name_in_output()
    path = state_path(FILE_NAME)
    events = [each for each in archive.list_events(path) if each.rounds or each.particulars.name]
    if not events:
        raise Problem("There are no results on this computer yet.", "Finish a round of `pentapad play` as this user.")
    if lists:
        click.echo("\n".join(map(_listed, events)))
        return
    if delete and not label:
        raise Problem("--delete does not guess which event.", f"Add --event NAME. {SEE_THEM_ALL}")

    about = _find(events, label)
    _, guests, rounds = archive.read_event(path, about)
    table = Table(EventRecord(about, time.time, None, guests, rounds))
    if csv_file:
        _write_csv(table, csv_file)
    elif not (delete and yes):
        click.echo(table.text())
    if delete:
        _delete(about, yes)


def _find(events: list[archive.Listed], label: str | None) -> Particulars:
    if not label:  # a stranger's private room is not what its host is looking for
        return min(events, key=lambda each: (not each.rounds, bool(each.particulars.code))).particulars
    found = next((each.particulars for each in events if each.particulars.is_called(label.strip())), None)
    if not found:
        raise Problem(f'There is no event "{printable(label)}".', SEE_THEM_ALL)
    return found


def _listed(event: archive.Listed) -> str:
    about = event.particulars
    notes = [about.title, about.code and f"private room {about.code}", about.stage == "finished" and "finished"]
    facts = [f"{event.rounds} {'round' if event.rounds == 1 else 'rounds'}", *(str(note) for note in notes if note)]
    played = time.strftime("%a %d %b %Y %H:%M", time.localtime(about.played_at))
    return printable(f"{about.label:20}  {played}  {', '.join(facts)}")


def _write_csv(table: Table, name: str) -> None:
    try:
        with click.open_file(name, "wb") as file:
            file.writelines(table.csv_lines())
    except OSError as error:
        advice = "Close it if a spreadsheet has it open, or give another name."
        raise Problem(f"Cannot write {printable(name)}: {error.strerror}.", advice) from None


def _delete(about: Particulars, is_sure: bool) -> None:
    path, label = state_path(FILE_NAME), printable(about.label)
    if archive.may_be_running(path, about):
        raise Problem(f"The event {label} may still be running on port {about.port}.", "Stop that server first.")
    if not is_sure and not sys.stdin.isatty():
        raise Problem("There is no terminal in which to ask before deleting.", "Add --yes if you are sure.")
    if is_sure or click.confirm(f"Delete {label}, with its guests and results?", err=True):
        archive.delete_event(path, about)
        click.echo(f"Deleted {label}.", err=True)
