"""The Pi's 40-pin header, and the ways in which people write a pin. Everywhere else a pin is its BCM number."""

import re
import unicodedata

from pentapad.errors import BadInput

# From position 1 to 40, two to a row. It is the same on every Pi from the Zero to the 5.
# fmt: off
HEADER: tuple[int | str, ...] = (
    "3.3 V", "5 V",   2, "5 V",        3, "ground",   4, 14,          "ground", 15,
    17, 18,           27, "ground",    22, 23,        "3.3 V", 24,    10, "ground",
    9, 25,            11, 8,           "ground", 7,   0, 1,           5, "ground",
    6, 12,            13, "ground",    19, 16,        26, 20,         "ground", 21,
)
# fmt: on
PINS = sorted(pin for pin in HEADER if isinstance(pin, int))
ALWAYS_PULLED_UP = (2, 3)  # by resistors on the board, for I2C


class BadPin(BadInput):
    """Not a pin that can be used. `complaint` finishes a sentence that begins with what was typed."""

    def __init__(self, complaint: str, advice: str) -> None:
        super().__init__(complaint, advice)
        self.complaint = complaint
        self.advice = advice

    def __str__(self) -> str:
        return f"That {self.complaint}. {self.advice}"


def parse_pin(typed: object) -> int:
    """Read 17, GPIO17, BCM17 or BOARD11, in any letter case."""
    text = unicodedata.normalize("NFKC", str(typed)).strip().upper()
    if re.fullmatch(r"GND|GROUND|5 ?V|3V3|3\.3 ?V|VCC", text):
        raise BadPin("is a power pin", "Name only the GPIO pin of each switch, not the wire that they share.")
    found = re.fullmatch(r"(GPIO|BCM|BOARD)?[ _-]?([0-9]{1,4})", text)
    if not found:
        raise BadPin("is not a pin", "Write 17, GPIO17 or BCM17 for a GPIO number, or BOARD11 for a header position.")
    number = int(found[2])
    if found[1] == "BOARD":
        return _at_position(number)
    if number not in PINS:
        hint = f" For position {number} on the header, write BOARD{number}." if number <= len(HEADER) else ""
        raise BadPin("does not exist", f"GPIO numbers go from 0 to {PINS[-1]}.{hint}")
    return number


def pin_label(pin: int) -> str:
    """Both numbers, because mixing them up is the commonest wiring mistake."""
    return f"GPIO{pin} (BOARD{HEADER.index(pin) + 1})"


def _at_position(position: int) -> int:
    if not 1 <= position <= len(HEADER):
        raise BadPin("does not exist", f"The header's positions go from BOARD1 to BOARD{len(HEADER)}.")
    pin = HEADER[position - 1]
    if isinstance(pin, str):
        hint = f" If you meant GPIO{position}, write that." if position in PINS else ""
        raise BadPin(f"is a power pin ({pin})", f"Move the wire to a GPIO pin.{hint}")
    return pin
