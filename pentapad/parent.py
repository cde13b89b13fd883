"""A command that `pentapad play` started ends when `play` does, even if that is killed and can tell nobody."""

import os
import signal
import sys
import threading
import time

PARENT_PID = "PENTAPAD_PARENT_PID"
_GRACE_SECONDS = 0.7


def end_with_parent() -> None:
    """Stop this process, as SIGTERM would, once the parent named in the environment has gone. Returns at once."""
    pid = os.environ.get(PARENT_PID, "")
    if pid.isdecimal():
        threading.Thread(target=_follow, args=(int(pid),), name="parent", daemon=True).start()


def _follow(pid: int) -> None:
    _wait_for_end(pid)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(_GRACE_SECONDS)
    os._exit(1)  # stuck in a driver, and nobody is left to kill us


def _wait_for_end(pid: int) -> None:
    if sys.platform == "win32":
        # There the parent's id stays the same after its death, and a venv's launcher stands in between.
        import _winapi
        import contextlib

        with contextlib.suppress(OSError):  # it has gone already
            _winapi.WaitForSingleObject(_winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid), _winapi.INFINITE)
    else:
        while os.getppid() == pid:
            time.sleep(0.2)
