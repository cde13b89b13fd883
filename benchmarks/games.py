"""From a press to the screen, in each game and under load: `python -m benchmarks.games`.

It starts a server on loopback. In each case three pads turn, one at a time, and the time runs from sending a press to
decoding the first state that shows it. The timed clients are bare, and each load comes from another process.
Linux only.
"""

import argparse
import asyncio
import contextlib
import itertools
import random
import subprocess
import sys
import time

import aiohttp

from benchmarks.bare_clients import maze_player, open_room, open_socket, register
from benchmarks.figures import percentile
from pentapad.buttons import DIRECTIONS, RELEASED
from pentapad.testing import Server
from tests.rigs.needs import ROOT
from tests.rigs.processes import Running, cpu_seconds

GAMES = ("tanks", "maze", "standing")
NAMES = ("Ann", "Bob", "Cy")  # the three seats of a classic Last Standing
GIVE_UP_SECONDS = 1
EIGHTHS = {0: "right", 2: "down", 4: "left", 6: "up"}
ROW = "{:<10}{:<9}{:<11}{:<22}{:>8}{:>6}{:>11}{:>9}{:>7}"


class Watcher:
    """A screen that knows which way each living player faces."""

    def __init__(self):
        self.facing = {}
        self.ids = {}  # by name
        self.changed = asyncio.Event()
        self._seats = {}

    def receive(self, event, data):
        if event == "ROSTER":
            self.ids = {player["name"]: player["playerId"] for player in data["players"]}
        elif event == "TERRAIN":
            self._seats = {seat["slot"]: seat["playerId"] for seat in data.get("seats", [])}
        elif event == "STATE":
            self.facing = {tank["playerId"]: tank["direction"] for tank in data["tanks"]}
        elif event == "VIEW" and "runners" in data:
            self.facing = {runner["playerId"]: runner["facing"] for runner in data["runners"]}
        elif event == "VIEW":
            living = [row for row in data["players"] if row["hp"] and data["phase"] == "playing"]
            self.facing = {self._seats[row["slot"]]: EIGHTHS.get(row["facing"]) for row in living}
        self.changed.set()

    async def until(self, condition):
        while not condition():
            self.changed.clear()
            await self.changed.wait()

    async def time_turn(self, player, turn):
        """Milliseconds until `turn(direction)` shows; None if the player went out first, and infinity if never."""
        direction = random.choice([other for other in DIRECTIONS if other != self.facing[player]])
        started = time.perf_counter()
        sending = asyncio.create_task(turn(direction))  # over polling, the screen may hear before the pad's answer
        try:
            async with asyncio.timeout(GIVE_UP_SECONDS):
                await self.until(lambda: self.facing.get(player, direction) == direction)
            return (time.perf_counter() - started) * 1000 if player in self.facing else None
        except TimeoutError:
            return float("inf")
        finally:
            await sending


@contextlib.asynccontextmanager
async def background(server, load, code):
    command = [sys.executable, "-m", "benchmarks.background", load, server.port, code]
    with Running(*command, stdin=subprocess.PIPE, cwd=ROOT) as child:
        await asyncio.to_thread(child.wait_for, "under way")  # meanwhile the timed clients answer pings
        yield
        if child.process.poll() is not None:
            sys.exit(f"The load '{load}' stopped early:\n{child.log}")


async def join(stack, http, transport, code, name):
    """Functions that press a direction and let go of it."""
    if transport == "/ws":
        return await stack.enter_async_context(maze_player(http, code, name)), lambda: asyncio.sleep(0)
    pad = await stack.enter_async_context(open_socket(http, transport, "/controller", code))
    released = RELEASED._asdict()
    await register(pad, name)
    return lambda direction: pad.emit("INPUT", released | {direction: True}), lambda: pad.emit("INPUT", released)


async def run_case(server, seconds, game, rules, transport="websocket", load=None, bots=0):
    async with contextlib.AsyncExitStack() as stack:
        http = await stack.enter_async_context(aiohttp.ClientSession(server.url))
        code = await open_room(http, game=game, rules=rules, bots=bots, teams="bots" if bots else "off")
        screen = Watcher()
        watch_by = "polling" if transport == "polling" else "websocket"
        await stack.enter_async_context(open_socket(http, watch_by, "/renderer", code, screen.receive))
        pads = {name: await join(stack, http, transport, code, name) for name in NAMES}
        if load:
            await stack.enter_async_context(background(server, load, code))
        await asyncio.wait_for(screen.until(lambda: len(screen.ids) >= bots and len(screen.facing) >= len(NAMES)), 60)

        times, started, cpu_before = [], time.perf_counter(), cpu_seconds(server.pid)
        for name, (press, release) in itertools.cycle(pads.items()):
            if time.perf_counter() - started > seconds:
                break
            await asyncio.sleep(random.uniform(0.01, 0.03))
            if (player := screen.ids[name]) in screen.facing:
                times.append(await screen.time_turn(player, press))
                await release()
        cpu = (cpu_seconds(server.pid) - cpu_before) / (time.perf_counter() - started)
        bots = bots and len(screen.ids) - len(NAMES)  # in a game without teams, they only fill it up to 32

    times = [ms for ms in times if ms is not None]
    median, p99 = (f"{percentile(times, percent):.2f}" if times else "-" for percent in (50, 99))
    beside = " and ".join(filter(None, [bots and f"{bots} bots", load]))
    print(ROW.format(game, rules, transport, beside, len(times), times.count(float("inf")), median, p99, f"{cpu:.0%}"))


def cases(rooms):
    for game, rules in itertools.product(GAMES, ("classic", "party")):
        for transport in ("websocket", "polling", "/ws") if game == "maze" else ("websocket", "polling"):
            yield {"game": game, "rules": rules, "transport": transport}
    for game in GAMES:
        yield {"game": game, "rules": "party", "bots": 32}
    yield {"game": "tanks", "rules": "party", "bots": 32, "load": "frozen"}  # large states soon fill its buffers
    yield {"game": "tanks", "rules": "classic", "load": "flood"}
    yield {"game": "tanks", "rules": "classic", "load": f"{rooms} rooms"}


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3, help="for each case (3)")
    parser.add_argument(
        "--only", default="", metavar="WORD", help="such as maze, polling, bots, frozen, flood or rooms"
    )
    parser.add_argument("--rooms", type=int, default=100, help="busy ones, in the last case (100)")
    args = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    with Server() as server:
        before = cpu_seconds(server.pid)
        await asyncio.sleep(args.seconds)
        print(
            f"With nobody on it, the server uses {(cpu_seconds(server.pid) - before) / args.seconds:.1%} of a core.\n"
        )
        print(ROW.format("game", "rules", "over", "beside", "presses", "lost", "median ms", "p99 ms", "CPU"))
        for case in cases(args.rooms):
            if args.only in str(case):
                await run_case(server, args.seconds, **case)


if __name__ == "__main__":
    asyncio.run(main())
