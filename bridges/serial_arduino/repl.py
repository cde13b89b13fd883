"""A MicroPython board's prompt and files, through mpremote."""

import contextlib
import io
import struct
import time
from collections.abc import Iterator
from typing import Self

from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

from pentapad.errors import Problem
from pentapad.names import printable

from .link import PORT_ERRORS

CALLS = 3  # opening the port restarts an ESP32, which then misses the first
CALL_SECONDS = 1
ANSWER_SECONDS = 10
CHUNK_BYTES = 32  # a micro:bit V1 has room for 64 bytes that it has not read yet
RESTART = b"\x04"

_FAULTS: tuple[type[Exception], ...] = (TransportError, *PORT_ERRORS, SyntaxError, ValueError, struct.error)


class Repl:
    def __init__(self, path: str) -> None:
        self._path = path
        with self._explained():
            self._board = SerialTransport(path, timeout=CALL_SECONDS)
            self._board.serial.write_timeout = ANSWER_SECONDS

    def answers(self) -> bool:
        """Whether the board has MicroPython. If so, its program has been stopped."""
        with self._explained():
            if not any(self._call() for _ in range(CALLS)):
                return False
            self._board.serial.timeout = ANSWER_SECONDS
            self._board.enter_raw_repl(soft_reset=True)  # which ends the old program's timers and frees its memory
            self._board.exec("import os, sys")
        return True

    def value_of(self, expression: str) -> object:
        with self._explained():
            return self._board.eval(expression)

    def has_wifi(self) -> bool:
        with self._explained():
            return not self._board.exec_raw("from network import WLAN")[1]

    def read(self, name: str) -> bytes:
        """Empty if there is no such file."""
        with self._explained():
            return bytes(self._board.fs_readfile(name)) if self._board.eval(f"{name!r} in os.listdir()") else b""

    def write(self, name: str, content: bytes) -> None:
        with self._explained():
            self._board.fs_writefile(name, content, chunk_size=CHUNK_BYTES)
            if self._board.fs_readfile(name) != content:
                raise TransportError

    def run_main(self) -> None:
        with self._explained():
            self._board.exit_raw_repl()
            self._board.serial.write(RESTART)
            self._board.serial.flush()

    def lines(self, seconds: float) -> Iterator[str]:
        """What the board prints in that time."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            with self._explained():
                self._board.serial.timeout = left
                line = self._board.serial.readline()
            yield line.decode(errors="replace").strip()

    def _call(self) -> bool:
        with contextlib.suppress(TransportError):
            self._board.enter_raw_repl(soft_reset=False, timeout_overall=CALL_SECONDS)
        return bool(self._board.in_raw_repl)

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        """mpremote prints and quotes what it did not expect. That may be the echo of a password, so none is shown."""
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                yield
        except _FAULTS as error:
            # mpremote turns the board's own OSError into one of ours, with the original as its context.
            original = error if isinstance(error, TransportExecError) else error.__context__
            if isinstance(original, TransportExecError):
                said = original.error_output.strip().rpartition("\n")[2]
                raise Problem(
                    f"MicroPython on {self._path} answered: {printable(said)[:80]}",
                    "If the board is full, delete some of its files. Plug it in again, and run this again.",
                ) from None
            raise Problem(
                f"The talk with MicroPython on {self._path} broke off.",
                "Check the cable, close any editor that has the board, and run this again.",
            ) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._board.in_raw_repl:  # the board was refused, so its own program should carry on
            with contextlib.suppress(Problem):
                self.run_main()
        with contextlib.suppress(*PORT_ERRORS), contextlib.closing(self._board.serial):
            self._board.close()
