"""Which programs run, and what they have open. Only Linux tells, and of open files only to their user or root."""

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from pentapad.names import printable


class Process(NamedTuple):
    pid: int
    program: str
    words: frozenset[str]  # of its command line, without their folders

    def is_bridge(self, kind: str) -> bool:
        return {"pentapad", kind} <= self.words


def is_running(program: str) -> bool:
    return any(process.program == program for process in _processes(lambda folder: True))


def holders(is_wanted: Callable[[Path], bool]) -> Iterator[Process]:
    """Those with a descriptor, such as /proc/1/fd/3, that `is_wanted`. That may raise OSError for a closed one."""

    def is_wanted_and_open(descriptor: Path) -> bool:
        try:
            return is_wanted(descriptor)
        except OSError:
            return False

    return _processes(lambda folder: any(map(is_wanted_and_open, (folder / "fd").iterdir())))


def _processes(is_wanted: Callable[[Path], bool]) -> Iterator[Process]:
    for folder in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):  # it has ended, or is another user's
            if is_wanted(folder):
                program, command = (os.fsdecode((folder / name).read_bytes()) for name in ("comm", "cmdline"))
                words = frozenset(Path(word).name for word in command.split("\0"))
                yield Process(int(folder.name), printable(program.strip()), words)
