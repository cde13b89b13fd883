"""Everything that a sketch has said during a lesson, cut into messages in the way that fits it. No I/O here."""

import math
import re

from pentapad.line import MAX_LINE_LENGTH

from .splitting import PAUSE_SECONDS, Bursts, EndedMessages, Timed, guess_ending, text_decoder
from .takes import Message, message_at

LINE_SECONDS = 0.25  # a line that takes longer, and much longer than those at rest, is not going to end
LINE_AT_REST_SECONDS = 1.5


class Recording:
    """It takes messages for lines until one fails to end, and then cuts everything anew."""

    def __init__(self, starts_in_a_message: bool = False) -> None:
        self._cut_short = int(starts_in_a_message)
        self.ends_with = "\n"
        self.reads: list[tuple[float, bytes]] = []
        self.messages: list[Message] = []
        self._decoder = text_decoder()
        self._splitter: EndedMessages | Bursts = EndedMessages("\n")
        self._texts: list[Timed] = []
        self._unfinished: list[Timed] = []
        self._slowest_line = 0.0

    def hear(self, data: bytes, now: float, is_rest: bool) -> None:
        text = self._decoder.decode(data)
        if data:
            self.reads.append((now, data))
            self._texts.append((now, text))
        self.messages += [message_at(*timed) for timed in self._splitter.feed(text, now)]
        if self.ends_with == "\n" and self._has_no_lines(text, now, is_rest):
            self.ends_with = guess_ending(self._unfinished)
            self._splitter = splitter = EndedMessages(self.ends_with) if self.ends_with else Bursts()
            self.messages = [message_at(*timed) for at, piece in self._texts for timed in splitter.feed(piece, at)]

    def between(self, start: float, end: float = math.inf) -> list[Message]:
        return [message for message in self.messages[self._cut_short :] if start <= message.at < end]

    def lines(self) -> list[str]:
        """Whatever a line ending has ended, each from the pause before it."""
        lines: list[str] = []
        unfinished, heard_at = "", -math.inf
        for at, text in self._texts:
            *ended, unfinished = re.split("[\r\n]", text if at - heard_at > PAUSE_SECONDS else unfinished + text)
            lines += filter(None, ended)
            heard_at = at
        return lines

    def _has_no_lines(self, text: str, now: float, is_rest: bool) -> bool:
        age = now - self._unfinished[0][0] if self._unfinished else 0
        _, ending, rest = text.replace("\r", "\n").rpartition("\n")
        if ending:
            self._unfinished = []
            self._slowest_line = max(self._slowest_line, age if is_rest else 0)
        if rest:
            self._unfinished.append((now, rest))
        limit = LINE_AT_REST_SECONDS if is_rest else max(LINE_SECONDS, 2 * self._slowest_line)
        latest = self._unfinished[-6:]
        repeats = (
            len(latest) == 6 and len({piece for _, piece in latest}) == 1 and now - latest[0][0] > 6 * PAUSE_SECONDS
        )
        is_too_long = sum(len(piece) for _, piece in self._unfinished) > MAX_LINE_LENGTH
        return bool(rest and repeats) or (not ending and (age > limit or is_too_long))
