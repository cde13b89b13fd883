"""The line format that boards speak, on a serial port or on /line (see docs/reference/line-format.md). No I/O here."""

import json
import re
from dataclasses import dataclass

from .buttons import Buttons, parse_input
from .errors import BadInput
from .names import clean_name, printable

MAX_LINE_LENGTH = 256  # bytes; the longest real line, INPUT as JSON, has about 80
MAX_STORED_NAME = 40  # bytes of UTF-8: with more, a hello would not fit in an Uno's send buffer
ASK_FOR_HELLO = b"?\n"

_LETTERS = "UDLRF"
_STATE = re.compile(r"[U-][D-][L-][R-][F-]")
# The same separator throughout, or "10,0,1,1" from some sensor would pass for five buttons.
_DIGITS = re.compile(r"[01]([ \t]*,?[ \t]*)[01](?:\1[01]){3},?")
_HELLO = re.compile(r"PENTAPAD ([0-9]{1,3})(?: (.*))?")


@dataclass(frozen=True)
class Hello:
    """A board introduces itself, and so promises to repeat its state four times a second."""

    version: int
    name: str  # safe to show; empty if the board has none


@dataclass(frozen=True)
class Unreadable:
    """A line that was dropped."""

    text: str  # how it began, safe to show
    reason: str  # tells its sender how to mend it


Message = Buttons | Hello | Unreadable


class LineDecoder:
    """Feed it bytes as they come, and collect what they said. Use one for each connection."""

    def __init__(self) -> None:
        self._unfinished = b""
        self._pressed_digit = "1"
        self._votes_for_pull_ups = 0

    def feed(self, data: bytes) -> list[Message]:
        *lines, unfinished = (self._unfinished + data).replace(b"\r", b"\n").split(b"\n")
        self._unfinished = unfinished[: MAX_LINE_LENGTH + 1]  # enough to know that it is too long
        return [self._read(line) for line in lines if len(line) > MAX_LINE_LENGTH or line.strip()]

    def feed_frame(self, frame: bytes) -> list[Message]:
        """The same for a WebSocket frame, whose end also ends a line."""
        return self.feed(frame + b"\n")

    def _read(self, line: bytes) -> Message:
        text = line.decode(errors="replace").strip(" \t")
        if len(line) > MAX_LINE_LENGTH:
            return _unreadable(line, f"The line is longer than {MAX_LINE_LENGTH} bytes; end each one with a newline.")
        if _STATE.fullmatch(text):
            return Buttons._make(place != "-" for place in text)
        if _DIGITS.fullmatch(text):
            return self._read_digits([digit for digit in text if digit in "01"])
        if hello := _HELLO.fullmatch(text):
            return Hello(int(hello[1]), clean_name(hello[2] or ""))
        if not text.startswith("{"):
            return _unreadable(
                line, "A line needs five places, for up, down, left, right and fire: U---F or 1,0,0,0,1."
            )
        try:
            return parse_input(json.loads(text))
        except BadInput as error:
            return _unreadable(line, str(error))
        except ValueError:
            return _unreadable(line, "The line is not valid JSON; put the whole object on one line, with quoted keys.")

    def _read_digits(self, digits: list[str]) -> Buttons:
        # Opposite directions are seldom held together, so a pair that reads alike is a vote for that level as rest.
        pairs = (digits[:2], digits[2:4])
        self._votes_for_pull_ups += pairs.count(["1", "1"]) - pairs.count(["0", "0"])
        if self._votes_for_pull_ups:
            self._pressed_digit = "0" if self._votes_for_pull_ups > 0 else "1"
        return Buttons._make(digit == self._pressed_digit for digit in digits)


def _unreadable(line: bytes, reason: str) -> Unreadable:
    return Unreadable(printable(line[:40].decode(errors="replace")), reason)


def encode_buttons(buttons: Buttons) -> bytes:
    """What a board sends: `U---F` and a newline."""
    return "".join(letter if held else "-" for letter, held in zip(_LETTERS, buttons, strict=True)).encode() + b"\n"


def encode_feedback(feedback: str) -> bytes:
    """HIT, DIED or SPAWNED, for a board."""
    return f"{feedback}\n".encode()


def encode_name(name: str) -> bytes:
    """Asks a board to keep this name. An empty one makes it forget the name it has."""
    return f"NAME {clean_name(name)}".rstrip().encode() + b"\n"
