"""The main room while one guest does their worst: `python -m benchmarks.spoilers`. The first row is the baseline."""

import argparse
import asyncio
import contextlib
import itertools
import random
import time

import aiohttp

from benchmarks.bare_clients import open_socket
from benchmarks.figures import percentile
from benchmarks.games import Watcher, background, join
from pentapad.testing import Server

ROW = "{:<12}{:>16}{:>16}{:>17}{:>14}"


async def run_case(load, seconds):
    with Server("--rules", "party") as server:
        async with contextlib.AsyncExitStack() as stack:
            http = await stack.enter_async_context(aiohttp.ClientSession(server.url))
            screen, states, times = Watcher(), [], []

            def receive(event, data):
                states.extend([time.perf_counter()] * (event == "STATE"))
                screen.receive(event, data)

            await stack.enter_async_context(open_socket(http, "websocket", "/renderer", "", receive))
            press, release = await join(stack, http, "websocket", "", "Ann")
            await press("up")
            await screen.until(lambda: screen.facing)
            states.clear()  # the load's arrival counts too
            if load:
                await stack.enter_async_context(background(server, load, ""))
            await asyncio.sleep(seconds)
            unprompted = sum(at > time.perf_counter() - seconds for at in states) / seconds
            for _ in range(100):
                await asyncio.sleep(random.uniform(0.04, 0.06))  # within what one pad may have shown at once
                times.append(await screen.time_turn(screen.ids["Ann"], press))
                await release()
            longest = max(later - earlier for earlier, later in itertools.pairwise(states)) * 1000
    figures = (unprompted, longest, percentile(times, 50), percentile(times, 99))
    print(ROW.format(load or "nobody", *(f"{figure:.1f}" for figure in figures)), flush=True)


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=7, help="for counting states in each case (7)")
    seconds = parser.parse_args().seconds
    print(ROW.format("beside", "states a second", "longest gap ms", "press median ms", "press p99 ms"))
    for load in (None, "greed", "squatters"):
        await run_case(load, seconds)


if __name__ == "__main__":
    asyncio.run(main())
