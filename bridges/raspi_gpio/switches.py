"""Watching switches: edges arrive on the pin library's thread, and clean changes come out on the caller's."""

import time
from collections.abc import Iterator
from queue import Empty, SimpleQueue
from typing import NamedTuple

from .board import Board
from .bounce import BounceMeter
from .boxes import Box
from .debounce import Debouncer

LATE_EDGE_SECONDS = 0.05


class Edge(NamedTuple):
    pin: int
    at_ms: float
    closed: bool


class Switch:
    """One input pin, wired as the switches of `box` are."""

    def __init__(self, board: Board, pin: int, box: Box, edges: SimpleQueue[Edge]) -> None:
        self._pin = pin
        self._edges = edges
        self._closed_level = box.pull == "down"
        self.read = board.watch(pin, box.pull, self._on_edge)
        self.debouncer = Debouncer(box.debounce_ms, self.read())
        self.meter = BounceMeter()
        self.in_doubt = False

    def _on_edge(self, seconds: float, level: int) -> None:
        # One thread calls this for every pin, and an exception would end it for good. So it does nothing else.
        self._edges.put(Edge(self._pin, seconds * 1000, level == self._closed_level))


class Switches(dict[int, Switch]):
    """Every watched switch, by its pin."""

    def __init__(self, board: Board, boxes: list[Box]) -> None:
        self._edges: SimpleQueue[Edge] = SimpleQueue()
        self._due: dict[int, float] = {}  # when to read a pin again, by time.monotonic()
        super().__init__({pin: Switch(board, pin, box, self._edges) for box in boxes for pin in box.pins})

    def changes(self) -> Iterator[tuple[int, bool | None]]:
        """Block, and yield (pin, pressed) for ever. None instead says that the pin has come to rest."""
        while True:
            wait = max(min(self._due.values()) - time.monotonic(), 0) if self._due else None
            try:
                edge = self._edges.get(timeout=wait)
            except Empty:
                yield from self._settle(min(self._due, key=self._due.__getitem__))
            else:
                yield from self._take(edge)

    def _take(self, edge: Edge) -> Iterator[tuple[int, bool]]:
        switch = self[edge.pin]
        for pressed in switch.debouncer.edge(edge.at_ms, edge.closed):
            yield edge.pin, pressed
        switch.meter.edge(edge.at_ms, edge.closed)
        switch.in_doubt = False
        self._due[edge.pin] = time.monotonic() + switch.debouncer.settle_ms / 1000

    def _settle(self, pin: int) -> Iterator[tuple[int, bool | None]]:
        switch = self[pin]
        closed = switch.read()
        if closed != switch.debouncer.closed and not switch.in_doubt:
            # An edge is still on its way, or was lost. Acting ahead of one would make two presses out of one.
            switch.in_doubt = True
            self._due[pin] = time.monotonic() + LATE_EDGE_SECONDS
            return
        del self._due[pin]
        for pressed in switch.debouncer.settle(closed):
            yield pin, pressed
        yield pin, None
