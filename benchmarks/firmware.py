"""From a contact closing to the last byte of its report, on the simulated Uno: python -m benchmarks.firmware

All times are simulated, so every machine prints the same figures. USB is left out.
"""

import bisect
import itertools
import random
import statistics
from typing import NamedTuple

from pentapad.buttons import RELEASED, Buttons
from pentapad.line import LineDecoder
from tests.rigs.uno import PINS, TUTORIAL, Uno

PRESSES = 200
FIRM_US = 100  # a closure this long is a press; anything much shorter could be noise


class Result(NamedTuple):
    latencies_us: list[float]  # one for each press that was reported
    lost: int
    false_edges: int


def bounce(chance: random.Random) -> list[float]:
    """4 to 16 extra flips, the last of them 5 ms after the first edge."""
    return [*sorted(round(chance.uniform(0, 5000), 1) for _ in range(2 * chance.randint(2, 8) - 1)), 5000]


def first_firm_closure(flips: list[float]) -> float:
    edges = [0, *flips, float("inf")]
    return next(start for start, end in zip(edges[::2], edges[1::2], strict=True) if end - start >= FIRM_US)


def measure(sketch, *, bouncing=False, hold_us=None, gap_us=(60_000, 120_000), presses=PRESSES, seed=1) -> Result:
    """Press one button after another, at random moments, and compare the reports with what was done."""
    chance = random.Random(seed)
    done = []
    with Uno(sketch, stepped=True) as uno:
        uno.run(200_000)
        for _ in range(presses):
            button, flips = chance.choice(list(PINS)), bounce(chance) if bouncing else []
            done.append((button, first_firm_closure(flips)))
            uno.command("wait", 0)  # its "done" marks the time of the press
            uno.press(button, flips)
            uno.command("wait", hold_us or chance.uniform(60_000, 120_000))
            uno.release(button, bounce(chance) if bouncing else [])
            uno.command("wait", chance.uniform(*gap_us))
        uno.send(b"\xff")  # marks the end
        uno.command("wait", 5000)
        uno.wait_for("rx ff", timeout=280)
        pressed_at = [event.us for event in uno.events if event.text == "done"][1::3]
        return _score(done, pressed_at[:presses], uno.lines())


def _score(done, pressed_at, lines) -> Result:
    decoder = LineDecoder()
    reports = [(us, said) for us, text in lines for said in decoder.feed_frame(text.encode())]
    reports = [(0, RELEASED), *((us, said) for us, said in reports if isinstance(said, Buttons))]
    latencies, edges = {}, 0
    for (_, before), (us, after) in itertools.pairwise(reports):
        edges += sum(was != now for was, now in zip(before, after, strict=True))
        press = bisect.bisect(pressed_at, us) - 1
        button, firm_after = done[press]
        if getattr(after, button):
            latencies.setdefault(press, us - pressed_at[press] - firm_after)
    return Result(list(latencies.values()), len(done) - len(latencies), edges - 2 * len(latencies))


def main() -> None:
    print(f"{PRESSES} presses a case. Microseconds from the first closure that lasts {FIRM_US} us, median / worst.")
    for name, sketch in (("pentapad", "joypad"), ("tutorial", TUTORIAL)):
        print(name)
        for case, result in (("clean", measure(sketch)), ("5 ms of bounce", measure(sketch, bouncing=True))):
            times = f"{statistics.median(result.latencies_us):.0f} / {max(result.latencies_us):.0f}"
            print(f"  {case:<24}{times}, {result.false_edges} false edges, {result.lost} lost")
        print(f"  {'10 ms taps lost':<24}{measure(sketch, hold_us=10_000).lost}")
        print(f"  {'20 us spikes reported':<24}{len(measure(sketch, hold_us=20).latencies_us)}")


if __name__ == "__main__":
    main()
