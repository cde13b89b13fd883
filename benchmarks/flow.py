"""Flow's tick, its presses beside those of Tanks, and how fair it is: `python -m benchmarks.flow [PART]...`."""

import argparse
import asyncio
import contextlib
import itertools
import random
import time
from unittest.mock import patch

import aiohttp

from benchmarks.bare_clients import open_socket
from benchmarks.figures import percentile
from benchmarks.games import join
from pentapad.games.flow import play
from pentapad.testing import Server
from tests.games.flow.matches import duels_won, play_match, wins_by_start


def ticks(matches):
    times, tick = [], play.tick

    def timed(board):
        nations, started = len(board.living()), time.thread_time_ns()
        report = tick(board)
        times.extend([(time.thread_time_ns() - started) / 1000] * (nations == 8))
        return report

    with patch.object(play, "tick", timed):
        for seed in range(10):
            play_match(["hard"] * 8, seed)
    print(f"A tick with eight nations: median {percentile(times, 50):.0f} us, p99 {percentile(times, 99):.0f} us")


async def time_presses(game, players):
    """One pad goes left and right among the others, who stand still."""
    with Server("--game", game, "--rules", "party", "--map", "metropolis") as server:
        async with contextlib.AsyncExitStack() as stack:
            session = aiohttp.ClientSession(server.url, connector=aiohttp.TCPConnector(limit=0))
            http, changed, seen, times = await stack.enter_async_context(session), asyncio.Event(), [None], []

            def receive(event, data):
                rows = data.get("tanks") or data.get("cursors")
                if rows and seen[0] != (now := rows[0]["direction"] if game == "tanks" else rows[0][1]):
                    seen[0] = now
                    changed.set()

            pads = [await join(stack, http, "websocket", "", f"Pad {number}") for number in range(players)]
            await stack.enter_async_context(open_socket(http, "websocket", "/renderer", "", receive))
            press, release = pads[0]
            await press("up")
            await release()
            for direction in itertools.islice(itertools.cycle(("right", "left")), 150):
                await asyncio.sleep(random.uniform(0.04, 0.08))
                changed.clear()
                started = time.perf_counter()
                await press(direction)
                await asyncio.wait_for(changed.wait(), 5)
                times.append((time.perf_counter() - started) * 1000)
                await release()
    return percentile(times, 50), percentile(times, 99)


def presses(matches):
    for players in (8, 128):
        (ours, our_p99), (tanks, tanks_p99) = (asyncio.run(time_presses(game, players)) for game in ("flow", "tanks"))
        print(
            f"A press among {players}: median {ours:.2f} ms, {ours / tanks:.2f} of Tanks';",
            f"p99 {our_p99:.2f} ms, {our_p99 / tanks_p99:.2f}",
        )


def skills(matches):
    for skill, below in (("normal", "easy"), ("hard", "normal")):
        print(f"{skill} beats {below} in {duels_won(skill, below, range(1000, 1000 + matches))} of {matches}")


def starts(matches):
    for nations in range(2, 9):
        shares = [wins * nations / matches for wins in wins_by_start(nations, range(1000, 1000 + matches))]
        print(
            f"{nations} nations, each start's wins over its share:", *(f"{share:.2f}" for share in shares), flush=True
        )


def main():
    parts = {part.__name__: part for part in (ticks, presses, skills, starts)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--matches", type=int, default=120, help="for each line of skills and starts (120)")
    options = parser.parse_args()
    for name in options.parts or parts:
        parts[name](options.matches)


if __name__ == "__main__":
    main()
