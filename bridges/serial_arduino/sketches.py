"""The [serial] table of the settings: learned sketches, and sockets that always hold a pad."""

import math
import sys

from pentapad.buttons import Buttons
from pentapad.settings import Settings, Table, folded_id, load_settings

from .dialect import END, SPACE, START, VALUE, Dialect, Rule, pattern_tokens
from .ports import Port

_BLANKS = {" ": SPACE, "\t": "{tab}"}  # an editor would trim them
_ENDINGS = {"line": "\n", "nothing": "", **{name: blank for blank, name in _BLANKS.items()}}
_HUGE = sys.float_info.max


class SerialSettings:
    """Raises Problem for a mistake in the table."""

    def __init__(self, settings: Settings) -> None:
        self.path = settings.path
        self._settings = settings
        table = settings.serial
        table.allow("sketch", "sockets")
        self._sockets = table.texts("sockets")
        for socket in self._sockets:
            if "@" not in socket:
                raise table.mistake("sockets", f'cannot hold "{socket[:40]}"', "Use the ids that the doctor shows.")
        self._dialects: dict[str, Dialect] = {}
        for sketch in table.tables("sketch"):
            device = folded_id(_required(sketch, "device"))
            if device in self._dialects:
                raise sketch.mistake("device", "is that of an earlier sketch", "Delete one of the two.")
            self._dialects[device] = _dialect(sketch)

    def is_pad_socket(self, port: Port) -> bool:
        return folded_id(port.key) in map(folded_id, self._sockets)

    def dialect_for(self, port: Port) -> Dialect | None:
        return self._dialects.get(folded_id(port.key)) or self._dialects.get(port.usb_id)

    def was_learned_elsewhere(self, port: Port) -> bool:
        """A board like this one was learned in another socket, and nothing tells whether this is the same."""
        is_twin = not port.serial and any(device.startswith(f"{port.usb_id}@") for device in self._dialects)
        return is_twin and not self.dialect_for(port)

    def save_socket(self, port: Port) -> None:
        latest = self._afresh()
        if not latest.is_pad_socket(port):
            latest._settings.save(("serial",), {"sockets": [*latest._sockets, port.key]})
        self._sockets.append(port.key)

    def save_dialect(self, port: Port, dialect: Dialect) -> None:
        latest = self._afresh()
        devices = [*latest._dialects, folded_id(port.key)]
        ending = next((name for name, text in _ENDINGS.items() if text == dialect.ends_with), dialect.ends_with)
        words = [word.translate(str.maketrans(_BLANKS)) for word in dialect.words]
        values: dict[str, object] = {"device": port.key, "baud": dialect.baud, "ends_with": ending, "words": words}
        values |= {button: _written(rule) for button, rule in zip(Buttons._fields, dialect.rules, strict=True)}
        latest._settings.save(("serial", "sketch", devices.index(devices[-1])), values)

    def _afresh(self) -> "SerialSettings":
        """The file may have been edited meanwhile, and a sketch is saved by its position."""
        return SerialSettings(load_settings(self.path)) if self.path.exists() else self


def _written(rule: Rule) -> dict[str, object]:
    unset = vars(Rule(""))
    values = {key: None if value == unset[key] else value for key, value in vars(rule).items()}
    return values | {"until": list(rule.until) or None, "lasts_ms": values["lasts_ms"] and round(rule.lasts_ms)}


def _dialect(table: Table) -> Dialect:
    table.allow("device", "baud", "ends_with", "words", *Buttons._fields)
    typed = table.text("ends_with") or "line"
    ends_with = _ENDINGS.get(typed.lower(), typed)
    if len(ends_with) > 1:
        raise table.mistake("ends_with", f'cannot be "{typed[:40]}"', 'Use "line", "nothing" or one character.')
    words = table.texts("words")
    for blank, name in _BLANKS.items():
        words = [word.replace(name, blank) for word in words]
    baud = table.number("baud", 300, 4_000_000) or 115200
    if baud == 1200 or baud != int(baud):
        raise table.mistake("baud", f"cannot be {baud}", "Use the number in the sketch's Serial.begin(), but not 1200.")
    dialect = Dialect(tuple(_rule(table.table(it)) for it in Buttons._fields), tuple(words), ends_with, int(baud))
    if unlisted := dialect.unlisted_words():
        raise table.mistake("words", f'lacks "{unlisted[0][:40]}"', "List every word of the buttons' messages.")
    return dialect


def _rule(table: Table) -> Rule:
    table.allow(*vars(Rule("")))
    says, until = _required(table, "says"), table.texts("until")
    for key, pattern in [("says", says), *(("until", pattern) for pattern in until)]:
        tokens = pattern_tokens(pattern)
        if set(tokens) <= {START, END} or tokens.count(VALUE) > (key == "says"):
            raise table.mistake(key, f'cannot be "{pattern[:40]}"', "Quote the message. `says` may have one {value}.")
    above, below = table.number("above", -_HUGE, _HUGE), table.number("below", -_HUGE, _HUGE)
    if (VALUE in says) == (above is None and below is None):
        raise table.mistake("says", "does not fit its limits", "A {value} needs `above` or `below`, and they need it.")
    above, below = -math.inf if above is None else above, math.inf if below is None else below
    if above >= below:
        raise table.mistake("above", "must be less than `below`", "The button is held while the value is between them.")
    lasts_ms = table.number("lasts_ms", 1, 10_000) or math.inf
    if VALUE not in says and not until and lasts_ms == math.inf:
        raise table.mistake("until", "is missing", "Give `until` or `lasts_ms`, or the button is never released.")
    bit, digit = (None if (it := table.number(key, 0, 63)) is None else int(it) for key in ("bit", "digit"))
    return Rule(says, above, below, table.number("slack", 0, _HUGE) or 0, bit, digit, tuple(until), lasts_ms)


def _required(table: Table, key: str) -> str:
    if (text := table.text(key)) is None:
        raise table.mistake(key, "is missing", "Add it, or delete this sketch and run: pentapad serial --learn")
    return text
