"""The private rooms' shared budget of processor time, so that nothing they do can slow the main room.

Their timers run at once while the budget lasts. Beyond it they queue, and the room that has used least goes first.
"""

import heapq
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from .clock import Clock, Timer

LONGEST_TURN_MS = 3.0  # then the main room and the sockets have theirs
REST_MS = 1.0  # which earns a whole turn again
STARVED_AFTER_MS = 30.0
MOST_SAVED_MS = 20.0  # how far a modest room may be ahead of the greedy ones in the queue
LONGEST_CATCH_UP_MS = 200  # a room that has waited longer runs slow, since to catch up would be one long turn


@dataclass
class _Job:
    action: Callable[[], object] | None
    timer: Timer | None = None

    def cancel(self) -> None:
        self.action = None
        if self.timer:
            self.timer.cancel()


class RationedClock:
    """One private room's clock."""

    def __init__(self, clock: Clock, submit: Callable[["RationedClock", _Job], None]) -> None:
        self._clock, self._submit = clock, submit
        self.used_ms = 0.0
        self.waiting_since: list[float] = []

    def now(self) -> float:
        return self._clock.now()

    def epoch_seconds(self) -> float:
        return self._clock.epoch_seconds()

    def after(self, ms: float, action: Callable[[], object]) -> Timer:
        job = _Job(action)
        job.timer = self._clock.after(ms, lambda: self._submit(self, job))
        return job

    def is_starved(self) -> bool:
        return bool(self.waiting_since) and self.now() - self.waiting_since[0] > STARVED_AFTER_MS


class Ration:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._credit_ms, self._resting_since = LONGEST_TURN_MS, clock.now()
        self._queue: list[tuple[float, int, RationedClock, _Job]] = []
        self._order = count()
        self._most_used_ms = 0.0  # by any room at the start of a turn
        self._timer: Timer | None = None

    def new_clock(self) -> RationedClock:
        return RationedClock(self._clock, self._submit)

    def _submit(self, room: RationedClock, job: _Job) -> None:
        room.used_ms = max(room.used_ms, self._most_used_ms - MOST_SAVED_MS)
        room.waiting_since.append(self._clock.now())
        heapq.heappush(self._queue, (room.used_ms, next(self._order), room, job))
        if not self._timer:
            self._take_turn()

    def _take_turn(self) -> None:
        now, self._timer = self._clock.now(), None
        earned = (now - self._resting_since) * LONGEST_TURN_MS / REST_MS
        self._credit_ms = min(LONGEST_TURN_MS, self._credit_ms + earned)
        try:
            while self._queue and self._credit_ms > 0:
                used_ms, _, room, job = heapq.heappop(self._queue)
                self._most_used_ms = max(self._most_used_ms, used_ms)
                room.waiting_since.pop(0)
                if job.action:
                    job.action()
                spent, now = self._clock.now() - now, self._clock.now()
                room.used_ms += spent
                self._credit_ms -= spent
        finally:
            self._resting_since = self._clock.now()
            if self._queue:
                self._timer = self._clock.after(REST_MS, self._take_turn)
