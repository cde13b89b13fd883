"""How soon one state may follow another. Presses are shown at once until that would cost too much."""

from dataclasses import dataclass

STEADY_MS = 24  # the room beats every 16 ms, so with no presses every second beat publishes
SHORTEST_GAP_MS = 1.0  # so that `tick`, which counts milliseconds and never repeats, keeps to the clock
LONGEST_GAP_MS = 30.0
LONGEST_WAIT_MS = 40.0
BURST_MS = 3.0
CROWD_GAP_MS = 16.0


def least_gap(state_bytes: int, screens: int) -> float:
    """The least average time between states: a large one fills the network, and each screen costs a write."""
    for_size = min(14.0, (state_bytes - 700) / 1000)
    return min(LONGEST_GAP_MS, max(SHORTEST_GAP_MS, for_size + screens / 10))


@dataclass
class Pace:
    """Each state must be paid for with a gap. One may go early on credit, and the next then waits longer."""

    presses_waiting: int = 0
    _gap: float = SHORTEST_GAP_MS
    _published_at: float = float("-inf")
    _paid_at: float = float("-inf")
    _rested_at: float = float("-inf")

    def wait(self, now: float) -> float:
        """How long until the next state may go; 0 is now."""
        due = min(self._paid_at - self._credit(), self._published_at + LONGEST_WAIT_MS)
        return max(0.0, due - now, self._rested_at - now)

    def steady_is_due(self, now: float) -> bool:
        return now - self._published_at >= STEADY_MS and not self.wait(now)

    def record(self, started: float, ended: float, state_bytes: int, screens: int) -> None:
        self.presses_waiting, self._gap, self._published_at = 0, least_gap(state_bytes, screens), started
        self._paid_at = max(self._paid_at, started) + self._gap
        self._rested_at = ended + (ended - started)  # a slow computer keeps half its time for everything else

    def _credit(self) -> float:
        if self._gap < CROWD_GAP_MS:
            return max(0.0, BURST_MS - self._gap)  # in a small game, presses that nearly coincide all go at once
        # States are scarce, so spend one where it shows the most presses: up to a whole gap early for three.
        return self._gap / 2 * min(2, max(0, self.presses_waiting - 1))
