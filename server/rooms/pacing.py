"""How soon one state may follow another. Presses are shown at once until that would cost too much."""

from dataclasses import dataclass

STEADY_MS = 24  # the room beats every 16 ms, so with no presses every second beat publishes
LONGEST_GAP_MS = 24.0
CREDIT_MS = 2.0  # lets two presses that nearly coincide both go out at once


def least_gap(state_bytes: int, screens: int) -> float:
    """Milliseconds of rest after a state: a large one fills the network, and each screen costs a write."""
    for_size = min(14.0, max(0, state_bytes - 1000) / 700)
    return min(LONGEST_GAP_MS, max(1.0, for_size + screens / 12))


@dataclass
class Pace:
    published_at: float = float("-inf")
    rested_at: float = float("-inf")

    def wait(self, now: float) -> float:
        """How long until the next state may go; 0 is now."""
        return max(0.0, self.rested_at - CREDIT_MS - now)

    def steady_is_due(self, now: float) -> bool:
        return now - self.published_at >= STEADY_MS and not self.wait(now)

    def record(self, started: float, ended: float, state_bytes: int, screens: int) -> None:
        # Rest counts from the end, so a slow computer publishes less often by itself.
        self.published_at = started
        self.rested_at = max(self.rested_at, ended) + least_gap(state_bytes, screens)
