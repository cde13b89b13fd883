"""The store: events in an SQLite file, written from a thread so that no press waits for a disk."""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from pentapad.names import printable

from .event import Best, Particulars, Result
from .guests import Guest
from .records import BadRecord, to_text
from .store_file import (
    BUSY_SECONDS,
    FORMAT,
    TABLES,
    NewerFormat,
    StoredEvent,
    events,
    format_of,
    reading,
    rows,
    whole_event,
)

# None of these touches a row that is damaged, or that has no address left.
FORGET_ADDRESSES = (
    """UPDATE guests SET data = json_set(data, '$.addresses', json_array())
    WHERE event IN (SELECT id FROM events WHERE played_at < ?)
    AND CASE WHEN json_valid(data) THEN json_array_length(data, '$.addresses') END""",
    """UPDATE events SET data = json_set(data, '$.maker', NULL)
    WHERE played_at < ? AND CASE WHEN json_valid(data) THEN json_type(data, '$.maker') = 'text' END""",
    """UPDATE events SET data = json_set(data, '$.kept_out', json_array())
    WHERE played_at < ? AND CASE WHEN json_valid(data) THEN json_array_length(data, '$.kept_out') END""",
)

log = logging.getLogger(__name__)


class Stored(NamedTuple):
    """What a server starts from."""

    recent: Sequence[StoredEvent] = ()  # its port's events that are not closed, the latest first
    named: StoredEvent | None = None  # the one that --event asks for
    bests: Sequence[Best] = ()


class Change(NamedTuple):
    statement: str
    values: tuple[object, ...]


class SqliteStore:
    """`on_loop(action)` is called from the writing thread, and must have the event loop call `action`."""

    def __init__(self, path: Path, on_loop: Callable[[Callable[[], None]], object]) -> None:
        self._path, self._on_loop = path, on_loop
        self._writer = ThreadPoolExecutor(1, "store")
        self._lock = threading.Lock()
        self._changes: dict[object, Change] = {}  # by the row they are for, since only the latest matters
        self._waiting: list[Callable[[], None]] = []
        self._is_write_due = False
        self._has_warned = False
        self._is_usable = True

    def load(self, port: int, played_since: float, label: str = "") -> Stored:
        """Call it once, before anything is saved."""
        try:
            with reading(self._path) as database:
                if database:
                    recent = events(database, "port = ? AND played_at >= ?", port, played_since)
                    named = [each for each in (events(database) if label else ()) if each.is_called(label)]
                    return Stored(
                        [whole_event(database, about) for about in recent if not about.is_closed],
                        next((whole_event(database, about) for about in named if not about.code), None),
                        rows(database, Best, "bests ORDER BY rowid"),
                    )
        except (sqlite3.OperationalError, OSError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:  # a table or a column is missing
                self._set_aside()
            else:
                self._warn(error)
        except (sqlite3.DatabaseError, BadRecord, UnicodeError):
            self._set_aside()
        return Stored()

    def save_event(self, particulars: Particulars) -> None:
        values = (particulars.id, particulars.port, particulars.played_at, to_text(particulars))
        self._change(("event", particulars.id), "INSERT OR REPLACE INTO events VALUES (?, ?, ?, ?)", values)

    def save_guest(self, event: str, guest: Guest) -> None:
        # An update keeps the row's place, which is the order of arrival.
        statement = "INSERT INTO guests VALUES (?, ?, ?) ON CONFLICT (event, id) DO UPDATE SET data = excluded.data"
        self._change(("guest", event, guest.id), statement, (event, guest.id, to_text(guest)))

    def save_result(self, event: str, result: Result, then: Callable[[], None]) -> None:
        values = (event, result.number, to_text(result))
        self._change(("round", event, result.number), "INSERT OR REPLACE INTO rounds VALUES (?, ?, ?)", values, then)

    def delete_guest(self, event: str, guest: Guest) -> None:
        self._change(("guest", event, guest.id), "DELETE FROM guests WHERE event = ? AND id = ?", (event, guest.id))

    def save_best(self, best: Best) -> None:
        statement = "INSERT INTO bests VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET data = excluded.data"
        self._change(("best", best.id), statement, (best.id, to_text(best)))

    def delete_best(self, best: Best) -> None:
        self._change(("best", best.id), "DELETE FROM bests WHERE id = ?", (best.id,))

    def delete_result(self, event: str, result: Result) -> None:
        statement = "DELETE FROM rounds WHERE event = ? AND number = ?"
        self._change(("round", event, result.number), statement, (event, result.number))

    def delete_event(self, event: str) -> None:
        self._change(("event", event), "DELETE FROM events WHERE id = ?", (event,))
        self._change(("guests", event), "DELETE FROM guests WHERE event = ?", (event,))

    def tidy(self, port: int, played_before: float) -> None:
        """Delete that port's past events that have no name, and in which no round was finished."""
        if self._path.exists():
            empty = """SELECT id FROM events WHERE port = ? AND played_at < ? AND id NOT IN (SELECT event FROM rounds)
            AND CASE WHEN json_valid(data) THEN ifnull(json_extract(data, '$.name'), '') = '' END"""
            self._change("tidy guests", f"DELETE FROM guests WHERE event IN ({empty})", (port, played_before))
            self._change("tidy events", f"DELETE FROM events WHERE id IN ({empty})", (port, played_before))

    def forget_addresses(self, played_before: float) -> None:
        """Those of every port's past events, since a port may never be used again."""
        if self._path.exists():
            for statement in FORGET_ADDRESSES:
                self._change(statement, statement, (played_before,))

    def flush(self) -> None:
        """Wait until every change so far is written, or has failed."""
        self._writer.submit(self._write).result()

    def close(self) -> None:
        self.flush()
        self._writer.shutdown()
        self._is_usable = False

    def _change(
        self, row: object, statement: str, values: tuple[object, ...], then: Callable[[], None] | None = None
    ) -> None:
        if not self._is_usable:
            if then:
                then()
            return
        with self._lock:
            self._changes[row] = Change(statement, values)
            self._waiting += [then] if then else []
            was_due, self._is_write_due = self._is_write_due, True
        if not was_due:
            self._writer.submit(self._write)

    def _write(self) -> None:
        with self._lock:
            changes, waiting = self._changes, self._waiting
            self._changes, self._waiting, self._is_write_due = {}, [], False
        try:
            if changes and self._is_usable:
                with self._transaction() as database:
                    for change in changes.values():
                        database.execute(*change)
        except (sqlite3.Error, OSError) as error:
            self._warn(error)
            with self._lock:
                self._changes = changes | self._changes  # they go with the next change, if there is space by then
        finally:
            for then in waiting:
                self._on_loop(then)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if not self._path.exists():  # SQLite would make it readable by everyone
            os.close(os.open(self._path, os.O_CREAT | os.O_WRONLY, 0o600))
        with closing(sqlite3.connect(self._path, BUSY_SECONDS, isolation_level=None)) as database:
            database.execute("PRAGMA secure_delete = ON")  # or what is forgotten would stay in the file's free space
            database.execute("BEGIN IMMEDIATE")
            if not format_of(database):
                for statement in (*TABLES, f"PRAGMA user_version = {FORMAT}"):
                    database.execute(statement)
            yield database
            database.execute("COMMIT")

    def _set_aside(self) -> None:
        stem = f"{self._path.stem}-damaged-{time.strftime('%Y%m%d')}"
        aside = next(path for number in count(1) if not (path := self._path.with_stem(f"{stem}-{number}")).exists())
        try:
            self._path.rename(aside)
        except OSError as error:
            self._is_usable = False
            self._warn(error)
        else:
            log.warning(
                "The saved events were damaged, so this is a new one. The old file is %s", printable(str(aside))
            )

    def _warn(self, error: Exception) -> None:
        advice = "Free some space, or set PENTAPAD_STATE_DIR to a folder that you can write to."
        if isinstance(error, NewerFormat):
            advice, self._is_usable = "Upgrade pentapad, or set PENTAPAD_STATE_DIR to another folder.", False
        if not self._has_warned:
            self._has_warned = True
            cause = f"Cannot save the event in {self._path}: {getattr(error, 'strerror', None) or error}."
            log.warning("%s The game goes on, but a restart would lose its results. %s", printable(cause), advice)
