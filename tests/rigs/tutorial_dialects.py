"""Kinds of sketch for dialects.py in the wording that beginners' tutorials use.

python -m tests.rigs.tutorial_dialects FIRST_SEED COUNT
"""

import sys

from .dialects import BUTTONS, Stick, report

DIRECTIONS = BUTTONS[:4]


def pressed_or_not(rng, sketch):
    stick, unit = Stick(rng, sketch), rng.choice(["", "V", "%"])
    on, off = rng.choice([("pressed", "not pressed"), ("Pressed", "Not Pressed"), ("PRESSED", "RELEASED")])

    def loop(held, before, now):
        x, y = stick.read(held, now)
        return [f"X: {x}{unit}, Y: {y}{unit}, Button: {on if 'fire' in held else off}"]

    return loop


def sentences(rng, sketch):
    said, rest = rng.choice([("{} button is pressed", "No button is pressed"), ("Moving {}", "Not moving")])
    return lambda held, before, now: [said.format(sketch.names[it]) for it in BUTTONS if it in held] or [rest]


def line_for_each_button(rng, sketch):
    return lambda held, before, now: [
        f"Button {number} is {'pressed' if it in held else 'not pressed'}" for number, it in enumerate(BUTTONS, start=1)
    ]


def values_and_direction(rng, sketch):
    stick = Stick(rng, sketch)

    def loop(held, before, now):
        direction = "-".join(it.title() for it in DIRECTIONS if it in held) or "Center"
        x, y = stick.read(held, now)
        return [f"x = {x}, y = {y}, sw = {int('fire' not in held)} -> {direction}"]

    return loop


def word_after_values(rng, sketch):
    stick = Stick(rng, sketch)
    return lambda held, before, now: [
        "({}, {})".format(*stick.read(held, now)) + (" Button pressed" if "fire" in held else "")
    ]


def label_for_each_button(rng, sketch):
    return lambda held, before, now: ["  ".join(f"{sketch.names[it]}: {int(it not in held)}" for it in BUTTONS)]


def commands_and_edges(rng, sketch):
    def loop(held, before, now):
        lines = [f"COMMAND {it.upper()}" for it in DIRECTIONS if it in held]
        if "fire" in held ^ before:
            lines.append(f"The button is {'pressed' if 'fire' in held else 'released'}")
        return lines

    return loop


KINDS = [
    *(pressed_or_not, sentences, line_for_each_button, values_and_direction),
    *(word_after_values, label_for_each_button, commands_and_edges),
]

if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    report(range(first, first + count), KINDS)
