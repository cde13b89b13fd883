"""Proposes rules in which a number in a message tells whether a button is held."""

import functools
import math
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from .dialect import ANY_NUMBER, END, START, VALUE, Rule, Tokens, is_number, is_word, matcher, number
from .phrases import SLOWEST_REPEAT_SECONDS, are_codes, lasts_for
from .takes import Message, Take

LEAST_GAP = 0.08  # of its travel, between a button's level and any other, unless they are codes
SLACK = 0.08
STICK_THRESHOLD = 0.35  # of the way to its end: on a diagonal, a stick gets only 0.7 of the way

Samples = list[tuple[float, float]]  # time and value


class Field:
    """One number in the messages, and its samples in each take."""

    def __init__(self, pattern: str, takes: Sequence[Take]) -> None:
        self._pattern, self._takes = pattern, takes
        search = matcher(pattern).search
        self._samples = [
            [(message.at, number(found[1])) for message in take.messages if (found := search(message.text))]
            for take in takes
        ]
        self._values = {value for samples in self._samples for _, value in samples}
        self._are_codes = bool(self._values) and are_codes(self._values)
        self._rest = statistics.median_low([samples[-1][1] for samples in self._samples if samples] or [0])
        self._plateaus = [_plateau(samples, self._rest) if samples else None for samples in self._samples]

    def steady_rule(self, button: str) -> tuple[float, Rule] | None:
        """For a number that returns to rest. The first of the pair says how clear the rule is, from 0 to 1."""
        # The `X` of `on X: 5` is not reported only while something is on: that pattern is too narrow.
        if not all(self._samples) and not _is_plain(self._pattern):
            return None
        if self._is_seldom_reported:
            return None
        own, others = self._apart(self._plateaus, button)
        if own and (flag := self._flag(own[0])):
            return 1, flag
        return self._range(own, [*others, self._rest])

    def fading_rule(self, button: str) -> tuple[float, Rule] | None:
        """For a number that is printed only while something is held."""
        medians = [statistics.median_low(value for _, value in each) if each else None for each in self._samples]
        own = [each for take, each in zip(self._takes, self._samples, strict=True) if take.button == button]
        found = self._range(*self._apart(medians, button))
        if not found or min(map(len, own)) < 2 or self._are_codes or not _is_plain(self._pattern):
            return None
        return found[0], replace(found[1], lasts_ms=lasts_for([[at for at, _ in each] for each in own]))

    @functools.cached_property
    def _is_seldom_reported(self) -> bool:
        """Its message is repeated, but too slowly for a button, as a battery's level is. It can fit only by chance."""
        search = matcher(self._pattern).search
        messages = [message for take in self._takes for message in take.messages if search(message.text)]
        repeats = [then.at - message.at for message, then in pairwise(sorted(messages)) if message.text == then.text]
        return bool(repeats) and statistics.median(repeats) > SLOWEST_REPEAT_SECONDS

    def _apart(self, levels: Sequence[float | None], button: str) -> tuple[list[float], list[float]]:
        pairs = [(take.button, level) for take, level in zip(self._takes, levels, strict=True) if level is not None]
        return [level for who, level in pairs if who == button], [level for who, level in pairs if who != button]

    def _flag(self, level: float) -> Rule | None:
        """Several buttons in one number, each with a digit or a bit of its own."""
        levels = {level for level in self._plateaus if level is not None} - {self._rest}
        if level not in levels or len(levels) < 3 or not all(isinstance(it, int) and it >= 0 for it in self._values):
            return None
        side = Rule(self._pattern, above=0.5) if level > self._rest else Rule(self._pattern, below=0.5)
        steps = [str(abs(each - self._rest)) for each in levels]
        if all(step.rstrip("0") == "1" for step in steps) and set(str(self._rest)) <= set("01"):
            return replace(side, digit=len(str(abs(level - self._rest))) - 1)
        if all((int(each) ^ int(self._rest)).bit_count() == 1 for each in levels):
            return replace(side, bit=(int(level) ^ int(self._rest)).bit_length() - 1)
        return None

    def _range(self, own: list[float], others: list[float]) -> tuple[float, Rule] | None:
        """Half way to the nearest other level on each side."""
        if not own or not others or any(min(own) <= level <= max(own) for level in others):
            return None
        low, high = min(own), max(own)
        under = low - max((level for level in others if level < low), default=-math.inf)
        over = min((level for level in others if level > high), default=math.inf) - high
        gap = min(under, over)
        clarity = gap / (max(high, *others) - min(low, *others))
        if gap <= high - low or (clarity < LEAST_GAP and not self._are_codes):
            return None
        if self._are_codes and len(self._values) > 3:  # one that was never heard may mean anything
            under = over = 1
        elif math.inf in (under, over) and not self._are_codes:
            under, over = (2 * (1 - STICK_THRESHOLD) * side for side in (under, over))
        slack = 0 if self._are_codes else _rounded(gap * SLACK, gap)
        return clarity, Rule(self._pattern, _rounded(low - under / 2, gap), _rounded(high + over / 2, gap), slack)


class Values:
    def __init__(self, takes: Sequence[Take], outline: Callable[[Message], Tokens]) -> None:
        messages = {outline(message): message for take in takes if take.button for message in take.messages}
        patterns = {it for line, message in messages.items() for it in _patterns(message.shape, line)}
        plainest_first = sorted(patterns, key=lambda it: (it.count(" "), -it.count(ANY_NUMBER), it))
        self._fields = [Field(pattern, takes) for pattern in plainest_first]

    def steady_rules(self, button: str) -> list[Rule]:
        return _clearest_first([field.steady_rule(button) for field in self._fields])

    def fading_rules(self, button: str) -> list[Rule]:
        return _clearest_first([field.fading_rule(button) for field in self._fields])


def _clearest_first(found: Sequence[tuple[float, Rule] | None]) -> list[Rule]:
    """A stick that is pushed up also leans a little to one side, but up is clearer in the other number."""
    return [rule for _, rule in sorted(filter(None, found), key=lambda pair: -min(pair[0], 0.25))]


def _patterns(shape: Tokens, outline: Tokens) -> Iterator[str]:
    """Each number by the words before it, or else by its place in the line. Only the `2` of `pin 2: 1` is kept."""
    places = [place for place, token in enumerate(shape) if token == ANY_NUMBER]
    for place in places:
        named = [*shape[: places[0]], outline[places[0]], *shape[places[0] + 1 :]]
        for tokens in (list(shape), named):
            tokens[place] = VALUE
            labels = [at for at in range(place) if is_word(tokens[at])]
            for at in labels[-3:]:
                yield " ".join(tokens[at : place + 1])
            if not labels:
                yield " ".join([START, *(tokens[: places[-1] + 1] if any(map(is_word, shape)) else [*tokens, END])])


def _plateau(samples: Samples, rest: float) -> float:
    """Where the number stayed longest while it was far from rest."""
    far = max(abs(value - rest) for _, value in samples) / 2
    ends = [at for at, _ in samples[1:]] + [samples[-1][0]]
    away = sorted((value, end - at) for (at, value), end in zip(samples, ends, strict=True) if abs(value - rest) >= far)
    left = sum(seconds for _, seconds in away) / 2
    return next((value for value, seconds in away if (left := left - seconds) <= 0), away[-1][0])


def _is_plain(pattern: str) -> bool:
    tokens = pattern.split()
    return sum(map(is_word, tokens)) <= 1 and not any(map(is_number, tokens))


def _rounded(value: float, scale: float) -> float:
    return round(value) if scale > 64 and math.isfinite(value) else round(value, 3)
