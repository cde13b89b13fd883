"""An open serial port, with the conversation on it."""

import collections
import contextlib
import math
import sys
import threading
import time
from collections.abc import Callable
from typing import Self

import serial

from pentapad.buttons import Buttons
from pentapad.errors import Problem

from .conversation import Conversation
from .dialect import Dialect
from .faults import cannot_open
from .ports import Port
from .speed import SPEEDS

PORT_ERRORS: tuple[type[Exception], ...] = (OSError,)  # SerialException is one
if sys.platform != "win32":
    import fcntl
    import termios

    PORT_ERRORS += (termios.error,)  # a pulled cable raises this too
_OPENING_ERRORS: tuple[type[Exception], ...] = (*PORT_ERRORS, ValueError)  # the last is for a refused speed

READ_SECONDS = 0.1  # a byte ends the wait at once; this only bounds how late silence is noticed
QUICK_READ_SECONDS = 0.02  # for a sketch whose silence is its release
MOST_BYTES_AT_ONCE = 65536


class LineLost(Problem):
    """The port stopped working, which usually means that its cable was pulled."""


def open_port(path: str, baud: int, read_seconds: float = READ_SECONDS) -> serial.Serial:
    """DTR stays on, though that restarts an Uno: without it a Leonardo or a Pico says nothing."""
    try:
        return serial.Serial(path, baud, timeout=read_seconds, write_timeout=READ_SECONDS, exclusive=True)
    except _OPENING_ERRORS as error:
        raise cannot_open(path, error) from None


class Link:
    """One thread calls `step` over and over. Any thread may `send`."""

    def __init__(
        self,
        port: Port,
        baud: int = SPEEDS[0],
        tries_other_speeds: bool = True,
        is_vouched_for: bool = True,
        dialect: Dialect | None = None,
        read_seconds: float = READ_SECONDS,
    ) -> None:
        if dialect and any(rule.lasts_ms < math.inf for rule in dialect.rules):
            read_seconds = QUICK_READ_SECONDS
        self._path = port.path
        self._serial = open_port(port.path, baud, read_seconds)
        self._outbox: collections.deque[bytes] = collections.deque(maxlen=8)
        self._closing = threading.Lock()
        self.conversation = Conversation(time.monotonic(), baud, tries_other_speeds, is_vouched_for, dialect)
        if sys.platform == "linux":
            with contextlib.suppress(ValueError):  # FTDI chips otherwise hold bytes for 16 ms; most others refuse
                self._serial.set_low_latency_mode(True)
        if sys.platform != "win32" and port.usb_id:
            with contextlib.suppress(OSError):  # pyserial's own lock stops only programs that ask for it
                fcntl.ioctl(self._serial.fileno(), termios.TIOCEXCL)

    def step(self) -> list[Buttons]:
        """Wait for bytes, but no longer than READ_SECONDS, and return the changes of the buttons. Raises LineLost."""
        return self.conversation.hear(self.read(self.conversation.baud), time.monotonic())

    def read(self, baud: int) -> bytes:
        try:
            self._write()
            if self._serial.baudrate != baud:
                self._serial.baudrate = baud
                self._serial.reset_input_buffer()
            data = self._serial.read(1)
            while data and len(data) < MOST_BYTES_AT_ONCE and (waiting := self._serial.in_waiting):
                data += self._serial.read(waiting)
        except _OPENING_ERRORS:
            raise LineLost(f"The line to {self._path} broke.", "Check the cable, or try another socket.") from None
        return data

    def listen_until(self, condition: Callable[[], object], seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not condition() and time.monotonic() < deadline:
            self.step()
        return bool(condition())

    def send(self, line: bytes) -> None:
        """Never blocks. Nothing is written before the board has shown itself to be a pad."""
        if self.conversation.is_learned:
            return
        self._outbox.append(line)
        with self._closing:
            if self._serial.is_open:
                self._serial.cancel_read()

    def _write(self) -> None:
        if reply := self.conversation.take_reply():
            self._outbox.append(reply)
        # A sketch that never reads fills the port up, and its presses must not wait behind our writes.
        if self._outbox and self.conversation.is_pad and not self._serial.out_waiting:
            with contextlib.suppress(serial.SerialTimeoutException):
                self._serial.write(b"".join(self._outbox.popleft() for _ in range(len(self._outbox))))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with contextlib.suppress(*PORT_ERRORS):
            self._serial.reset_output_buffer()  # or closing waits up to 30 s for a board that does not read
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                fcntl.ioctl(self._serial.fileno(), termios.TIOCNXCL)
        with self._closing, contextlib.suppress(*PORT_ERRORS):
            self._serial.close()
