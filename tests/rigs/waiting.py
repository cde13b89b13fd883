"""Waiting for a condition, and for a program's output."""

import subprocess
import threading
import time


def wait_for(condition, timeout=60, explain=lambda: ""):
    """Return `condition()` as soon as that is truthy."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"not so after {timeout} s {explain()}"
        time.sleep(0.02)
    return result


class Program:
    """A child process for the length of a `with` block, with all that it prints in `lines`."""

    def __init__(self, *command, **options):
        options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, **options}
        self.process = subprocess.Popen(command, encoding="utf-8", **options)
        self.lines = []
        self._reader = threading.Thread(target=lambda: self.lines.extend(map(str.rstrip, self.process.stdout)))
        self._reader.start()

    def type(self, *lines):
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def count(self, text):
        return sum(text in line for line in self.lines)

    def wait_for(self, text, times=1):
        wait_for(lambda: self.count(text) >= times, explain=lambda: f"for {text!r} in {self.lines}")

    def wait_for_end(self):
        status = self.process.wait(60)
        self._reader.join()
        return status

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.wait_for_end()
        print(*self.lines, sep="\n")  # pytest shows this beside a failure
        self.process.__exit__(None, None, None)
