"""The store's SQLite file: its format, and reading it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar

from .event import Particulars, Result
from .guests import Guest
from .records import from_text

FILE_NAME = "events.sqlite3"
FORMAT = 1  # SQLite's user_version
MAGIC, FORMAT_BYTES = b"SQLite format 3\0", slice(60, 64)  # in the file's header
BUSY_SECONDS = 2  # servers on other ports share the file
TABLES = (
    "CREATE TABLE events (id TEXT PRIMARY KEY, port INTEGER NOT NULL, played_at REAL NOT NULL, data TEXT NOT NULL)",
    "CREATE TABLE guests (event TEXT NOT NULL, id TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (event, id))",
    "CREATE TABLE rounds (event TEXT NOT NULL, number INT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (event, number))",
    "CREATE TABLE bests (id TEXT PRIMARY KEY, data TEXT NOT NULL)",
)

T = TypeVar("T")


class StoredEvent(NamedTuple):
    particulars: Particulars
    guests: list[Guest]
    results: list[Result]


class NewerFormat(sqlite3.OperationalError):
    """The file is a later release's, and this one must not write to it."""

    def __init__(self) -> None:
        super().__init__("it is from a newer pentapad")


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection | None]:
    """None if nothing has been stored yet."""
    if not path.exists():
        yield None
        return
    _check_header(path)
    with closing(sqlite3.connect(path, BUSY_SECONDS)) as database:
        database.execute("BEGIN")  # so that another server's write falls wholly before or after
        has_tables = format_of(database) > 0
        if not has_tables and database.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.DatabaseError("it is another program's")
        if database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("it is damaged")
        database.text_factory = bytes  # or text that is not UTF-8 would be reported as if the disk had failed
        yield database if has_tables else None


def rows(database: sqlite3.Connection, kind: type[T], query: str, *values: object) -> list[T]:
    return [from_text(kind, data) for (data,) in database.execute(f"SELECT data FROM {query}", values).fetchall()]


def events(database: sqlite3.Connection, where: str = "1", *values: object) -> list[Particulars]:
    """The latest first."""
    return rows(database, Particulars, f"events WHERE {where} ORDER BY played_at DESC, rowid DESC", *values)


def whole_event(database: sqlite3.Connection, about: Particulars) -> StoredEvent:
    guests = rows(database, Guest, "guests WHERE event = ? ORDER BY rowid", about.id)
    return StoredEvent(about, guests, rows(database, Result, "rounds WHERE event = ? ORDER BY number", about.id))


def format_of(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise NewerFormat
    return version


def _check_header(path: Path) -> None:
    """Only to open a database may write to it, if its last user was killed."""
    with path.open("rb") as file:
        header = file.read(FORMAT_BYTES.stop)
    if header.startswith(MAGIC) and int.from_bytes(header[FORMAT_BYTES], signed=True) > FORMAT:
        raise NewerFormat
