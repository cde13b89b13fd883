"""Pings. A silent pad stops long before it loses its seat."""

from typing import Protocol

from ..rooms.clock import Clock, Timer
from .wire import Listener

# Silence is counted in sweeps, not by the clock, so that a server that was itself held up blames nobody.
SWEEP_MS = 250
PING_PAD_EVERY = 3
PING_OTHERS_EVERY = 8
SUSPEND_AFTER = 9
DROP_AFTER = 56  # 14 s: a 10 s hiccup that begins just before a ping still fits


class Pingable(Protocol):
    quiet_sweeps: int  # it sets this to 0 whenever it hears anything

    @property
    def pad(self) -> Listener | None: ...
    def ping(self) -> None: ...
    def is_overflowing(self) -> bool: ...
    def end(self) -> None: ...


class Heartbeat:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.links: dict[Pingable, int] = {}  # each with the sweeps it has seen
        self._timer: Timer | None = None

    def add(self, link: Pingable) -> None:
        self.links[link] = 0
        self._timer = self._timer or self.clock.after(SWEEP_MS, self._sweep)

    def _sweep(self) -> None:
        self._timer = self.clock.after(SWEEP_MS, self._sweep) if self.links else None
        for link in self.links:
            self.links[link] += 1
            link.quiet_sweeps += 1
            if link.quiet_sweeps >= DROP_AFTER or link.is_overflowing():
                link.end()
            elif self.links[link] % (PING_PAD_EVERY if link.pad else PING_OTHERS_EVERY) == 0:
                link.ping()
            if link.pad and link.quiet_sweeps == SUSPEND_AFTER:
                link.pad.suspend()
