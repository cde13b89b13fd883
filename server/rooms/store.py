"""The store: events in an SQLite file, written from a thread so that no press waits for a disk."""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar

from pentapad.names import printable

from .event import Particulars, Result
from .guests import Guest
from .records import BadRecord, from_text, to_text

FILE_NAME = "events.sqlite3"
FORMAT = 1  # SQLite's user_version
MAGIC, FORMAT_BYTES = b"SQLite format 3\0", slice(60, 64)  # in the file's header
BUSY_SECONDS = 2  # servers on other ports share the file
TABLES = (
    "CREATE TABLE events (id TEXT PRIMARY KEY, port INTEGER NOT NULL, played_at REAL NOT NULL, data TEXT NOT NULL)",
    "CREATE TABLE guests (event TEXT NOT NULL, id TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (event, id))",
    "CREATE TABLE rounds (event TEXT NOT NULL, number INT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (event, number))",
)
# Neither touches a row that is damaged, or that has no address left.
FORGET_ADDRESSES = (
    """UPDATE guests SET data = json_set(data, '$.addresses', json_array())
    WHERE event IN (SELECT id FROM events WHERE played_at < ?)
    AND CASE WHEN json_valid(data) THEN json_array_length(data, '$.addresses') END""",
    """UPDATE events SET data = json_set(data, '$.maker', NULL)
    WHERE played_at < ? AND CASE WHEN json_valid(data) THEN json_type(data, '$.maker') = 'text' END""",
)

T = TypeVar("T")

log = logging.getLogger(__name__)


class StoredEvent(NamedTuple):
    particulars: Particulars
    guests: list[Guest]
    results: list[Result]


class Change(NamedTuple):
    statement: str
    values: tuple[object, ...]


class NewerFormat(sqlite3.OperationalError):
    """The file is a later release's, and this one must not write to it."""

    def __init__(self) -> None:
        super().__init__("it is from a newer pentapad")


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

    def load(self, port: int, played_since: float) -> list[StoredEvent]:
        """That port's events that are not closed, the latest first. Call it once, before anything is saved."""
        try:
            if self._path.exists():
                _check_header(self._path)
                with closing(sqlite3.connect(self._path, BUSY_SECONDS)) as database:
                    return _read(database, port, played_since)
        except (sqlite3.OperationalError, OSError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:  # a table or a column is missing
                self._set_aside()
            else:
                self._warn(error)
        except (sqlite3.DatabaseError, BadRecord, UnicodeError):
            self._set_aside()
        return []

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

    def delete_event(self, event: str) -> None:
        self._change(("event", event), "DELETE FROM events WHERE id = ?", (event,))
        self._change(("guests", event), "DELETE FROM guests WHERE event = ?", (event,))

    def tidy(self, port: int, played_before: float) -> None:
        """Delete that port's past events in which no round was finished."""
        if self._path.exists():
            empty = "SELECT id FROM events WHERE port = ? AND played_at < ? AND id NOT IN (SELECT event FROM rounds)"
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
            if not _format_of(database):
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


def _check_header(path: Path) -> None:
    """Only to open a database may write to it, if its last user was killed."""
    with path.open("rb") as file:
        header = file.read(FORMAT_BYTES.stop)
    if header.startswith(MAGIC) and int.from_bytes(header[FORMAT_BYTES], signed=True) > FORMAT:
        raise NewerFormat


def _format_of(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise NewerFormat
    return version


def _read(database: sqlite3.Connection, port: int, played_since: float) -> list[StoredEvent]:
    database.execute("BEGIN")  # so that another server's write falls wholly before or after
    if not _format_of(database):
        if database.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.DatabaseError  # another program's
        return []
    if database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise sqlite3.DatabaseError

    database.text_factory = bytes  # or text that is not UTF-8 would be reported as if the disk had failed

    def rows(kind: type[T], query: str, *values: object) -> list[T]:
        return [from_text(kind, data) for (data,) in database.execute(f"SELECT data FROM {query}", values).fetchall()]

    recent = rows(Particulars, "events WHERE port = ? AND played_at >= ? ORDER BY played_at DESC", port, played_since)
    return [
        StoredEvent(
            about,
            rows(Guest, "guests WHERE event = ? ORDER BY rowid", about.id),
            rows(Result, "rounds WHERE event = ? ORDER BY number", about.id),
        )
        for about in recent
        if not about.is_closed
    ]
