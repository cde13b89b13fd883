"""Single keys from the terminal, with no Enter and no echo. The terminal is left as it was found."""

import contextlib
import os
import sys
import time
from collections.abc import Callable
from typing import Self

if sys.platform == "win32":
    import msvcrt

    class Keyboard:
        def __enter__(self) -> Self:
            self.is_there = sys.stdin is not None and sys.stdin.isatty()
            return self

        def __exit__(self, *exception: object) -> None:
            pass

        def wait(self, seconds: float) -> str:
            time.sleep(seconds)
            keys = ""
            while self.is_there and msvcrt.kbhit():
                keys += msvcrt.getwch()
            return keys.lower() if len(keys) == 1 else ""

else:
    import select
    import termios
    import tty

    from pentapad.terminal_modes import STDIN, remember_terminal, terminal_is_ours

    class Keyboard:
        def __enter__(self) -> Self:
            self._restore: Callable[[], None] | None = None
            self.is_there = terminal_is_ours()
            return self

        def __exit__(self, *exception: object) -> None:
            if self._restore:
                self._restore()

        def wait(self, seconds: float) -> str:
            """The key pressed within that time, in lower case, or nothing. A paste or an arrow key is nothing."""
            # Looked at every time, since Ctrl-Z, bg and fg take the terminal away and give it back changed.
            self.is_there = terminal_is_ours()
            with contextlib.suppress(OSError, termios.error):
                if self.is_there:
                    self._take_keys_one_by_one()
                    if not select.select([STDIN], [], [], seconds)[0] or not terminal_is_ours():
                        return ""
                    if keys := os.read(STDIN, 1024).strip():
                        return keys.decode(errors="replace").lower() if len(keys) == 1 else ""
            time.sleep(seconds)
            return ""

        def _take_keys_one_by_one(self) -> None:
            # Not remembered sooner: while we are in the background, the modes are those of the shell's prompt.
            self._restore = self._restore or remember_terminal()
            if termios.tcgetattr(STDIN)[tty.LFLAG] & termios.ICANON:
                tty.setcbreak(STDIN)
