"""The back end for Linux: `inputs` reads the events, and sysfs says what comes and goes."""

import sys
import threading
import time

from pentapad.errors import Problem

from ..permissions import access_advice
from . import linux_ioctl as ioctl
from . import linux_reader
from .linux_sysfs import Node, find_nodes, listing
from .pad import PULSE_MS, Listener, Pad

assert sys.platform == "linux"

RESCAN_SECONDS = 0.25
PATIENCE_SECONDS = 1.5  # only root may open a new device until udev has set its permissions


def watch(listener: Listener, stop: threading.Event) -> None:
    watcher = _Watcher(listener)
    try:
        watcher.rescan()
        while not stop.wait(RESCAN_SECONDS):
            watcher.rescan()
    finally:
        watcher.let_go()


def survey() -> list[Pad]:
    return [node.pad for node in find_nodes()]


def try_out(pad: Pad) -> None:
    with linux_reader.open_device(pad) as file:
        if not pad.can_rumble:
            return
        if not file.writable():
            raise Problem(f"{pad.label} cannot rumble: permission denied.", access_advice(pad.address))
        try:
            ioctl.upload_rumble(file, PULSE_MS)
        except OSError as error:
            raise Problem(
                f"{pad.label} refuses a rumble effect: {error.strerror}.",
                "Close other programs that use it, or unplug it and plug it in again.",
            ) from None


class _Watcher:
    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._listing: set[str] = set()
        self._wanted: list[Node] = []
        self._readers: dict[Node, linux_reader.Reader] = {}
        self._failing_since: dict[Node, float] = {}
        self._problems: dict[Node, str] = {}

    def rescan(self) -> None:
        if (latest := listing()) != self._listing:
            self._listing = latest
            self._wanted = [node for node in find_nodes() if self._listener.wants(node.pad)]
        # Departures first, so that a pad that was quickly plugged in again finds its player free.
        gone = [node for node, reader in self._readers.items() if reader.ended or node not in self._wanted]
        for node in gone:
            self._readers.pop(node).wait_for_end()
        for node in [node for node in self._failing_since if node not in self._wanted]:
            self._withdraw(node)
        for node in self._wanted:
            if node not in self._readers:
                self._open(node)

    def let_go(self) -> None:
        for reader in self._readers.values():
            reader.stop()

    def _open(self, node: Node) -> None:
        try:
            self._readers[node] = linux_reader.Reader(node, self._listener)
        except Problem as problem:
            now = time.monotonic()
            lasting = now - self._failing_since.setdefault(node, now) >= PATIENCE_SECONDS
            if lasting and self._problems.get(node) != str(problem):
                self._problems[node] = str(problem)
                self._listener.trouble(node.pad, problem)
        else:
            self._withdraw(node)
            self._readers[node].start()

    def _withdraw(self, node: Node) -> None:
        self._failing_since.pop(node, None)
        if self._problems.pop(node, None):
            self._listener.trouble(node.pad, None)
