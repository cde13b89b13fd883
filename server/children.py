"""The bridges that `pentapad play` runs. Each is a process of its own, so a driver cannot take the game down."""

import contextlib
import os
import subprocess
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import click

from pentapad.parent import PARENT_PID
from pentapad.terminal_modes import remember_terminal

FIRST_DELAY_SECONDS = 0.5
LONGEST_DELAY_SECONDS = 10
RECOVERED_SECONDS = 60  # after a run this long, an old complaint is news again
STOP_SECONDS = 0.5
COMPLAINTS_KEPT = 1000


class Child(NamedTuple):
    name: str
    command: list[str]
    asks_questions: bool = False  # only one child may read the keyboard


@contextlib.contextmanager
def running(children: Iterable[Child], variables: Mapping[str, str] | None = None) -> Iterator[None]:
    """Keep these going for the length of the block."""
    stopping = threading.Event()
    keepers = [_Keeper(child, stopping, variables or {}) for child in children]
    try:
        for keeper in keepers:
            keeper.start()
        yield
    finally:
        stopping.set()
        deadline = time.monotonic() + STOP_SECONDS
        for keeper in keepers:
            keeper.ask_to_stop()
        for keeper in keepers:
            keeper.finish(deadline)


class _Keeper(threading.Thread):
    """Runs one child again and again. It is a thread so that neither starting one nor printing holds up the game."""

    def __init__(self, child: Child, stopping: threading.Event, variables: Mapping[str, str]) -> None:
        super().__init__(name=f"{child.name} keeper", daemon=True)
        self._child, self._variables = child, variables
        self._stopping = stopping
        self._starting = threading.Lock()
        self._process: subprocess.Popen[str] | None = None
        self._said: set[str] = set()
        self._restore_terminal = remember_terminal() if child.asks_questions else lambda: None

    def run(self) -> None:
        delay = FIRST_DELAY_SECONDS
        while not self._stopping.is_set():
            started = time.monotonic()
            said = self._run_once()
            self._restore_terminal()
            if time.monotonic() - started > RECOVERED_SECONDS:
                self._said, delay = said, FIRST_DELAY_SECONDS
            else:
                self._said = said if len(self._said) > COMPLAINTS_KEPT else self._said | said
            self._stopping.wait(delay)
            self._said.add(self._say(f"The {self._child.name} bridge stopped. It is started again until it works."))
            delay = min(2 * delay, LONGEST_DELAY_SECONDS)

    def ask_to_stop(self) -> None:
        with self._starting:
            if self._process:
                self._process.terminate()

    def finish(self, deadline: float) -> None:
        if self._process:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(max(0, deadline - time.monotonic()))
            self._process.kill()
            self._process.wait()
        self._restore_terminal()

    def _run_once(self) -> set[str]:
        """Returns what the child complained of."""
        try:
            process = self._start_process()
        except OSError as error:
            return {self._say(f"Cannot start the {self._child.name} bridge: {error.strerror}.")}
        said: set[str] = set()
        if process and process.stderr:
            with process:
                for line in process.stderr:
                    if not said:
                        # Ctrl-C reaches a child before we hear of it, and one that is still starting makes a fuss.
                        self._stopping.wait(STOP_SECONDS)
                    line = self._say(line.rstrip())
                    if len(said) < COMPLAINTS_KEPT:
                        said.add(line)
        return said

    def _start_process(self) -> subprocess.Popen[str] | None:
        with self._starting:
            if self._stopping.is_set():
                return None
            self._process = subprocess.Popen(
                self._child.command,
                env=os.environ | {**self._variables, PARENT_PID: str(os.getpid())},
                stdin=None if self._child.asks_questions else subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                errors="replace",
                # The others hear of Ctrl-C from us alone: a second signal would cut their tidying up short.
                start_new_session=not self._child.asks_questions,
            )
            return self._process

    def _say(self, line: str) -> str:
        if line not in self._said and not self._stopping.is_set():
            with contextlib.suppress(OSError):  # nobody is reading, but the pads must still play
                click.echo(line, err=True)
        return line
