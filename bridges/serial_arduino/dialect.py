"""What somebody else's sketch prints, as one rule for each button (see docs/guides/any-sketch.md). No I/O here.

A message is matched as its tokens with one space between them, so `X:509` and `X : 509` are the same.
"""

import functools
import math
import re
from dataclasses import dataclass
from typing import NamedTuple

ANY_NUMBER, VALUE, START, END, SPACE = "{n}", "{value}", "{start}", "{end}", "{space}"

_NUMBER = r"0x[0-9a-fA-F]+|-?[0-9]+(?:\.[0-9]+)?"
# The 0 of `A0=510` belongs to its label, but the 512 of `X512` is a value. In `3-4` the dash is no sign.
_WORD = r"[^\W\d_]+(?:[0-9]{1,2}(?=\s*[:=])|(?<=\bA)[0-9](?=\s+-?[0-9]))?"
_TOKEN = rf"{_WORD}|(?<=[0-9])-|{_NUMBER}|\S"
_MESSAGE_TOKENS = re.compile(_TOKEN)
_PATTERN_TOKENS = re.compile(r"\{(?:n|value|start|end|space)\}|(?<!\S)[^\W\d_]+[0-9]{1,2}(?!\S)|" + _TOKEN)
_IS_NUMBER = re.compile(_NUMBER)

Tokens = tuple[str, ...]


def tokens_of(message: str) -> Tokens:
    return tuple(_MESSAGE_TOKENS.findall(message)) or (SPACE,)


def pattern_tokens(pattern: str) -> Tokens:
    return tuple(_PATTERN_TOKENS.findall(pattern))


def is_number(token: str) -> bool:
    return _IS_NUMBER.fullmatch(token) is not None


def is_word(token: str) -> bool:
    return token[0].isalpha()


def number(token: str) -> float:
    return float(token) if "." in token else int(token, 16 if "x" in token else 10)


@functools.lru_cache(maxsize=4096)
def matcher(pattern: str) -> re.Pattern[str]:
    """Finds the pattern's tokens, in a row, in a message's. Its group is the {value}."""
    tokens = pattern_tokens(pattern)
    forms = {ANY_NUMBER: f"(?:{_NUMBER})", VALUE: f"({_NUMBER})"}
    body = " ".join(forms.get(token) or re.escape(token) for token in tokens if token not in (START, END))
    return re.compile(("^" if START in tokens else r"(?<!\S)") + body + ("$" if END in tokens else r"(?!\S)"))


@dataclass(frozen=True)
class Rule:
    """When one button is held."""

    says: str  # a message with this pattern presses it; or, if the pattern has a {value}, tells whether it is held
    above: float = -math.inf
    below: float = math.inf
    slack: float = 0  # how far past those limits a held button stays held, so that jitter cannot make it flutter
    bit: int | None = None  # only this bit of the value counts; 0 is the lowest
    digit: int | None = None  # or only this digit; 0 is the last
    until: tuple[str, ...] = ()  # a message with one of these patterns releases it
    lasts_ms: float = math.inf  # it is released this long after its last message

    def verdict(self, text: str, is_held: bool) -> bool | None:
        """Whether the button is held, or None if this message is not about it."""
        if found := matcher(self.says).search(text):
            return self._is_in_range(number(found[1]), is_held) if found.lastindex else True
        if any(matcher(pattern).search(text) for pattern in self.until):
            return False
        return None

    def _is_in_range(self, value: float, is_held: bool) -> bool:
        if self.bit is not None:
            value = int(value) >> self.bit & 1
        elif self.digit is not None:
            value = int(value) // 10**self.digit % 10
        slack = self.slack if is_held else 0
        return self.above - slack < value < self.below + slack


class Dialect(NamedTuple):
    rules: tuple[Rule, ...]  # for up, down, left, right and fire
    words: tuple[str, ...]  # those of its messages; a line with others is debugging output
    ends_with: str = "\n"  # empty if nothing ends a message, and then `words` are the messages themselves
    baud: int = 115200

    def known_tokens(self) -> set[str]:
        return {*self.words, *(token for word in self.words for token in tokens_of(word))}

    def unlisted_words(self) -> list[str]:
        """Words of its rules for which the reader would drop a message."""
        tokens = [token for rule in self.rules for it in (rule.says, *rule.until) for token in pattern_tokens(it)]
        return [token for token in tokens if is_word(token) and token not in self.known_tokens()]
