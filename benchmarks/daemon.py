"""The daemon loop that all bridges share: from a device's event to its INPUT leaving, and CPU when idle.

.venv/bin/python benchmarks/daemon.py [PADS]
"""

import contextlib
import io
import os
import queue
import random
import statistics
import sys
import tempfile
import time

import aiohttp

from pentapad.address import parse_address
from pentapad.bridges.command import BridgeOptions, run_bridge
from pentapad.bridges.device import Changed, Found
from pentapad.buttons import Buttons
from pentapad.settings import Settings, default_path
from pentapad.testing import Server

EVENTS = 1000
IDLE_SECONDS = 10

left_at = queue.SimpleQueue()
send_str = aiohttp.ClientWebSocketResponse.send_str


async def timed_send(socket, text):
    await send_str(socket, text)  # returns once the kernel has the bytes
    if '"INPUT"' in text:
        left_at.put(time.perf_counter())


class TimedPads:
    name = "benchmark"

    def __init__(self, pads):
        self.held = {f"pad {number}": False for number in range(pads)}
        self.delays_ms = []

    def run(self, post):
        for device in self.held:
            post(Found(device, device, device))
            left_at.get(timeout=60)  # joining sends the buttons
        for device in random.Random(1).choices(list(self.held), k=EVENTS):
            time.sleep(0.01)  # the loop goes back to sleep, as it does between real presses
            self.held[device] = not self.held[device]
            posted_at = time.perf_counter()
            post(Changed(device, Buttons(up=self.held[device])))
            self.delays_ms.append((left_at.get(timeout=60) - posted_at) * 1000)
        before = time.process_time()
        time.sleep(IDLE_SECONDS)
        self.idle_share = (time.process_time() - before) / IDLE_SECONDS

    def feedback(self, device, feedback):
        pass


def main():
    aiohttp.ClientWebSocketResponse.send_str = timed_send
    kind = TimedPads(int(sys.argv[1]) if sys.argv[1:] else 16)
    with tempfile.TemporaryDirectory() as state, Server() as server, contextlib.redirect_stdout(io.StringIO()):
        os.environ["PENTAPAD_STATE_DIR"] = state
        run_bridge(kind, BridgeOptions(parse_address(server.url), None, False, Settings(default_path(), "")))
    percentiles = statistics.quantiles(kind.delays_ms, n=100)
    print(f"{len(kind.held)} pads: median {percentiles[49]:.2f} ms, p99 {percentiles[98]:.2f} ms", end="; ")
    print(f"idle, {kind.idle_share:.2%} of a core")


if __name__ == "__main__":
    main()
