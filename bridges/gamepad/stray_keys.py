"""A keyboard that plays also types into the terminal. Those keys must not show, or reach the shell."""

import contextlib
import sys
from collections.abc import Iterator

from pentapad.terminal_modes import STDIN, remember_terminal, terminal_is_ours


@contextlib.contextmanager
def stray_keys_discarded() -> Iterator[None]:
    """Hide what is typed, and throw it away at the end. Ctrl-C still works."""
    if sys.platform != "linux" or not terminal_is_ours():  # only Linux reads keyboards
        yield
        return
    import tty

    restore = remember_terminal()
    try:
        tty.setcbreak(STDIN)
        yield
    finally:
        restore()
