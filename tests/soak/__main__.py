"""The long soak:  .venv/bin/python -m tests.soak [--faults 1000] [--seed 1]"""

import logging
import os
import signal
import sys
import tempfile
import time
from pathlib import Path

import click

from .evening import FULL, Evening


@click.command()
@click.option("--faults", default=1000, show_default=True, type=click.IntRange(10))
@click.option("--seed", default=1, show_default=True)
def soak(faults, seed):
    """Play through faults drawn at random, with real processes on loopback, and check that nothing stays broken."""
    logging.getLogger("pentapad").setLevel(logging.ERROR)  # the scripted pads complain of every fault
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    started = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="pentapad-soak-") as folder, Evening(Path(folder), seed) as evening:
        os.environ.update(PENTAPAD_STATE_DIR=f"{folder}/state", PENTAPAD_CONFIG=f"{folder}/settings.toml")
        evening.run(faults, FULL)
        print(f"\nSeed {seed}, {time.monotonic() - started:.0f} s. {evening.report()}")
    sys.exit(bool(evening.judge.failures))


soak()
