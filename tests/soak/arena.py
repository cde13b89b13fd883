"""The soak's server, the screen that judges by what it shows, and the book of what was seen."""

import threading
import time
from collections import Counter, defaultdict

from pentapad.testing import Screen
from tests.rigs.tanks import BRICK, GROUND, STEEL, moving, write_map

STOP_SECONDS = 3  # the promise: a lost pad's tank stops within this
NOTICE_SECONDS = 0.5  # a press that takes longer has been noticed by its player
RETURN_SECONDS = 30  # a phone gives a silent link 10 s, and play waits up to 10 s before it restarts a bridge


class BrokenPromiseError(Exception):
    pass


def cells_map(folder):
    """Steel cells too small for two tanks, so that all can fire and none dies. Each has bricks to shoot at."""

    def tile(x, y):
        x, y = x % 6, y % 6
        return STEEL if x in (0, 5) or y in (0, 4, 5) else BRICK if x == 4 else GROUND

    return write_map(folder / "cells.json", [[tile(x, y) for x in range(49)] for y in range(49)])


class Judge(Screen):
    """A screen on a perfect link. `slack` multiplies every time limit, for a machine that is busy with more."""

    def __init__(self, url, slack):
        self.slack = slack
        self.faults = []  # not a Counter, whose += can lose a count between threads
        self.timings = defaultdict(list)
        self.failures = []
        self.departures = Counter()
        self._arrived = threading.Condition()
        super().__init__(url)

    def expect(self, what, condition, seconds):
        """Returns how long it took to come true. A late one is waited for a while, to tell late from never."""
        started = time.monotonic()
        with self._arrived:
            while not condition():
                if time.monotonic() - started > seconds * self.slack + 10:
                    raise BrokenPromiseError(f"{what}: never")
                self._arrived.wait(0.1)
        took = time.monotonic() - started
        if took > seconds * self.slack:
            self.fail(f"{what}: after {took:.2f} s, and the limit is {seconds * self.slack} s")
        return took

    def fail(self, message):
        self.failures.append(message)
        print(f"FAILED {time.strftime('%X')} {message}", flush=True)

    def has_stopped(self, name):
        return not moving(self, name)

    def is_at_rest(self, name):
        """There, and with no button held."""
        tank = self.tank(name)
        return bool(tank and not tank["isMoving"] and "bulletId" not in tank)

    def player_id(self, name):
        return (self.tank(name) or {}).get("playerId")

    def _receive(self, event, data):
        super()._receive(event, data)
        if event == "PLAYER_LEFT":
            self.departures[data["playerId"]] += 1
        with self._arrived:
            self._arrived.notify_all()
