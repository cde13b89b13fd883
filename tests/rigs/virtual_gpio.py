"""The other side of the guest's simulated GPIO chip: switches to move and outputs to read."""

import contextlib
import itertools
import os
import subprocess
import threading
import time
from pathlib import Path

LINES = Path("/run/gpio")


def move(pin, *levels, gap=0.0):
    """Drive the pin through these levels (0 or 1). Returns the longest time that any two neighbours may lie apart."""
    with (LINES / f"sim_gpio{pin}/pull").open("wb", buffering=0) as pull:
        spans = []
        for level in levels:
            time.sleep(gap if spans else 0)
            began = time.monotonic()
            os.pwrite(pull.fileno(), b"pull-up" if level else b"pull-down", 0)
            spans.append((began, time.monotonic()))
    return max((later[1] - earlier[0] for earlier, later in itertools.pairwise(spans)), default=0)


def level(pin):
    return int((LINES / f"sim_gpio{pin}/value").read_text())


@contextlib.contextmanager
def counting_pulses():
    """Yields `pulses(pin)`: how often that output has gone high. The kernel's trace misses none, however short."""
    tracing = Path("/sys/kernel/tracing")
    base = int(next(Path("/sys/class/gpio").glob("gpiochip*/base")).read_text())
    subprocess.run(["/run/busybox", "mount", "-t", "tracefs", "none", tracing], check=True)
    (tracing / "events/gpio/gpio_value/enable").write_text("1")
    try:
        yield lambda pin: (tracing / "trace").read_text().count(f"gpio_value: {base + pin} set 1")
    finally:
        (tracing / "events/gpio/gpio_value/enable").write_text("0")
        subprocess.run(["/run/busybox", "umount", tracing], check=True)


@contextlib.contextmanager
def shorted_to_ground(pin):
    """Asking for a pull-up overwrites the simulated level, so a short has to keep putting it back."""
    mended = threading.Event()

    def hold():
        while not mended.wait(0.002):
            move(pin, 0)

    thread = threading.Thread(target=hold)
    thread.start()
    try:
        yield
    finally:
        mended.set()
        thread.join()
        move(pin, 1)


@contextlib.contextmanager
def another_chip(label):
    """A further GPIO chip; yields its name, such as gpiochip1."""
    device = Path("/sys/kernel/config/gpio-sim/another")
    (device / "bank").mkdir(parents=True)
    (device / "bank/num_lines").write_text("54")
    (device / "bank/label").write_text(label)
    (device / "live").write_text("1")
    try:
        yield (device / "bank/chip_name").read_text().strip()
    finally:
        (device / "live").write_text("0")
        (device / "bank").rmdir()
        device.rmdir()


@contextlib.contextmanager
def board_revision(revision):
    """Make the guest claim to be another model of Pi or, given None, no Pi."""
    cpuinfo = Path("/run/cpuinfo")
    before = cpuinfo.read_text()
    cpuinfo.write_text(before.partition("\nRevision")[0] + (f"\nRevision\t: {revision}\n" if revision else "\n"))
    try:
        yield
    finally:
        cpuinfo.write_text(before)
