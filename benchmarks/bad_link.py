"""Forty phones on a link with delay, jitter and loss:  python -m benchmarks.bad_link

Linux only. It runs in a network namespace of its own, where a TUN device holds back and drops single IP packets, so
the kernel's real TCP does the resending. It does not model a radio's shared airtime or its bursts of loss.
Each phone is a WebSocket client that sends what the page sends. The time is from its press to the TV's STATE.
"""

import asyncio
import collections
import fcntl
import os
import random
import struct
import subprocess
import sys
import time
from typing import NamedTuple

import click

from benchmarks.figures import percentile
from pentapad.address import parse_address
from pentapad.buttons import RELEASED
from pentapad.client.async_controller import AsyncController
from pentapad.client.link import connect
from pentapad.testing import Server

HERE, BEYOND = "192.0.2.1", "192.0.2.2"  # both exist only inside the namespace
TUNSETIFF, IFF_TUN_NO_PI = 0x400454CA, 0x1001
GIVE_UP_SECONDS = 15


class Weather(NamedTuple):
    name: str
    delay_ms: float  # each way
    jitter_ms: float
    loss: float  # each way


WEATHERS = [
    Weather("perfect", 0, 0, 0),
    Weather("good Wi-Fi", 3, 2, 0.001),
    Weather("crowded", 20, 15, 0.02),
    Weather("dreadful", 80, 60, 0.10),
]


class Air:
    """Whatever is sent to BEYOND comes back from there, late or never. Swapping addresses keeps every checksum."""

    def __init__(self):
        self.weather = WEATHERS[0]
        self._random = random.Random(1)
        self._due = collections.defaultdict(float)
        self._device = os.open("/dev/net/tun", os.O_RDWR)
        fcntl.ioctl(self._device, TUNSETIFF, struct.pack("16sH22x", b"air", IFF_TUN_NO_PI))
        for step in (f"address add {HERE} peer {BEYOND} dev air", "link set air up"):
            subprocess.run(["ip", *step.split()], check=True)
        asyncio.get_running_loop().add_reader(self._device, self._carry)

    def _carry(self):
        packet, loop, weather = os.read(self._device, 2000), asyncio.get_running_loop(), self.weather
        if packet[0] >> 4 != 4 or self._random.random() < weather.loss:
            return
        turned = packet[:12] + packet[16:20] + packet[12:16] + packet[20:]
        delay = weather.delay_ms + self._random.uniform(-weather.jitter_ms, weather.jitter_ms)
        ports = packet[20:24]  # Wi-Fi keeps each station's packets in order
        self._due[ports] = max(self._due[ports] + 1e-6, loop.time() + delay / 1000)
        loop.call_at(self._due[ports], os.write, self._device, turned)


class Party:
    def __init__(self):
        self.departures = 0
        self._facing = {}
        self._awaited = {}

    def watch(self, event, data):
        self.departures += event == "PLAYER_LEFT"
        for tank in data["tanks"] if event == "STATE" else []:
            self._facing[tank["name"]] = tank["direction"]
            if shown := self._awaited.pop((tank["name"], tank["direction"]), None):
                shown.set_result(time.perf_counter())

    async def play(self, pad, seconds):
        """Tap a new direction about three times a second. Returns each tap's time in ms, or None if it was lost."""
        chance, times, end = random.Random(pad.name), [], time.monotonic() + seconds
        while time.monotonic() < end:
            await asyncio.sleep(chance.uniform(0.1, 0.4))
            turn = chance.choice([way for way in ("up", "down", "left", "right") if way != self._facing.get(pad.name)])
            shown = self._awaited[pad.name, turn] = asyncio.get_running_loop().create_future()
            pressed = time.perf_counter()
            pad.set_buttons(RELEASED._replace(**{turn: True}))
            await asyncio.sleep(0.06)
            pad.set_buttons(RELEASED)
            await asyncio.wait([shown], timeout=GIVE_UP_SECONDS)
            times.append((shown.result() - pressed) * 1000 if shown.done() else None)
        return times


def summary(times):
    seen = [taken for taken in times if taken is not None]
    return f"{percentile(seen, 50):8.1f}{percentile(seen, 99):8.1f}"


async def measure(port, phones, seconds):
    air, party, wired = Air(), Party(), parse_address(f"127.0.0.1:{port}")
    pads = [AsyncController(f"Phone {number}", parse_address(f"{BEYOND}:{port}")) for number in range(phones)]
    pads.append(AsyncController("Wired", wired))
    async with connect(wired, "/renderer", party.watch):
        tasks = [asyncio.create_task(pad.run()) for pad in pads]
        print(f"{'':30}{f'{phones} phones':^40}{'one wired pad':^16}")
        headings = ("median", "p99", "taps", "lost", "rejoins", "median", "p99")
        print(f"{'Link, each way; times in ms':30}" + "".join(f"{heading:>8}" for heading in headings))
        for weather in WEATHERS:
            async with asyncio.timeout(60):
                while not all(pad.joined for pad in pads):
                    await asyncio.sleep(0.1)
            air.weather, party.departures = weather, 0
            *remote, local = await asyncio.gather(*(party.play(pad, seconds) for pad in pads))
            times = [taken for phone in remote for taken in phone]
            link = f"{weather.name:11}{weather.delay_ms}±{weather.jitter_ms} ms, {weather.loss:.1%}"
            print(f"{link:30}{summary(times)}{len(times):8}{times.count(None):8}{party.departures:8}{summary(local)}")
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


@click.command(help=__doc__)
@click.option("--phones", default=40, show_default=True, type=click.IntRange(1, 50))
@click.option("--seconds", default=15, show_default=True, type=click.IntRange(1), help="For each kind of link.")
def main(phones, seconds):
    if os.environ.get("IN_NAMESPACE_OF") != str(os.getpid()):
        os.environ["IN_NAMESPACE_OF"] = str(os.getpid())
        as_root = [] if os.geteuid() == 0 else ["--map-root-user"]
        os.execvp("unshare", ["unshare", "--net", *as_root, sys.executable, *sys.orig_argv[1:]])
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    with Server("--host", "0.0.0.0") as server:
        asyncio.run(measure(server.port, phones, seconds))


if __name__ == "__main__":
    main()
