"""Leaving the terminal as it was found, after single keys have been read from it."""

import contextlib
import os
import sys
from collections.abc import Callable

STDIN = 0


def terminal_is_ours() -> bool:
    """A job in the background would be stopped for touching the terminal. Windows has no modes for us to touch."""
    if sys.platform == "win32":
        return False
    try:
        return os.tcgetpgrp(STDIN) == os.getpgrp()
    except OSError:  # not a terminal, or one that has no job control over us
        return os.isatty(STDIN)


def remember_terminal() -> Callable[[], None]:
    """Returns a function that brings back the terminal's present modes, such as its echo.

    That drops unread keys too: an arcade encoder is a keyboard, and its Up and Enter would run old shell commands.
    """
    if sys.platform == "win32" or not os.isatty(STDIN):
        return lambda: None

    import termios

    modes = termios.tcgetattr(STDIN)

    def restore() -> None:
        if terminal_is_ours():
            with contextlib.suppress(termios.error):  # the window has been closed
                termios.tcsetattr(STDIN, termios.TCSANOW, modes)
                termios.tcflush(STDIN, termios.TCIFLUSH)

    return restore
