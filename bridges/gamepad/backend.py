"""What a back end must offer, and which one this system uses."""

import sys
import threading
from typing import Protocol

from .pad import Listener, Pad


class Backend(Protocol):
    def watch(self, listener: Listener, stop: threading.Event) -> None:
        """Tell the listener all that happens, until `stop` is set or Ctrl-C. Call it on the main thread."""

    def survey(self) -> list[Pad]:
        """The pads and keyboards that are there now."""

    def try_out(self, pad: Pad) -> None:
        """Raise Problem if it could not be read, or could not rumble although it has motors."""


def system_backend() -> Backend:
    if sys.platform == "linux":
        from . import linux

        return linux
    else:  # noqa: RET505 (mypy skips another platform's code only in an `else`)
        from . import sdl

        return sdl
