"""Runs asyncio out of the way, for programs that use none themselves."""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

STOP_SECONDS = 0.5


class _DaemonThreads(ThreadPoolExecutor):
    """Python waits for an ordinary pool before it exits, and looking up a name can hang for half a minute."""

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        outcome: Future[Any] = Future()
        outcome.set_running_or_notify_cancel()

        def work() -> None:
            try:
                outcome.set_result(function(*arguments, **options))
            except Exception as error:
                outcome.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        return outcome


class LoopThread:
    """Runs one coroutine on a thread of its own, until it ends or is closed."""

    def __init__(self, main: Callable[[], Coroutine[object, object, object]]) -> None:
        self._loop = asyncio.new_event_loop()
        self._loop.set_default_executor(_DaemonThreads())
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
