"""Further kinds of sketch for dialects.py, which the learner's thresholds were not chosen on.

python -m tests.rigs.more_dialects FIRST_SEED COUNT
"""

import json
import sys

from .dialects import BUTTONS, Stick, report


def json_object(rng, sketch):
    stick = Stick(rng, sketch)

    def loop(held, before, now):
        x, y = map(json.loads, stick.read(held, now))
        return [json.dumps({"ms": int(now * 1000), "stick": [x, y], "button": "fire" in held})]

    return loop


def bit_mask(rng, sketch):
    bits, inverse = dict(zip(BUTTONS, rng.sample(range(8), 5), strict=True)), rng.choice([0, 255])
    form = rng.choice(["{}", "0x{:02X}", "{:b}", "buttons={}"])
    return lambda held, before, now: [form.format(sum(1 << bits[button] for button in held) ^ inverse)]


def codes(rng, sketch):
    numbers, sketch.has_diagonals = dict(zip(BUTTONS, rng.sample(range(1, 10), 5), strict=True)), False
    on_change = rng.random() < 0.5
    return lambda held, before, now: [] if on_change and held == before else [str(sum(map(numbers.get, held)))]


def resistor_ladder(rng, sketch):
    levels, sketch.has_diagonals = dict(zip(BUTTONS, rng.sample([3, 144, 329, 505, 741], 5), strict=True)), False
    return lambda held, before, now: [f"key {min(map(levels.get, held), default=1020) + rng.randint(-3, 3)}"]


def word_on_change(rng, sketch):
    sketch.has_diagonals = False
    return lambda held, before, now: [next(map(sketch.names.get, held), "idle")] * (held != before)


def word_for_each_button(rng, sketch):
    levels = rng.choice([("off", "on"), ("open", "closed")])
    return lambda held, before, now: [" ".join(f"{sketch.names[it]}={levels[it in held]}" for it in BUTTONS)]


def letter_for_each_edge(rng, sketch):
    keys, sketch.ending = dict(zip(BUTTONS, "udlrf", strict=True)), ""
    return lambda held, before, now: [keys[it].upper() if it in held else keys[it] for it in sorted(held ^ before)]


def words_with_no_line_ending(rng, sketch):
    sketch.ending = rng.choice([";", " ", ""])
    return lambda held, before, now: [sketch.names[button] for button in BUTTONS if button in held]


KINDS = [
    *(json_object, bit_mask, codes, resistor_ladder),
    *(word_on_change, word_for_each_button, letter_for_each_edge, words_with_no_line_ending),
]

if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    report(range(first, first + count), KINDS)
