"""Things that happen later, each at its exact millisecond however time is sliced."""

import heapq
from collections.abc import Callable, Hashable
from itertools import count


class Timers:
    def __init__(self) -> None:
        self.now = 0
        self._queue: list[tuple[int, int, Hashable]] = []
        self._tickets = count()  # timers due at the same moment run in the order in which they were set
        self._live: dict[Hashable, tuple[int, Callable[[], None]]] = {}

    def set(self, key: Hashable, at: int, action: Callable[[], None]) -> None:
        """Replaces any timer with the same key."""
        ticket = next(self._tickets)
        self._live[key] = (ticket, action)
        heapq.heappush(self._queue, (at, ticket, key))

    def cancel(self, key: Hashable) -> None:
        self._live.pop(key, None)

    def advance(self, ms: int) -> None:
        end = self.now + ms
        while self._queue and self._queue[0][0] <= end:
            at, ticket, key = heapq.heappop(self._queue)
            if key in self._live and self._live[key][0] == ticket:
                self.now = max(self.now, at)
                _, action = self._live.pop(key)
                action()
        self.now = end
