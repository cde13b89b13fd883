"""Sits still until it is hit, then fires all round. Run: python grudge.py [SERVER]"""

import sys
import time

from pentapad import Controller

with Controller("Grudge", *sys.argv[1:2]) as pad:

    def take_revenge(hit):
        print(f"{hit.shot_by} hit me, and I have {hit.hp_remaining} left")
        for direction in ("up", "right", "down", "left"):
            pad.tap(direction, "fire")
            time.sleep(0.5)

    pad.on_hit = take_revenge
    pad.on_death = lambda death: print(f"{death.killed_by} got me")
    pad.on_spawn = lambda spawn: print(f"Back, at {spawn.x}, {spawn.y}")
    pad.wait()
