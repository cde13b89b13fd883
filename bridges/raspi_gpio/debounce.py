"""One switch's edges in, clean presses and releases out. Times are the kernel's stamps, in milliseconds."""

import math


class Debouncer:
    """Reports the first edge at once, then ignores edges until the contact has been still for `settle_ms`.

    It goes by when an edge happened, not when it was handed over, so a busy Pi neither loses a tap nor doubles one.
    Both methods return the changes to report, in order: True for a press and False for a release.
    """

    def __init__(self, settle_ms: float, closed: bool = False) -> None:
        self.settle_ms = settle_ms
        self.pressed = closed
        self.closed = closed  # as of the last edge, bounce and all
        self._last_edge = -math.inf
        self._bouncing = False

    def edge(self, at: float, closed: bool) -> list[bool]:
        changes = []
        if at - self._last_edge >= self.settle_ms:
            changes += self.settle(self.closed)
            self._bouncing = False
        self._last_edge, self.closed = at, closed
        if not self._bouncing and closed != self.pressed:
            changes += self.settle(closed)
            self._bouncing = True
        return changes

    def settle(self, closed: bool) -> list[bool]:
        """Call this `settle_ms` after the last edge, with the level read afresh, or a very short tap would stick."""
        changes = [closed] if closed != self.pressed else []
        self.pressed = self.closed = closed
        return changes
