"""Runs under MicroPython's unix port: gives a pad's script its pins and its clock, and plays a timeline to it.

    CLOSURES='[[PIN, FROM_US, TO_US], ...]' micropython supplied_pins.py SCRIPT END_US

The serial line is stdin and stdout. What the script shows goes to stderr.
"""

import json
import os
import sys

script, end_us, closures = sys.argv[1], int(sys.argv[2]), json.loads(os.getenv("CLOSURES"))
WRAP = 1 << 30


class Clock:
    us = 0

    def ticks_ms(self):
        self.us += 200  # a script asks once a loop
        if self.us > end_us:
            sys.exit()
        return (self.us // 1000 - 100) % WRAP  # it wraps 100 ms in

    def sleep_us(self, us):
        self.us += us

    def ticks_add(self, ticks, more):
        return (ticks + more) % WRAP

    def ticks_diff(self, late, early):
        return (late - early + WRAP // 2) % WRAP - WRAP // 2


class Pin:
    IN, OUT, PULL_UP = "in", "out", "pull up"

    def __init__(self, name, mode=None, pull=None):
        self.name, self.pull, self.level = name, pull, 0

    def value(self, level=None):
        if level is not None and level != self.level:
            self.level = level
            print("lit" if level else "dark", file=sys.stderr)
        return int(self.pull == Pin.PULL_UP and not self.is_pressed())

    read_digital = value

    def set_pull(self, pull):
        self.pull = pull

    def is_pressed(self):
        return any(pin == self.name and start <= clock.us < end for pin, start, end in closures)


class Holder:
    def __init__(self, **members):
        for name, member in members.items():
            setattr(self, name, member)


def microbit():
    import select

    incoming = select.poll()
    incoming.register(sys.stdin, select.POLLIN)
    return Holder(
        Image=Holder(SURPRISED="lit", SKULL="lit", HAPPY="lit"),
        display=Holder(show=lambda face: print(face, file=sys.stderr), clear=lambda: print("dark", file=sys.stderr)),
        uart=Holder(init=int, any=lambda: incoming.poll(0), read=sys.stdin.buffer.read, write=sys.stdout.write),
        **{name: Pin(name) for name in ("pin0", "pin1", "pin2", "button_a", "button_b")},
    )


clock = Clock()
sys.modules.update(time=clock, machine=Holder(Pin=Pin), microbit=microbit())
with open(script) as source:  # noqa: PTH123 (MicroPython has no pathlib)
    exec(source.read(), {})
