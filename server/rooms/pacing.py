"""How soon one state may follow another. Presses are shown at once until that would cost too much."""

from dataclasses import dataclass

STEADY_MS = 24  # the room beats every 16 ms, so with no presses every second beat publishes
SHORTEST_GAP_MS = 1.0  # so that `tick`, which counts milliseconds and never repeats, keeps to the clock
LONGEST_GAP_MS = 30.0  # which keeps the protocol's 30 states a second
LONGEST_WAIT_MS = 40.0

# The gap grows with a state's size, so that states take about 1 MB a second for each screen...
FREE_BYTES = 700
BYTES_PER_MS = 1000
LONGEST_GAP_FOR_SIZE_MS = 14.0  # ...but the largest still come more often than a display's frames.
SCREENS_PER_MS = 10  # each screen costs a write, and writing may take only a part of the processor's time

BURST_MS = 3.0  # in a small game, presses this close together all go at once
CROWD_GAP_MS = 16.0  # from this gap on, a state goes early only if several presses are waiting for it
PRESSES_FOR_WHOLE_GAP = 3  # with this many it goes a whole gap early


def least_gap(state_bytes: int, screens: int) -> float:
    """The least average time between states."""
    for_size = min(LONGEST_GAP_FOR_SIZE_MS, (state_bytes - FREE_BYTES) / BYTES_PER_MS)
    return min(LONGEST_GAP_MS, max(SHORTEST_GAP_MS, for_size + screens / SCREENS_PER_MS))


@dataclass
class Pace:
    """Keeps states a gap apart on average. One may go early, and the next then waits that much longer."""

    presses_waiting: int = 0
    _gap: float = SHORTEST_GAP_MS
    _published_at: float = float("-inf")
    _next_due_at: float = float("-inf")
    _rested_at: float = float("-inf")

    def wait(self, now: float) -> float:
        """How long until the next state may go; 0 is now."""
        due = min(self._next_due_at - self._head_start(), self._published_at + LONGEST_WAIT_MS)
        return max(0.0, due - now, self._rested_at - now)

    def steady_is_due(self, now: float) -> bool:
        return now - self._published_at >= STEADY_MS and not self.wait(now)

    def record(self, started: float, ended: float, state_bytes: int, screens: int) -> None:
        self.presses_waiting, self._gap, self._published_at = 0, least_gap(state_bytes, screens), started
        self._next_due_at = max(self._next_due_at, started) + self._gap
        self._rested_at = ended + (ended - started)  # a slow computer keeps half its time for everything else

    def _head_start(self) -> float:
        if self._gap < CROWD_GAP_MS:
            return max(0.0, BURST_MS - self._gap)
        further_presses = min(max(1, self.presses_waiting), PRESSES_FOR_WHOLE_GAP) - 1
        return self._gap * further_presses / (PRESSES_FOR_WHOLE_GAP - 1)
