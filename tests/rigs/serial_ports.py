"""Serial ports for tests: one whose far end the test holds, and a relay that minds the baud rate."""

import contextlib
import os
import select
import tempfile
import termios
import threading
import tty
from pathlib import Path

SPEEDS = {getattr(termios, f"B{baud}"): baud for baud in (1200, 9600, 19200, 38400, 57600, 115200, 230400)}


class FarEnd:
    """A pty. The program under test opens `port`; the test plays the board."""

    def __init__(self):
        self.received = b""
        self.is_open = False
        self.times_opened = 0
        self._master, slave = os.openpty()
        tty.setraw(slave)
        self._folder = tempfile.TemporaryDirectory(prefix="port-")
        self.port = str(Path(self._folder.name) / "port")
        Path(self.port).symlink_to(os.ttyname(slave))
        os.close(slave)
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    @property
    def baud(self):
        return SPEEDS.get(termios.tcgetattr(self._master)[4])

    def say(self, data):
        os.write(self._master, data)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stopping.set()
        self._thread.join()
        self._folder.cleanup()
        os.close(self._master)

    def _watch(self):
        poller = select.poll()
        poller.register(self._master, select.POLLIN)
        while not self._stopping.wait(0.001):
            flags = dict(poller.poll(0)).get(self._master, 0)
            if self.is_open == bool(flags & select.POLLHUP):
                self.times_opened += not self.is_open
                self.is_open = not self.is_open
            data = b""
            if flags & select.POLLIN:
                with contextlib.suppress(OSError):
                    data = os.read(self._master, 4096)
            self.received += data
            self._pass_on(data)

    def _pass_on(self, data):
        pass


class Relay(FarEnd):
    """Stands before a simulated Uno, whose own port ignores the speed. At a wrong one, it garbles what passes.

    `board_baud` is a function, since a bootloader and the sketch after it may differ.
    """

    def __init__(self, uno, board_baud):
        super().__init__()
        self._uno_port, self._board_baud, self._board = uno.port, board_baud, None

    def __exit__(self, *_):
        super().__exit__()
        if self._board is not None:
            os.close(self._board)

    def _pass_on(self, data):
        if self.is_open and self._board is None:  # which restarts the board
            self._board = os.open(self._uno_port, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
        elif self._board is not None and not self.is_open:
            os.close(self._board)
            self._board = None
        if self._board is not None and self.baud:
            os.write(self._board, as_heard(data, self.baud, self._board_baud()))
            with contextlib.suppress(BlockingIOError):
                self.say(as_heard(os.read(self._board, 4096), self._board_baud(), self.baud))


def as_heard(data, sent_at, heard_at):
    """What a UART makes of bytes sent at another speed: it waits for a falling edge, then samples mid-bit."""
    wire = [level for byte in data for level in (0, *(byte >> bit & 1 for bit in range(8)), 1)]
    bit, heard, busy_until = sent_at / heard_at, bytearray(), 0
    for edge, level in enumerate(wire):
        if edge >= busy_until and not level and (edge == 0 or wire[edge - 1]):
            samples = [int(edge + (place + 1.5) * bit) for place in range(8)]
            heard.append(sum((wire[at] if at < len(wire) else 1) << place for place, at in enumerate(samples)))
            busy_until = edge + 9.5 * bit
    return bytes(heard)
