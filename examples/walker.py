"""Drives a tank round and round. Run: python walker.py [SERVER]"""

import itertools
import sys

from pentapad import Controller

with Controller("Walker", *sys.argv[1:2]) as pad:
    for direction in itertools.cycle(["up", "right", "down", "left"]):
        pad.hold(direction)
        pad.wait(0.7)
        if not pad.active:
            break
