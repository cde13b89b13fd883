"""Sketches that nobody wrote, drawn from a seed, and a person who takes the lesson with them. All on supplied time.

python -m tests.rigs.dialects FIRST_SEED COUNT    # how many are learned and then read rightly
"""

import collections
import random
import re
import sys

from pentapad.bridges.serial_arduino.lesson import BUTTONS, Lesson
from pentapad.bridges.serial_arduino.reader import DialectReader
from pentapad.errors import Problem

from .serial_ports import as_heard

NAMES = [
    ("UP", "DOWN", "LEFT", "RIGHT", "PUSH"),
    ("up", "down", "left", "right", "fire"),
    ("Forward", "Back", "Left", "Right", "Button"),
    ("north", "south", "west", "east", "click"),
    ("oben", "unten", "links", "rechts", "drücken"),
    ("U", "D", "L", "R", "B"),
]
CHATTER = ["loop ok", "uptime {ms}", "battery {small} V", "free ram: {small}", "warming up", "[debug] tick {ms}"]
BANNERS = ["Joystick test v1.2", "Ready", "UP DOWN LEFT RIGHT PUSH", "Calibrating...", "Centre: 512, 512"]


class Stick:
    """Two axes with jitter, which take a moment to travel and lean a little to the side."""

    def __init__(self, rng, sketch):
        self.rng = rng
        self.low, self.high = rng.choice([(0, 1023), (0, 1023), (0, 4095), (0, 255), (-100, 100), (-1, 1), (0, 65535)])
        self.jitter, self.lean = rng.choice([0, 0.004, 0.01, 0.03]), rng.uniform(-0.15, 0.15)
        self.centre = [rng.uniform(-0.08, 0.08) for _ in "xy"]
        self.signs, self.travel = [rng.choice([-1, 1]) for _ in "xy"], rng.choice([0.01, 0.05, 0.12])
        self.at, self.place, sketch.travel = 0, [0, 0], 2 * self.travel

    def read(self, held, now):
        x, y = ("right" in held) - ("left" in held), ("up" in held) - ("down" in held)
        goals = (0.8 * x, 0.8 * y) if x and y else (x + self.lean * y, y + self.lean * x)
        step, self.at = (now - self.at) / self.travel, now
        self.place = [at + max(-step, min(step, goal - at)) for at, goal in zip(self.place, goals, strict=True)]
        levels = [
            max(-1, min(1, sign * at + centre + self.rng.uniform(-self.jitter, self.jitter)))
            for sign, at, centre in zip(self.signs, self.place, self.centre, strict=True)
        ]
        values = [self.low + (level + 1) / 2 * (self.high - self.low) for level in levels]
        return [f"{value:.2f}" if self.high == 1 else str(round(value)) for value in values]


# A kind takes (rng, sketch) and returns what one pass of loop() prints, given (held, held before, time).


def digits(rng, sketch):
    order, gap = rng.sample(BUTTONS, 5) + [None] * rng.choice([0, 0, 1, 3]), rng.choice(["", "", ",", " ", "\t", ";"])
    levels, on_change = rng.choice(["01", "10"]), rng.random() < 0.3
    return lambda held, before, now: (
        [] if on_change and held == before else [gap.join(levels[button in held] for button in order)]
    )


def repeated_words(rng, sketch):
    rest, prefix = rng.choice([None, "NONE", "centre", "-"]), rng.choice(["", "", "Direction: ", "> "])
    joint = rng.choice([None, " ", "-", "+", "", "lines"])
    sketch.has_diagonals = joint is not None

    def loop(held, before, now):
        words = [sketch.names[button] for button in BUTTONS if button in held] or [rest] * bool(rest)
        return [prefix + it for it in (words if joint == "lines" or not words else [(joint or "").join(words)])]

    return loop


def edges(rng, sketch):
    down, up = rng.choice(
        [
            ("{} pressed", "{} released"),
            ("{}:1", "{}:0"),
            ("+{}", "-{}"),
            ("{} down", "{} up"),
            ("Button {} ON", "Button {} OFF"),
            ("{}_PRESS", "{}_RELEASE"),
        ]
    )
    stamp = rng.choice(["", "", "{ms} "])
    names = sketch.names if rng.random() < 0.7 else {it: f"pin {pin}" for pin, it in enumerate(BUTTONS, start=2)}
    return lambda held, before, now: [
        stamp.format(ms=int(now * 1000)) + (down if it in held else up).format(names[it])
        for it in BUTTONS
        if (it in held) != (it in before)
    ]


def _labelled(rng, sketch):
    labels = rng.choice([("X", "Y", "SW"), ("A0", "A1", "B"), ("VRx", "VRy", "Button"), ("X-axis", "Y-axis", "Switch")])
    stick, sign, order = Stick(rng, sketch), rng.choice([": ", "=", " = ", ":", " "]), rng.sample(range(3), 3)
    levels = rng.choice(["01", "10", "10", ("off", "on"), ("HIGH", "LOW")])

    def fields(held, now):
        values = [*stick.read(held, now), levels["fire" in held]]
        return [f"{labels[at]}{sign}{values[at]}" for at in order]

    return fields


def labelled_values(rng, sketch):
    fields, gap, stamp = _labelled(rng, sketch), rng.choice([" ", " | ", ", ", "\t"]), rng.choice(["", "", "t={} "])
    return lambda held, before, now: [stamp.format(int(now * 1000)) + gap.join(fields(held, now))]


def value_a_line(rng, sketch):
    fields, divider = _labelled(rng, sketch), rng.choice([[], [], ["-----"], [""]])
    return lambda held, before, now: fields(held, now) + divider


def more_fields(rng, sketch):
    stick, gap, levels = Stick(rng, sketch), rng.choice([",", " ", ";", "\t", ", "]), rng.choice(["01", "10"])
    extras = rng.choices(["switch", "switch", "millis", "count", "floating"], k=rng.randrange(6))
    order, passes = rng.sample(["x", "y", "fire", *extras], 3 + len(extras)), iter(range(10**9))
    start, end = rng.choice([("", ""), ("", ""), ("<", ">"), ("S", "")])
    if end and rng.random() < 0.5:
        sketch.ending = ""

    def loop(held, before, now):
        x, y = stick.read(held, now)
        values = {"x": x, "y": y, "fire": levels["fire" in held], "switch": levels[0], "millis": int(now * 1000)}
        values |= {"count": next(passes) % 256, "floating": rng.randrange(250, 400)}
        return [start + gap.join(str(values[field]) for field in order) + end]

    return loop


def characters(rng, sketch):
    keys = dict(zip(BUTTONS, rng.choice(["wsad ", "UDLRF", "82465", "^v<>*", "FBLRX"]), strict=True))
    rest, sketch.ending = rng.choice(["", "", "."]), ""
    return lambda held, before, now: [keys[button] for button in BUTTONS if button in held] or [rest]


def stick_and_words(rng, sketch):
    """Two kinds in one sketch."""
    stick, fire = Stick(rng, sketch), rng.choice([edges, repeated_words])(rng, sketch)
    sketch.has_diagonals = True
    return lambda held, before, now: [
        "x={} y={}".format(*stick.read(held, now)),
        *fire(held & {"fire"}, before & {"fire"}, now),
    ]


KINDS = [digits, repeated_words, edges, labelled_values, value_a_line, more_fields, characters, stick_and_words]


class Sketch:
    def __init__(self, seed, kinds=KINDS):
        self.rng = rng = random.Random(seed)
        self.names = dict(zip(BUTTONS, rng.choice(NAMES), strict=True))
        self.ending, self.has_diagonals = rng.choice(["\r\n", "\r\n", "\n"]), True
        self.baud = rng.choice([9600, 9600, 9600, 115200, 115200, 57600, 38400, 19200])
        self.period = rng.choice([0.02, 0.05, 0.05, 0.1, 0.1, 0.2, 0.25])
        self.travel = 0  # how long the hand takes from one side to the other
        self.kind = rng.choice(kinds)
        self._loop = self.kind(rng, self)
        self._banner = rng.sample(BANNERS, rng.randrange(3))
        self._chatter, self._chatter_every = rng.choice(CHATTER + [None] * 6), rng.uniform(0.7, 9)
        self._pass_at, self._chatter_at, self._before = rng.uniform(0.1, 2), 2 + self._chatter_every, frozenset()
        self._has_started = False

    def reads(self, held, now, heard_at):
        """What it prints by this time, in the pieces that a computer listening at that speed would get."""
        if now < self._pass_at:
            return []
        self._pass_at = now + self.period
        lines = [] if self._has_started else self._banner
        if self._chatter and now >= self._chatter_at:
            self._chatter_at += self._chatter_every
            lines = [*lines, self._chatter.format(ms=int(now * 1000), small=self.rng.randrange(3, 6))]
        text = "".join(line + "\r\n" for line in lines)
        text += "".join(message + self.ending for message in self._loop(held, self._before, now))
        self._has_started, self._before = True, held
        data = text.encode() if heard_at == self.baud else as_heard(text.encode(), self.baud, heard_at)
        cut = self.rng.randrange(len(data) + 1)
        return [piece for piece in (data[:cut], data[cut:]) if piece]


STEP = 0.01


def take_lesson(sketch, rng, wiring=lambda asked: {asked}, said=None):
    """The dialect, and the time at which it was known. A person reads each prompt, presses, and lets go."""
    lesson, now, plan = Lesson(0, 115200, tries_other_speeds=True), 0, (frozenset(), 0, 0)
    said = [] if said is None else said
    while not lesson.dialect:
        now += STEP
        held = plan[0] if plan[1] <= now < plan[2] else frozenset()
        for number, data in enumerate(sketch.reads(held, now, lesson.baud) or [b""]):
            for line in lesson.hear(data, now + number / 1000):
                said.append(line)
                if "press" in line:
                    start = now + rng.uniform(0.3, 2.5)
                    plan = frozenset(wiring(lesson.asking)), start, start + rng.uniform(0.7, 2)
    return lesson.dialect, now


def misreading(sketch, dialect, now, rng):
    """Plays at random. Once the sketch has had time to report a change, the buttons must be exactly right."""
    reader, state, before = DialectReader(dialect), set(), frozenset()
    chords = [{button} for button in BUTTONS] + [set()] * 3
    if sketch.has_diagonals:
        chords += [{"up", "left"}, {"down", "right"}, {"up", "right", "fire"}, {"left", "fire"}]
    for chord in [*rng.sample(chords, len(chords)), *rng.sample(chords, len(chords)), set()]:
        held, changed_at = frozenset(chord), now
        while now < changed_at + 6 * sketch.period + 0.8:
            now += STEP
            for number, data in enumerate(sketch.reads(held, now, dialect.baud) or [b""]):
                for buttons in reader.feed(data, now + number / 1000):
                    state = {button for button in BUTTONS if getattr(buttons, button)}
                    if not state <= held | before:
                        return f"{sorted(state)} on the way from {sorted(before)} to {sorted(held)}"
            is_late = now - changed_at - sketch.travel > (1 if held - state else 4.5) * (sketch.period + 0.05)
            if state != held and is_late:
                return f"{sorted(state)} while {sorted(held)} is held"
        before = held
    return None


def outcome(seed, kinds=KINDS):
    """One of "right", "refused", "warned" and "wrong", and the details."""
    sketch, rng, said = Sketch(seed, kinds), random.Random(f"person {seed}"), []
    try:
        dialect, now = take_lesson(sketch, rng, said=said)
    except Problem as problem:
        return "refused", f"{sketch.kind.__name__}: {problem.cause}"
    wrong = misreading(sketch, dialect, now, rng)
    warned_of = " ".join(re.findall(r"can tap (.+?) by itself", " ".join(said))).split()
    verdict = "warned" if wrong and any(f"'{button}'" in wrong for button in warned_of) else "wrong"
    return (verdict, f"{sketch.kind.__name__}: {wrong}: {dialect}") if wrong else ("right", "")


def report(seeds, kinds=KINDS):
    counts = collections.Counter()
    for seed in seeds:
        verdict, details = outcome(seed, kinds)
        counts[verdict] += 1
        if details:
            print(seed, verdict, details, flush=True)
    print(dict(counts))


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    report(range(first, first + count))
