"""Play from a terminal, even over SSH. Run: python terminal_keys.py [SERVER]

A terminal never says when a key is let go, so a direction holds until the next one, or until X stops the tank.
"""

import contextlib
import re
import sys

import click

from pentapad import Controller

# WASD; the arrows on Unix, in its two modes; the arrows on Windows.
DIRECTIONS = {
    "up": ("w", "W", "\x1b[A", "\x1bOA", "\xe0H"),
    "down": ("s", "S", "\x1b[B", "\x1bOB", "\xe0P"),
    "left": ("a", "A", "\x1b[D", "\x1bOD", "\xe0K"),
    "right": ("d", "D", "\x1b[C", "\x1bOC", "\xe0M"),
}
KEY = re.compile(r"\x1b[\[O].|\xe0.|.")  # quick typing arrives as several keys at once

with Controller("Typist", *sys.argv[1:2]) as pad, contextlib.suppress(KeyboardInterrupt, EOFError):
    print("Arrows or WASD drive, X stops, Space fires, Ctrl-C leaves.")
    while pad.active:
        for key in KEY.findall(click.getchar()):
            if key == " ":
                pad.tap("fire")
            elif key in ("x", "X"):
                pad.release()
            elif direction := [name for name, keys in DIRECTIONS.items() if key in keys]:
                pad.hold(*direction)
