"""The loads that games.py times a press beside. Each prints a line when it is under way, and ends with its stdin."""

import asyncio
import contextlib
import itertools
import random
import socket
import sys
import time

import aiohttp

from benchmarks.bare_clients import open_room, open_socket, register, running
from pentapad.buttons import DIRECTIONS, RELEASED

PADS_A_ROOM = 4
PRESSES_A_SECOND = 4
GREEDY_ROOMS = 128


def held(direction, fire=False):
    return RELEASED._asdict() | {direction: True, "fire": fire}


async def new_pad(stack, http, code, name):
    pad = await stack.enter_async_context(open_socket(http, "websocket", "/controller", code))
    await register(pad, name)
    return pad


async def at_rate(per_second, action):
    """Catches up after a late wake, so that the rate holds."""
    started = time.monotonic()
    for done in itertools.count():
        await asyncio.sleep(max(0, started + done / per_second - time.monotonic()))
        await action()


async def flood(stack, http, code):
    """A pad in the timed room changes its buttons 1,000 times a second."""
    pad, directions = await new_pad(stack, http, code, "Flood"), itertools.cycle(DIRECTIONS)
    await stack.enter_async_context(running(at_rate(1000, lambda: pad.emit("INPUT", held(next(directions))))))


async def frozen(stack, http, code):
    """A screen in the timed room never reads, and takes in little, as a TV that has gone to sleep."""
    ws = await stack.enter_async_context(http.ws_connect(f"/socket.io/?EIO=4&transport=websocket&room={code}"))
    ws.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    await ws.send_str("40/renderer,")
    time.sleep(2)  # for the buffers on the way to fill; blocking stops the library from reading for us


async def busy_rooms(stack, http, count):
    """Other rooms, a third on each game, each with a screen and four pads that press four times a second."""
    pads = []
    for game in itertools.islice(itertools.cycle(("tanks", "maze", "standing")), count):
        room = await open_room(http, game=game, rules="party")
        await stack.enter_async_context(open_socket(http, "websocket", "/renderer", room))
        pads += [await new_pad(stack, http, room, f"Pad {number}") for number in range(PADS_A_ROOM)]

    def press():
        return random.choice(pads).emit("INPUT", held(random.choice(DIRECTIONS), fire=random.random() < 0.1))

    await stack.enter_async_context(running(at_rate(len(pads) * PRESSES_A_SECOND, press)))
    await asyncio.sleep(5)  # Last Standing's countdown


async def greedy_rooms(stack, http, code):
    """One guest makes as many private rooms as they may, each with a screen and 32 hard bots."""
    for _ in range(GREEDY_ROOMS):
        room = await open_room(http, game="tanks", rules="party", bots=32, skill="hard")
        screen = await stack.enter_async_context(http.ws_connect(f"/socket.io/?EIO=4&transport=websocket&room={room}"))
        await screen.send_str("40/renderer,")
        await stack.enter_async_context(running(answer_pings(screen)))
    await asyncio.sleep(5)  # for the bots to come


async def squatters(stack, http, code):
    """One guest opens 300 sockets in the timed room under one name, and presses nothing."""
    for _ in range(300):
        squatter = await stack.enter_async_context(http.ws_connect("/line?name=Pad"))
        await stack.enter_async_context(running(answer_pings(squatter)))


async def answer_pings(ws):
    async for message in ws:
        if message.data == "2":
            await ws.send_str("3")


async def main(load, port, code):
    async with contextlib.AsyncExitStack() as stack:
        session = aiohttp.ClientSession(f"http://127.0.0.1:{int(port)}", connector=aiohttp.TCPConnector(limit=0))
        http = await stack.enter_async_context(session)
        if load.endswith(" rooms"):
            await busy_rooms(stack, http, int(load.split()[0]))
        else:
            loads = {"flood": flood, "frozen": frozen, "greed": greedy_rooms, "squatters": squatters}
            await loads[load](stack, http, code)
        print("under way", flush=True)
        if load == "frozen":
            sys.stdin.read()
        else:
            await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
