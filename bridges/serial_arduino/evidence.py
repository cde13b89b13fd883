"""Whether what a port has said shows it to be a pad. No I/O and no clock here.

One line never does: a sensor prints 10000, a log has a row of five dashes, and a longer line is caught in the middle.
"""

import re

from pentapad.buttons import RELEASED
from pentapad.line import Hello, Message, Unreadable

RECENT_BYTES = 80
_BARE_DIGITS = re.compile(rb"^[01]{5}\r?$", re.MULTILINE)
_OTHER_NUMBER = re.compile(rb"^(?=[01]*[2-9])[0-9]{4,6}\r?$", re.MULTILINE)


class Evidence:
    def __init__(self, is_vouched_for: bool) -> None:
        self.valid_lines = 0
        self._is_vouched_for = is_vouched_for
        self._different: set[Message] = set()
        self._in_a_row = 0
        self._recent = b""

    def note_bytes(self, data: bytes) -> None:
        self._recent = (self._recent + data)[-RECENT_BYTES:]

    def note(self, message: Message) -> None:
        if isinstance(message, Unreadable):
            self._in_a_row = 0
            return
        self.valid_lines += 1
        self._in_a_row += 1
        if len(self._different) < 40:
            self._different.add(message)

    def is_enough(self, is_quiet: bool) -> bool:
        """`is_quiet` once a sketch that had more to say would have said it."""
        if self.valid_lines > 1 and any(isinstance(message, Hello) for message in self._different):
            return True
        # Five digits with nothing between them may be a measurement, which is never 00000 and seldom 11111.
        has_rested = self._is_vouched_for or RELEASED in self._different
        if _BARE_DIGITS.search(self._recent) and (_OTHER_NUMBER.search(self._recent) or not has_rested):
            return False
        if self._is_vouched_for:
            return self.valid_lines > 1 or (self._in_a_row == 1 and is_quiet)
        return self._in_a_row > 1 or len(self._different) > 1
