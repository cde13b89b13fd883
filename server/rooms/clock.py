"""A room's only source of time, so that tests can supply their own."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Milliseconds since the server started."""

    def epoch_seconds(self) -> float:
        """The calendar's time, for what outlasts the process. It may jump."""

    def after(self, ms: float, action: Callable[[], object]) -> Timer: ...


class LoopClock:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        # Not the loop's own clock: uvloop's counts whole milliseconds, and Windows' sixteen at a time.
        self._started = time.perf_counter()

    def now(self) -> float:
        return (time.perf_counter() - self._started) * 1000

    def epoch_seconds(self) -> float:
        return time.time()

    def after(self, ms: float, action: Callable[[], object]) -> Timer:
        return self._loop.call_later(ms / 1000, action)
