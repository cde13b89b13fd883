"""How long each command takes to start, and to end when asked:  python -m benchmarks.startup

Ready means that the server answers, that a bridge has said its first line, or that a one-off command has finished.
Ending is timed with a screen and a pad connected, until the command and all its children have gone. Linux only.
"""

import contextlib
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time

import click

from pentapad.cli import SUMMARIES
from tests.rigs.commands import LASTING, started
from tests.rigs.processes import PENTAPAD, descendants, free_port, is_alive


def time_to_finish(*command):
    began = time.perf_counter()
    subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    return time.perf_counter() - began


def time_life(name, ending):
    """Seconds until it is ready, and from the signal until nothing is left of it."""
    with started(name) as (running, ready_seconds):
        family = [running.pid, *descendants(running.pid)]
        began = time.perf_counter()
        running.ctrl_c() if ending == signal.SIGINT else running.process.terminate()
        while any(map(is_alive, family)):
            time.sleep(0.002)
        return ready_seconds, time.perf_counter() - began


def row(name, *columns):
    cells = [f"{statistics.median(column) * 1000:.0f}" if column else "" for column in columns]
    print(f"{name:16}" + "".join(f"{cell:>14}" for cell in cells), flush=True)


@click.command(help=__doc__)
@click.option("--runs", default=5, show_default=True, type=click.IntRange(1))
def main(runs):
    def finishing(*command):
        return [time_to_finish(*command) for _ in range(runs)]

    one_offs = {
        "doctor": ["--server", f"127.0.0.1:{free_port()}"],
        "host": ["--port", str(free_port())],
        "service": ["print", "--user", "nobody", "play"],
    }
    headings = ("--help", "ready", "worst Ctrl-C", "worst SIGTERM")
    print(f"{'Median ms':16}" + "".join(f"{heading:>14}" for heading in headings))
    row("Python alone", finishing(sys.executable, "-c", ""))
    row("pentapad", finishing(*PENTAPAD, "--help"))
    for name in SUMMARIES:
        helps = finishing(*PENTAPAD, name, "--help")
        if name in LASTING:
            lives = [[time_life(name, ending) for _ in range(runs)] for ending in (signal.SIGINT, signal.SIGTERM)]
            row(name, helps, [ready for ready, _ in lives[0]], *([max(end for _, end in life)] for life in lives))
        else:
            row(name, helps, finishing(*PENTAPAD, name, *one_offs[name]) if name in one_offs else [])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, contextlib.chdir(home):
        os.environ.update(PENTAPAD_STATE_DIR=home, PENTAPAD_CONFIG=f"{home}/settings.toml")
        main()
