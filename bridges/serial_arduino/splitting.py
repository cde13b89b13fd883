"""Cutting a sketch's bytes into messages, whether or not it ends them. No I/O and no clock here."""

import codecs
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from pentapad.line import MAX_LINE_LENGTH

PAUSE_SECONDS = 0.015  # longer than any gap inside one print(), even at 2400 baud
LONGEST_BURST = 64

Timed = tuple[float, str]


def text_decoder() -> codecs.IncrementalDecoder:
    return codecs.getincrementaldecoder("utf-8")("replace")


class EndedMessages:
    """Messages that end with a line ending, or with one other character."""

    def __init__(self, ends_with: str) -> None:
        self._ends = re.compile(f"[\r\n{re.escape(ends_with)}]")
        self._unfinished = self._label = ""

    def feed(self, text: str, now: float) -> list[Timed]:
        *pieces, unfinished = self._ends.split(self._unfinished + text)
        self._unfinished = unfinished[: MAX_LINE_LENGTH + 1]
        messages = []
        for piece in pieces:
            if 0 < len(piece) <= MAX_LINE_LENGTH:
                # println("X:") and then println(x) are one message.
                label, self._label = self._label, piece if piece.rstrip().endswith((":", "=")) else ""
                messages.append((now, label + piece if label and not piece[0].isalpha() else piece))
        return messages


class Bursts:
    """Messages that nothing ends, before they are known: a pause ends one, and `UPUP` is two. Lines are dropped."""

    def __init__(self) -> None:
        self._burst: list[Timed] = []

    def feed(self, text: str, now: float) -> list[Timed]:
        messages = self._cut(is_over=True) if self._burst and now - self._burst[-1][0] > PAUSE_SECONDS else []
        for character in text:
            self._burst.append((now, character))
            if character in "\r\n":
                self._burst.clear()
            elif len(self._burst) >= LONGEST_BURST:
                messages += self._cut(is_over=False)
        return messages

    def _cut(self, is_over: bool) -> list[Timed]:
        text = "".join(character for _, character in self._burst)
        size = next((size for size in range(1, len(text) // 2 + 1) if text[size:] == text[:-size]), len(text))
        if is_over and (len(text) % size or (text.isdigit() and 4 <= len(text) <= 8)):
            size = len(text)
        if size == len(text) and (not is_over or re.search(r"(\D)\1{5}", text)):
            size = 1
        whole = len(text) - len(text) % size
        messages = [(self._burst[at + size - 1][0], text[at : at + size]) for at in range(0, whole, size)]
        del self._burst[:whole]
        return messages


class KnownMessages:
    """Messages that nothing ends, once they are known. Each counts as soon as its last character is here."""

    def __init__(self, known: Sequence[str]) -> None:
        self.met_other_text = False  # in the latest piece
        self._is_skipping = False  # it is in the middle of something else, such as a debugging line
        self._known = sorted(known, key=len, reverse=True)
        self._unfinished = ""
        self._heard_at = 0.0

    def feed(self, text: str, now: float) -> list[Timed]:
        self.met_other_text = False
        if not text:
            return []
        if self._is_skipping and now - self._heard_at > PAUSE_SECONDS:
            self._is_skipping = False
        self._heard_at = now
        *lines, rest = re.split("[\r\n]", self._unfinished + text)
        self._is_skipping &= not lines
        messages = []
        while not self._is_skipping and (message := next(filter(rest.startswith, self._known), "")):
            messages.append((now, message))
            rest = rest.removeprefix(message)
        self._is_skipping |= not any(message.startswith(rest) for message in self._known)
        self._unfinished = "" if self._is_skipping else rest
        self.met_other_text = self._is_skipping or bool(lines)
        return [] if self._is_skipping else messages


def guess_ending(reads: Sequence[Timed]) -> str:
    """The character that ends the messages in these reads, which no line ending does. Empty if there is none."""
    text = "".join(piece for _, piece in reads)
    if not any(map(str.isalnum, text)):
        return ""
    before_pauses = [piece[-1] for (at, piece), (then, _) in pairwise(reads) if then - at > PAUSE_SECONDS]
    signs = Counter(character for character in text if not character.isalnum())
    if len(before_pauses) < 3 and len(text) > LONGEST_BURST:  # it never pauses
        return min((sign for sign in signs if signs[sign] > 2 and sign not in "-."), key=signs.__getitem__, default="")
    [(last, _)] = Counter([*before_pauses, text[-1]]).most_common(1)
    return last if last in signs and last * 2 not in text else ""
