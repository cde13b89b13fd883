"""Watches the game as the TV does, and hunts the nearest tank. Run: python hunter.py [SERVER]"""

import random
import sys

from pentapad import Controller, Screen


def chase(me, prey):
    """Close the smaller gap first, which lines us up for a shot along the other."""
    dx, dy = prey["x"] - me["x"], prey["y"] - me["y"]
    across, along = "right" if dx > 0 else "left", "down" if dy > 0 else "up"
    if min(abs(dx), abs(dy)) < 0.8:
        return [across if abs(dx) > abs(dy) else along, "fire"]
    return [along if abs(dx) > abs(dy) else across, "fire"]


def distance(one, other):
    return abs(one["x"] - other["x"]) + abs(one["y"] - other["y"])


with Controller("Hunter", *sys.argv[1:2]) as pad, Screen(*sys.argv[1:2]) as screen:
    before = None
    while pad.active:
        me = screen.tank(pad.name)
        others = [tank for tank in screen.state.get("tanks", []) if tank["name"] != pad.name]
        prey = min(others, key=lambda tank: distance(me, tank)) if me and others else None
        if prey and before and distance(me, before) == 0 and distance(me, prey) > 3:
            pad.hold(random.choice(["up", "down", "left", "right"]), "fire")  # stuck: try another way for a while
            pad.wait(random.uniform(0.3, 2))
        pad.hold(*(chase(me, prey) if prey else []))
        before = me
        pad.wait(0.1)
