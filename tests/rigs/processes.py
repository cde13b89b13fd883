"""Real commands in real processes, and what they hold. Linux only: it reads /proc."""

import contextlib
import os
import shlex
import signal
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from pentapad.testing import free_port as free_port

from .waiting import wait_for

PENTAPAD = [sys.executable, "-P", "-m", "pentapad"]
TCP_LISTEN = "0A"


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


def open_files(pid):
    """What each of its descriptors is, such as "/dev/ttyACM0" or "socket:[4711]"."""
    files = []
    for link in Path(f"/proc/{pid}/fd").iterdir():
        with contextlib.suppress(FileNotFoundError):  # closed since the listing
            files.append(str(link.readlink()))
    return files


def connections(pid):
    """How many TCP sockets it holds, other than those that listen."""
    rows = [line.split() for table in ("tcp", "tcp6") for line in _read(pid, f"net/{table}").splitlines()[1:]]
    return len({f"socket:[{row[9]}]" for row in rows if row[3] != TCP_LISTEN} & set(open_files(pid)))


def status(pid, field):
    """A number from its status page, such as "Threads", or "VmRSS" in kB."""
    return int(_read(pid, "status").partition(f"\n{field}:")[2].split()[0])


def cpu_seconds(pid):
    return time.clock_gettime(~pid << 3 | 2)  # the clock that clock_getcpuclockid() would give


class Running:
    """A command in a process group of its own, as a shell starts one. Leaving the block kills what is left of it.

    `env` adds to this process's variables, and None takes one away. Other options are Popen's.
    """

    def __init__(self, *command, env=None, **options):
        self._log = tempfile.NamedTemporaryFile(prefix="pentapad-log-", mode="ab")  # noqa: SIM115
        self._last_log = None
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
        """All that it has printed."""
        return Path(self._log.name).read_text("utf-8", "replace") if self._last_log is None else self._last_log

    @property
    def lines(self):
        return [line.rstrip() for line in self.log.splitlines()]

    def count(self, text):
        return sum(text in line for line in self.lines)

    def type(self, *lines):
        """This needs `stdin=subprocess.PIPE`."""
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        self.process.stdin.flush()

    def wait_until(self, condition, timeout=90):
        """Fails at once if the command ends first."""

        def check():
            ended = self.process.poll() is not None
            result = condition()
            assert result or not ended, f"it ended with status {self.process.returncode}:\n{self.log}"
            return result

        return wait_for(check, timeout, lambda: self.log)

    def wait_for(self, text, times=1, timeout=90):
        """Until that many of its lines hold the text."""
        self.wait_until(lambda: self.count(text) >= times, timeout)

    def wait_for_end(self, timeout=90):
        return self.process.wait(timeout)

    def ctrl_c(self):
        os.killpg(self.pid, signal.SIGINT)

    def close(self):
        below = descendants(self.pid) if self.process.poll() is None else []  # some have groups of their own
        for target in [-self.pid, *below]:
            with contextlib.suppress(ProcessLookupError):
                os.kill(target, signal.SIGKILL)
        self.process.__exit__(None, None, None)
        self._last_log = self.log
        self._log.close()

    def __enter__(self):
        return self

    def __exit__(self, _, error, __):
        self.close()
        if isinstance(error, Exception) and self.log not in str(error):
            error.add_note(f"{shlex.join(self.process.args)} printed:\n{self.log}")
