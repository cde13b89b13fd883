"""Breaks into a game that has stopped returning, which would otherwise freeze every room in silence."""

import ctypes
import logging
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from .faults import FOLDER_GAMES, OUR_GAMES, Stuck, module_of, name_place, place_of

LOOK_EVERY_SECONDS = 1.0
STUCK_AFTER_LOOKS = 5  # counted, not timed, so that a computer that slept blames nobody
DEBUGGERS = ("pdb", "pydevd")  # an author at a breakpoint is not stuck

game_packages = {FOLDER_GAMES, OUR_GAMES}  # and those of installed games, as they are loaded

log = logging.getLogger(__name__)

# signal.signal() works only in the main thread, which is the one that is stuck.
_swap_handler = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)(("PyOS_setsig", ctypes.pythonapi))


@contextmanager
def watchdog(breaks_in: bool = True) -> Iterator[None]:
    """Watches the calling thread from another one, so it costs a press nothing."""
    dog = _Watchdog(threading.get_ident(), breaks_in)
    dog.start()
    try:
        yield
    finally:
        dog.done.set()
        dog.join()


class _Watchdog(threading.Thread):
    def __init__(self, thread: int, breaks_in: bool) -> None:
        super().__init__(name="watchdog", daemon=True)
        self.done = threading.Event()
        self._thread, self._breaks_in = thread, breaks_in
        self._callers = set(_stack(thread))  # a game's own test may be among them

    def run(self) -> None:
        while call := self._next_stuck_call():
            if self._breaks_in:
                stuck = type(Stuck.__name__, (Stuck,), {"place": place_of(call[-1])})  # only a class can be sent
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self._thread), ctypes.py_object(stuck))
            if self._goes_on(call[0]):
                self._leave_it_to_the_user(call)

    def _next_stuck_call(self) -> list[FrameType]:
        """The game's frames that were there at every look, so the last of them has the loop. Empty once done."""
        lasting: list[FrameType] = []
        looks = 0
        while looks < STUCK_AFTER_LOOKS:
            if self.done.wait(LOOK_EVERY_SECONDS):
                return []
            frames = self._game_frames()
            lasting = [frame for frame in frames if frame in lasting]
            lasting, looks = (lasting, looks + 1) if lasting else (frames, 0)
        return lasting

    def _goes_on(self, call: FrameType) -> bool:
        return not self.done.wait(LOOK_EVERY_SECONDS) and call in _stack(self._thread)

    def _leave_it_to_the_user(self, call: list[FrameType]) -> None:
        """Nothing breaks into a wait, or past a bare `except`. A polite stop could never run, so Ctrl-C kills."""
        handlers = {number: _swap_handler(number, signal.SIG_DFL) for number in (signal.SIGINT, signal.SIGTERM)}
        place = name_place(*place_of(call[-1]))
        log.error("A game has not returned from %s. Look for a loop that never ends, or a wait. Ctrl-C stops.", place)
        while self._goes_on(call[0]):
            pass
        for number, handler in handlers.items():
            _swap_handler(number, handler)

    def _game_frames(self) -> list[FrameType]:
        """Outermost first. There are none while a game has a good reason to be slow."""
        stack = [frame for frame in _stack(self._thread) if frame not in self._callers]
        prefixes = tuple(f"{package}." for package in game_packages.copy())
        frames = [frame for frame in stack if f"{module_of(frame)}.".startswith(prefixes)]
        called = [module_of(frame) for frame in stack[stack.index(frames[-1]) :]] if frames else []
        is_importing = any(module.startswith("importlib") for module in called)  # a large library, on a small Pi
        return [] if is_importing or any(name in module for module in called for name in DEBUGGERS) else frames


def _stack(thread: int) -> list[FrameType]:
    """Outermost first."""
    innermost = sys._current_frames().get(thread)
    return [frame for frame, _ in traceback.walk_stack(innermost)][::-1] if innermost else []
