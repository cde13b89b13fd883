"""Shows a bridge's status: a live table on a terminal, otherwise a line for each change.

It writes on a thread of its own, so a slow or stopped terminal delays no press.
"""

import contextlib
import os
import queue
import signal
import threading
from collections.abc import Iterator
from typing import Protocol, Self

import click

from .status import Entry


class Display(Protocol):
    def update(self, entries: list[Entry]) -> None: ...
    def hide(self) -> None: ...
    def close(self) -> None: ...


class Log:
    def update(self, entries: list[Entry]) -> None:
        for entry in entries:
            if entry.line:
                click.echo(entry.line)

    def hide(self) -> None:
        pass

    def close(self) -> None:
        pass


class Terminal:
    def __init__(self, live: bool) -> None:
        self._live = live
        self._display: Display = Log()
        self._entries: queue.SimpleQueue[Entry | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._write, name="terminal", daemon=True)

    def show(self, entry: Entry) -> None:
        self._entries.put(entry)

    def __enter__(self) -> Self:
        if self._live:
            from .live_table import LiveTable  # rich is slow to import

            self._display = LiveTable()
        _displays.append(self._display)
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._entries.put(None)
        self._thread.join(0.3)
        _displays.remove(self._display)

    def _write(self) -> None:
        batch: list[Entry | None] = []
        try:
            while None not in batch:
                batch = [self._entries.get()]
                with _turn:
                    batch += [self._entries.get() for _ in range(self._entries.qsize())]
                    self._display.update([entry for entry in batch if entry])
            self._display.close()
        except BrokenPipeError:  # as after `| head`
            os.kill(os.getpid(), signal.SIGTERM)


_turn = threading.RLock()
_displays: list[Display] = []


@contextlib.contextmanager
def terminal_to_myself() -> Iterator[None]:
    """For asking a question, from any thread. The status is held back until the block ends; the pads play on."""
    with _turn:
        for display in _displays:
            display.hide()
        yield
        for display in _displays:
            display.update([])
