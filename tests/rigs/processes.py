"""Real commands in real processes, for tests of how they start and end. Linux only: it reads /proc."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

from .waiting import wait_for

PENTAPAD = [sys.executable, "-P", "-m", "pentapad"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def fetch(url):
    """The body, or None if there is no such page or nobody there."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with contextlib.suppress(OSError), direct.open(url, timeout=30) as response:
        return response.read()
    return None


def _read(pid, name):
    try:
        return Path(f"/proc/{pid}/{name}").read_bytes().decode(errors="replace")
    except OSError:
        return ""


def _state_and_parent(pid):
    return _read(pid, "stat").rpartition(")")[2].split()[:2] or ["Z", "0"]


def is_alive(pid):
    return _state_and_parent(pid)[0] != "Z"


def descendants(pid):
    """The arguments of each living process below this one, by its id."""
    parents = {int(path.name): int(_state_and_parent(path.name)[1]) for path in Path("/proc").glob("[0-9]*")}
    family = [pid]
    for member in family:
        family += [child for child, parent in parents.items() if parent == member]
    return {child: _read(child, "cmdline").split("\0")[:-1] for child in family[1:] if is_alive(child)}


class Running:
    """A command in a process group of its own, as a shell starts one. Leaving the block kills what is left of it."""

    def __init__(self, *command, env=None, **options):
        self._log = tempfile.NamedTemporaryFile(prefix="pentapad-log-", mode="ab")  # noqa: SIM115
        self.process = subprocess.Popen(
            [str(word) for word in command],
            env={name: value for name, value in (os.environ | (env or {})).items() if value is not None},
            start_new_session=True,
            # A test run in the background would otherwise hand down its deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            **{"stdin": subprocess.DEVNULL, "stdout": self._log, "stderr": self._log, **options},
        )
        self.pid = self.process.pid

    @property
    def log(self):
        return Path(self._log.name).read_text("utf-8", "replace")

    def wait_until(self, condition, timeout=90):
        def check():
            ended = self.process.poll() is not None
            result = condition()
            assert result or not ended, f"it ended with status {self.process.returncode}:\n{self.log}"
            return result

        return wait_for(check, timeout, lambda: self.log)

    def ctrl_c(self):
        os.killpg(self.pid, signal.SIGINT)

    def close(self):
        if self.process.poll() is None:
            for pid in [self.pid, *descendants(self.pid)]:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
        self.process.wait()
        self._log.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
