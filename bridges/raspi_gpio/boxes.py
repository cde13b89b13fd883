"""Which boxes there are and how each is wired, from --pad or from the settings file."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pentapad.buttons import Buttons
from pentapad.errors import Problem
from pentapad.names import MAX_NAME_LENGTH, printable, valid_name
from pentapad.settings import Settings, Table, player_name

from .pins import ALWAYS_PULLED_UP, BadPin, parse_pin, pin_label

BUTTONS = Buttons._fields
SIGNALS = ("led", "buzzer")
PULLS = ("up", "down")
DEFAULT_PINS = (17, 27, 22, 23, 24)
DEFAULT_DEBOUNCE_MS = 5
DEBOUNCE_RANGE_MS = (1, 100)

_PAD_ADVICE = "Write --pad NAME=UP,DOWN,LEFT,RIGHT,FIRE, such as --pad Ann=17,27,22,23,24. Add ,led=25 for an LED."


@dataclass(frozen=True)
class Box:
    name: str | None = None
    pins: tuple[int, ...] = DEFAULT_PINS  # in the order of BUTTONS
    signals: dict[str, int] = field(default_factory=dict)  # the LED's pin and the buzzer's, if it has them
    pull: str = "up"  # "up" for switches to ground, "down" for switches to 3.3 V
    debounce_ms: float = DEFAULT_DEBOUNCE_MS

    @property
    def device(self) -> str:
        return "gpio-" + "-".join(map(str, self.pins))

    @property
    def title(self) -> str:
        return f"{self.name}'s box" if self.name else f"the box on GPIO{self.pins[0]}"

    @property
    def wires(self) -> dict[str, int]:
        return dict(zip(BUTTONS, self.pins, strict=True)) | self.signals


def choose_boxes(
    settings: Settings, pads: Sequence[str] = (), pull: str | None = None, debounce_ms: float | None = None
) -> list[Box]:
    """Those given with --pad; failing that, those in the settings; failing that, the usual one. Flags win."""
    usual = usual_box(settings)
    boxes = [_from_flag(pad, usual) for pad in pads] or saved_boxes(settings) or [usual]
    boxes = [replace(box, pull=pull or box.pull, debounce_ms=debounce_ms or box.debounce_ms) for box in boxes]
    check_wiring(boxes)
    return boxes


def usual_box(settings: Settings) -> Box:
    """The default pins, with whatever [gpio] sets for every box."""
    return _with_switch_settings(Box(), settings.gpio)


def saved_boxes(settings: Settings) -> list[Box]:
    return [_from_table(table, usual_box(settings)) for table in settings.gpio.tables("box")]


def check_wiring(boxes: Sequence[Box]) -> None:
    uses: dict[int, str] = {}
    for box in boxes:
        for role, pin in box.wires.items():
            use = f"`{role}` of {box.title}"
            if pin in uses:
                raise Problem(
                    f"{pin_label(pin)} is used twice: for {uses[pin]} and for {use}.",
                    "Give every switch, LED and buzzer a pin of its own.",
                )
            uses[pin] = use
            if box.pull == "down" and role in BUTTONS and pin in ALWAYS_PULLED_UP:
                raise Problem(
                    f"{pin_label(pin)} cannot be pulled down, because the Pi has a resistor that pulls it up.",
                    f"Move {use} to another pin, or wire the switches to ground.",
                )


def _with_switch_settings(box: Box, table: Table) -> Box:
    pull = table.choice("pull", PULLS) or box.pull
    return replace(box, pull=pull, debounce_ms=table.number("debounce_ms", *DEBOUNCE_RANGE_MS) or box.debounce_ms)


def _from_table(table: Table, usual: Box) -> Box:
    def pin(key: str) -> int:
        if (typed := table.value(key)) is None:
            raise table.mistake(key, "is missing", "A box needs a pin for each of up, down, left, right and fire.")
        try:
            return parse_pin(typed)
        except BadPin as bad:
            raise table.mistake(key, f"is {str(typed)[:20]}, which {bad.complaint}", bad.advice) from None

    table.allow("name", *BUTTONS, *SIGNALS, "pull", "debounce_ms")
    signals = {key: pin(key) for key in SIGNALS if table.value(key) is not None}
    box = replace(usual, name=player_name(table, "name"), pins=tuple(map(pin, BUTTONS)), signals=signals)
    return _with_switch_settings(box, table)


def _from_flag(pad: str, usual: Box) -> Box:
    def wrong(complaint: str, advice: str = _PAD_ADVICE) -> Problem:
        return Problem(f"Cannot use --pad {printable(pad[:80])}: {printable(complaint)}.", advice)

    def pin(typed: str) -> int:
        try:
            return parse_pin(typed)
        except BadPin as bad:
            raise wrong(f"{typed.strip()[:20]} {bad.complaint}", bad.advice) from None

    typed_name, equals, wiring = pad.partition("=")
    name = valid_name(typed_name)
    if not equals or name is None:
        raise wrong(f"it must begin with a name of 1 to {MAX_NAME_LENGTH} characters and =")
    parts = [part for part in re.split("[,;]", unicodedata.normalize("NFKC", wiring)) if part.strip()]
    pins = tuple(pin(part) for part in parts if "=" not in part)
    if len(pins) != len(BUTTONS):
        raise wrong(f"it needs five pins, not {len(pins)}")
    # An output has to be asked for by name: driving a pin that has a switch on it would short it.
    signals: dict[str, int] = {}
    for key, typed in (part.split("=", 1) for part in parts if "=" in part):
        if (role := key.strip().lower()) not in SIGNALS or role in signals:
            raise wrong("only one led= and one buzzer= may follow the pins")
        signals[role] = pin(typed)
    return replace(usual, name=name, pins=pins, signals=signals)
