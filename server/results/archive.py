"""Past events, read and deleted with no server."""

import socket
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from pentapad.errors import Problem
from pentapad.names import printable

from ..rooms.event import Particulars
from ..rooms.records import BadRecord
from ..rooms.store_file import BUSY_SECONDS, NewerFormat, StoredEvent, events, reading, whole_event


class Listed(NamedTuple):
    particulars: Particulars
    rounds: int


def list_events(path: Path) -> list[Listed]:
    """The latest first."""
    with _explained(path), reading(path) as database:
        if not database:
            return []
        counts = dict(database.execute("SELECT event, count(*) FROM rounds GROUP BY event"))
        return [Listed(about, counts.get(about.id.encode(), 0)) for about in events(database)]


def read_event(path: Path, about: Particulars) -> StoredEvent:
    with _explained(path), reading(path) as database:
        return whole_event(database, about) if database else StoredEvent(about, [], [])


def delete_event(path: Path, about: Particulars) -> None:
    """With its guests, its rounds and the records that were set in it."""
    with _explained(path), closing(sqlite3.connect(path, BUSY_SECONDS)) as database:
        database.execute("PRAGMA secure_delete = ON")
        with database:
            for rows in ("events WHERE id", "guests WHERE event", "rounds WHERE event"):
                database.execute(f"DELETE FROM {rows} = ?", (about.id,))
            database.execute("DELETE FROM bests WHERE json_extract(data, '$.event') = ?", (about.id,))


def may_be_running(path: Path, about: Particulars) -> bool:
    """Whether it was the last event in its room, and something still has its port."""
    others = (listed.particulars for listed in list_events(path))
    latest = next((other for other in others if (other.port, other.code) == (about.port, about.code)), about)
    return latest.id == about.id and not about.is_closed and _is_taken(about.port)


def _is_taken(port: int) -> bool:
    with socket.socket() as probe:
        if sys.platform != "win32":  # or a port counts as taken for a minute after its server has stopped
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("", port))
        except OSError:
            return True
    return False


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError, BadRecord, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or str(error) or "it is damaged"
        advice = "Upgrade pentapad." if isinstance(error, NewerFormat) else "Check that file, or put back a copy of it."
        raise Problem(f"Cannot use the saved events in {printable(str(path))}: {reason}.", advice) from None
