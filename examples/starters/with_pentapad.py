# Needs pentapad. In its folder, run: .venv/bin/python with_pentapad.py
import time

from pentapad import Controller

SERVER = "http://127.0.0.1:3000"
ROOM = ""
INVITE = ""

with Controller("Python", f"{SERVER}?invite={INVITE}", room=ROOM) as pad:
    pad.on_hit = lambda hit: print(hit.shot_by, "hit you")
    while pad.active:
        # Your idea goes here. The buttons are up, down, left, right and fire.
        for direction in ("up", "right", "down", "left"):
            pad.press(direction)
            pad.tap("fire")
            time.sleep(0.5)
            pad.release(direction)
