"""The daemon loop's time, in milliseconds. A test supplies a clock of its own."""

import asyncio
import time
from collections.abc import Callable


class Clock:
    def now(self) -> float:
        return time.monotonic() * 1000

    def after(self, ms: float, action: Callable[[], object]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(ms / 1000, action)
