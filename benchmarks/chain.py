"""The whole chain: from a contact closing on the simulated Uno to the STATE that shows it reaching a screen.

The simulator keeps real time only to the millisecond, which is most of what there is to measure. So the sketch runs
first, in exact simulated time, and what it said is then played into a serial port at those same moments.
"""

import json
import os
import pty
import select
import sys
import time
import tty
from contextlib import ExitStack
from pathlib import Path
from random import Random

from pentapad.buttons import DIRECTIONS
from tests.rigs.processes import PENTAPAD, Running
from tests.rigs.uno import BOUNCE, PINS, TUTORIAL, Uno
from tests.server.web.raw import Raw

WARM_UP = 10  # presses


def record(sketch, presses, seed):
    """(seconds, what): a direction for a contact that closes, and bytes for a line whose last bit has left."""
    rng, contacts = Random(seed), []
    with Uno(sketch, stepped=True) as uno:
        uno.run(300_000)
        for _ in range(WARM_UP + presses):
            contacts.append(rng.choice([direction for direction in DIRECTIONS if direction not in contacts[-1:]]))
            for change in (uno.press, uno.release):
                change(contacts[-1], BOUNCE)
                uno.run(rng.uniform(60_000, 120_000))
        edges, lines = [event for event in uno.events if event.text.startswith("in ")], uno.lines()
    first_edges = edges[:: 2 * (1 + len(BOUNCE))]
    assert [edge.text for edge in first_edges] == [f"in {PINS[direction]} closed" for direction in contacts]
    timeline = [(edge.us / 1e6, direction) for edge, direction in zip(first_edges, contacts, strict=True)]
    return sorted(timeline + [(line.us / 1e6, f"{line.text}\n".encode()) for line in lines], key=lambda it: it[0])


def measure(server, ours, presses, seed):
    """Milliseconds for each press. `server` has a url and a port."""
    timeline = record("joypad" if ours else TUTORIAL, presses, seed)
    with ExitStack() as stack:
        board, port = pty.openpty()
        tty.setraw(port)
        stack.callback(os.close, board)
        stack.callback(os.close, port)
        name = os.ttyname(port)
        usual = [sys.executable, Path(__file__).parent / "tutorial" / "bridge.py", name, server.url]
        stack.enter_context(Running(*([*PENTAPAD, "serial", name, "--server", server.url] if ours else usual)))
        screen = stack.enter_context(Raw(server, "/renderer"))
        greeting = b"".join(line for at, line in timeline if at < 0.3)
        while not screen.expect("STATE")["tanks"]:
            os.write(board, greeting)
        return _replay(timeline, board, screen)[WARM_UP:]


def _replay(timeline, board, screen):
    start, latencies, pending = time.perf_counter(), [], []
    for at, what in timeline:
        if isinstance(what, str):
            pending.append((what, start + at))
            continue
        while (wait := start + at - time.perf_counter()) > 0:
            if select.select([screen.socket], [], [], wait)[0]:
                arrived = time.perf_counter()
                states = [json.loads(text.partition(",")[2])[1] for text in screen.read() if '["STATE"' in text]
                if pending and states and states[-1]["tanks"][0]["direction"] == pending[0][0]:
                    latencies.append(1000 * (arrived - pending.pop(0)[1]))
        os.write(board, what)
    return latencies
