"""Single keys from the terminal, with no Enter and no echo. The terminal is left as it was found."""

import contextlib
import os
import sys
import time
from typing import Any, Self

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

    _STDIN = 0

    class Keyboard:
        def __enter__(self) -> Self:
            self._as_found: list[Any] | None = None
            self.is_there = _is_ours()
            return self

        def __exit__(self, *exception: object) -> None:
            if self._as_found and _is_ours():
                with contextlib.suppress(termios.error):  # the window has been closed
                    termios.tcsetattr(_STDIN, termios.TCSANOW, self._as_found)

        def wait(self, seconds: float) -> str:
            """The key pressed within that time, in lower case, or nothing. A paste or an arrow key is nothing."""
            # Looked at every time, since Ctrl-Z, bg and fg take the terminal away and give it back changed.
            self.is_there = _is_ours()
            with contextlib.suppress(OSError, termios.error):
                if self.is_there:
                    self._take_keys_one_by_one()
                    if not select.select([_STDIN], [], [], seconds)[0] or not _is_ours():
                        return ""
                    if keys := os.read(_STDIN, 1024).strip():
                        return keys.decode(errors="replace").lower() if len(keys) == 1 else ""
            time.sleep(seconds)
            return ""

        def _take_keys_one_by_one(self) -> None:
            modes = termios.tcgetattr(_STDIN)
            self._as_found = self._as_found or modes
            if modes[tty.LFLAG] & termios.ICANON:
                tty.setcbreak(_STDIN)

    def _is_ours() -> bool:
        """A job in the background would be stopped for touching the terminal."""
        try:
            return os.tcgetpgrp(_STDIN) == os.getpgrp()
        except OSError:  # not a terminal, or one that has no job control over us
            return os.isatty(_STDIN)
