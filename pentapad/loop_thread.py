"""Runs asyncio out of the way, for programs that use none themselves."""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Coroutine

STOP_SECONDS = 0.6


class LoopThread:
    """Runs one coroutine on a thread of its own, until it ends or is closed."""

    def __init__(self, main: Callable[[], Coroutine[object, object, object]]) -> None:
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(main())
        self._thread = threading.Thread(target=self._run, name="pentapad", daemon=True)
        self._thread.start()

    def call(self, function: Callable[..., object], *arguments: object) -> None:
        """Call it on that thread, in order, without waiting. Once the coroutine has ended this does nothing."""
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(function, *arguments)

    def close(self) -> None:
        self.call(self._task.cancel)
        self._thread.join(STOP_SECONDS)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner, contextlib.suppress(asyncio.CancelledError):
            runner.get_loop().run_until_complete(self._task)
