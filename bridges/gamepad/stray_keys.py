"""A keyboard that plays also types into the terminal. Left there, its Up and Enter would run old shell commands."""

import contextlib
import os
import sys
from collections.abc import Iterator


@contextlib.contextmanager
def stray_keys_discarded() -> Iterator[None]:
    """Hide what is typed, and throw it away at the end. Ctrl-C still works."""
    if sys.platform != "linux" or not _terminal_is_ours():  # only Linux reads keyboards
        yield
        return
    import termios
    import tty

    before = termios.tcgetattr(0)
    try:
        tty.setcbreak(0)
        yield
    finally:
        with contextlib.suppress(termios.error):  # the terminal may have been closed
            termios.tcsetattr(0, termios.TCSAFLUSH, before)


def _terminal_is_ours() -> bool:
    """A job in the background would be stopped for touching the terminal."""
    try:
        return sys.platform == "linux" and os.tcgetpgrp(0) == os.getpgrp()
    except OSError:
        return False
