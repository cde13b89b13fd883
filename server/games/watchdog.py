"""Breaks into a game that has stopped returning, which would otherwise freeze every room in silence."""

import ctypes
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from .faults import FOLDER_GAMES, OUR_GAMES, Stuck, module_of

LOOK_EVERY_SECONDS = 1.0
STUCK_AFTER_LOOKS = 5  # counted, not timed, so that a computer that slept blames nobody
DEBUGGERS = ("pdb", "pydevd")  # an author at a breakpoint is not stuck

game_packages = {FOLDER_GAMES, OUR_GAMES}  # and those of installed games, as they are loaded


@contextmanager
def watchdog() -> Iterator[None]:
    """Watches the calling thread from another one, so it costs a press nothing."""
    done = threading.Event()
    threading.Thread(target=_watch, args=(threading.get_ident(), done), name="watchdog", daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _watch(thread: int, done: threading.Event) -> None:
    call, looks = None, 0
    while not done.wait(LOOK_EVERY_SECONDS):
        before, call = call, _call_into_a_game(thread)
        looks = looks + 1 if call and call is before else 0
        if looks >= STUCK_AFTER_LOOKS and not _is_being_debugged(thread):
            looks = 0
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Stuck))


def _stack(thread: int) -> list[FrameType]:
    """Outermost first."""
    innermost = sys._current_frames().get(thread)
    return [frame for frame, _ in traceback.walk_stack(innermost)][::-1] if innermost else []


def _call_into_a_game(thread: int) -> FrameType | None:
    prefixes = tuple(f"{package}." for package in game_packages.copy())
    return next((frame for frame in _stack(thread) if f"{module_of(frame)}.".startswith(prefixes)), None)


def _is_being_debugged(thread: int) -> bool:
    return any(name in module_of(frame) for frame in _stack(thread) for name in DEBUGGERS)
