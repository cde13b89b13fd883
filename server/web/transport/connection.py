"""What all connections have in common, whatever carries them: pings, the flood limit and overflow."""

from abc import ABC, abstractmethod
from collections import Counter, deque
from typing import NamedTuple, Protocol

from pentapad.buttons import Buttons
from pentapad.errors import Refused
from pentapad.rate_limit import RateLimit

from ...rooms.clock import Clock, Timer
from . import limits
from .frames import Frame

# Silence is counted in sweeps, not by the clock, so that a server that was itself held up blames nobody.
SWEEP_MS = 250
SUSPEND_AFTER = 9  # a silent pad stops long before it loses its seat
NORMAL_CLOSE, POLICY_VIOLATION = 1000, 1008  # RFC 6455, 7.4.1


class Pings(NamedTuple):
    """In sweeps."""

    every: int
    drop_after: int  # of silence
    must_be_answered: bool = False  # each before the next; otherwise any message shows that the client is there


PAD_PINGS = Pings(every=3, drop_after=56)  # 14 s: a 10 s hiccup that begins just before a ping still fits
SCREEN_PINGS = Pings(every=8, drop_after=56)
RARE_PINGS = Pings(every=120, drop_after=241, must_be_answered=True)  # for those that hold no buttons down


class Listener(Protocol):
    """The controller on a connection."""

    def press(self, buttons: Buttons) -> None: ...
    def complain(self, reason: str) -> None: ...
    def suspend(self) -> None: ...
    def heard(self) -> None: ...


class Connection(ABC):
    def __init__(self, clock: Clock, address: str, pings: Pings) -> None:
        self.clock, self.address, self._usual_pings = clock, address, pings
        self.pad: Listener | None = None
        self.round_trip_ms: float | None = None
        self.quiet_sweeps = 0
        self._sweeps = 0
        self.unanswered_pings: deque[float] = deque(maxlen=8)
        self._messages = RateLimit(limits.MAX_MESSAGES_PER_SECOND, burst=2 * limits.MAX_MESSAGES_PER_SECOND)

    @abstractmethod
    def write(self, frames: list[Frame]) -> None:
        """It never waits: a client that does not read is cut off instead."""

    @abstractmethod
    def unsent_bytes(self) -> int: ...

    @abstractmethod
    def send_ping(self) -> None: ...

    @abstractmethod
    def end(self, reason: str = "", code: int = NORMAL_CLOSE) -> None:
        """Close, after what has been written. Not every transport can give the reason."""

    def cut_off(self) -> None:
        """Close a connection that can no longer be told anything."""
        self.end()

    def complain(self, reason: str) -> None:
        if self.pad:
            self.pad.complain(reason)

    def accept_message(self) -> bool:
        """Call it for each message. Past the limit the client is told why and closed, which releases its buttons."""
        self.quiet_sweeps = 0
        if self._messages.allow(self.clock.now()):
            return True
        self.complain(limits.TOO_FAST)
        self.end(limits.TOO_FAST, POLICY_VIOLATION)
        return False

    def accept_pong(self, answers_all: bool = False) -> None:
        if self.unanswered_pings:
            self.round_trip_ms = self.clock.now() - self.unanswered_pings.popleft()
        if answers_all:
            self.unanswered_pings.clear()

    def is_overflowing(self) -> bool:
        return self.unsent_bytes() > limits.MAX_UNSENT_BYTES

    def sweep(self) -> None:
        pings = PAD_PINGS if self.pad else self._usual_pings
        self._sweeps += 1
        self.quiet_sweeps += 1
        is_ping_due = self._sweeps % pings.every == 0
        is_late = is_ping_due and pings.must_be_answered and bool(self.unanswered_pings)
        if is_late or self.quiet_sweeps >= pings.drop_after or self.is_overflowing():
            self.cut_off()
        elif is_ping_due:
            self.unanswered_pings.append(self.clock.now())
            self.send_ping()
        if self.pad and self.quiet_sweeps == SUSPEND_AFTER:
            self.pad.suspend()


class Connections:
    """All that are open. One timer sweeps them, and there is none while there are none."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._open: dict[Connection, None] = {}  # an ordered set
        self._by_address: Counter[str] = Counter()
        self._timer: Timer | None = None

    def add(self, connection: Connection) -> None:
        is_full = len(self._open) >= limits.MAX_CONNECTIONS
        if is_full or self._by_address[connection.address] >= limits.MAX_CONNECTIONS_PER_ADDRESS:
            raise Refused("too_many_connections", "This server has too many connections. Try again in a minute.")
        self._open[connection] = None
        self._by_address[connection.address] += 1
        self._timer = self._timer or self._clock.after(SWEEP_MS, self._sweep)

    def remove(self, connection: Connection) -> None:
        del self._open[connection]
        self._by_address[connection.address] -= 1
        if not self._by_address[connection.address]:
            del self._by_address[connection.address]

    def _sweep(self) -> None:
        self._timer = self._clock.after(SWEEP_MS, self._sweep) if self._open else None
        for connection in self._open:
            connection.sweep()
