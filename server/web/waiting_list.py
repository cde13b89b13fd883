"""Pads that wait for a seat. They try one at a time, so that a crowd at a full room's door costs no more than one."""

from collections.abc import Callable

from ..rooms.clock import Clock, Timer

TRY_EVERY_MS = 250

Attempt = Callable[[], bool]  # returns whether it got a seat


class WaitingList:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._waiting: dict[Attempt, None] = {}  # an ordered set
        self._timer: Timer | None = None

    def add(self, attempt: Attempt, within_ms: float = TRY_EVERY_MS) -> None:
        """The time counts only if nobody else is waiting."""
        self._waiting[attempt] = None
        self._timer = self._timer or self._clock.after(within_ms, self._try_next)

    def __contains__(self, attempt: Attempt) -> bool:
        return attempt in self._waiting

    def discard(self, attempt: Attempt) -> None:
        self._waiting.pop(attempt, None)

    def _try_next(self) -> None:
        attempt, is_seated = next(iter(self._waiting), None), False
        if attempt:
            del self._waiting[attempt]  # if it is refused again, it adds itself at the back
            is_seated = attempt()
        self._timer = self._clock.after(0 if is_seated else TRY_EVERY_MS, self._try_next) if self._waiting else None
