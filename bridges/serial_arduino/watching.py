"""Tells when a press has come and gone, before it is known what a press looks like. No I/O and no clock here.

A press is anything that differs from rest for a while and then stops: a new kind of message, or a number that leaves
its resting range. A counter leaves and never returns, and jitter never leaves.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from .dialect import ANY_NUMBER, Tokens, is_word, number
from .takes import Message

SHORTEST_PRESS_SECONDS = 0.08
SETTLE_SECONDS = 0.4
UNSURE_SECONDS = 3.5  # how long to wait for a release that may never be reported
ENDLESS_SECONDS = 10
SLOW_SECONDS = 1.1  # what comes by the clock, and more slowly than this, is no report of the buttons

Field = tuple[Tokens, int]


class Rest:
    """What the sketch says when nothing is held."""

    def __init__(self, messages: Sequence[Message]) -> None:
        seen: defaultdict[Field, list[str]] = defaultdict(list)
        for message in messages:
            for place, token in enumerate(message.shape):
                seen[message.shape, place].append(message.tokens[place] if token == ANY_NUMBER else "")
        self.ranges = {field: _resting_range(tokens) for field, tokens in seen.items() if tokens[0]}
        self.shapes = {shape for (shape, place), tokens in seen.items() if len(tokens) > 1 or tokens[0]}
        self._times: defaultdict[Tokens, list[float]] = defaultdict(list)

    def note(self, message: Message) -> None:
        self._times[message.shape] = [*self._times[message.shape][-2:], message.at]

    def keeps_time(self, shape: Tokens, now: float) -> bool:
        times = self._times[shape]
        gaps = [then - at for at, then in pairwise(times)]
        is_regular = len(gaps) == 2 and min(gaps) > SLOW_SECONDS and max(gaps) - min(gaps) < 0.3
        return is_regular and now - times[-1] < gaps[-1] + SETTLE_SECONDS


def _resting_range(tokens: list[str]) -> tuple[float, float]:
    values = list(map(number, tokens))
    low, high, first = min(values), max(values), tokens[0]
    may_be_flags = abs(low) < 64 or low in (127, 255) or "x" in first or set(first) <= set("01")
    if low == high and may_be_flags and "." not in first:
        return low, high
    margin = max(4 * (high - low), 0.04 * abs(high), 0.15)
    return low - margin, high + margin


class Watch:
    """One take."""

    def __init__(self, rest: Rest) -> None:
        self._rest = rest
        self._strange: defaultdict[Tokens, list[Message]] = defaultdict(list)
        self._away: defaultdict[Field, list[float]] = defaultdict(list)  # the times at which it was out of range
        self._back_at: dict[Field, float] = {}

    def feed(self, message: Message) -> None:
        self._rest.note(message)
        if message.shape not in self._rest.shapes:
            self._strange[message.shape].append(message)
        for place, token in enumerate(message.tokens):
            field = (message.shape, place)
            if limits := self._rest.ranges.get(field):
                if limits[0] <= number(token) <= limits[1]:
                    self._back_at.setdefault(field, message.at)
                else:
                    self._away[field].append(message.at)
                    self._back_at.pop(field, None)

    def held_for(self, now: float) -> float:
        """For how long there has been a sign of a press."""
        starts = [times[0] for times in self._excursions(now).values()] + [each[0].at for each in self._news(now)]
        return now - max(starts, default=now)

    def never_stops(self, now: float) -> bool:
        """Then it is the sketch's real rest, which began late."""
        return any(now - each[0].at > ENDLESS_SECONDS and _is_repeating(each, now) for each in self._news(now))

    def is_over(self, now: float) -> bool:
        news, excursions = self._news(now), self._excursions(now)
        if any(_is_repeating(each, now) for each in news):
            return False
        back = {field: times for field, times in excursions.items() if field in self._back_at}
        returns = [
            max(self._back_at[field], 2 * times[-1] - times[-2:][0])
            for field, times in back.items()
            if self._back_at[field] - times[0] >= SHORTEST_PRESS_SECONDS
        ]
        stops = [
            each[-1].at for each in news if len(each) > 2 and len({it.text for it in each[-3:]}) == 1 and _lasted(each)
        ]
        # A number that has just left may be the real press.
        if any(now - times[0] < UNSURE_SECONDS for field, times in excursions.items() if field not in back):
            return False
        if returns or stops:
            return now > max([*returns, *stops]) + SETTLE_SECONDS
        messages = sorted(message for each in news for message in each)
        return bool(messages) and now - messages[-1].at > _wait_after(messages)

    def _news(self, now: float) -> list[list[Message]]:
        return [each for shape, each in self._strange.items() if not self._rest.keeps_time(shape, now)]

    def _excursions(self, now: float) -> dict[Field, list[float]]:
        return {field: times for field, times in self._away.items() if not self._rest.keeps_time(field[0], now)}


def _lasted(messages: list[Message]) -> bool:
    return messages[-1].at - messages[0].at > SHORTEST_PRESS_SECONDS


def _is_repeating(messages: list[Message], now: float) -> bool:
    if len(messages) < 3:
        return False
    gap = max(then.at - message.at for message, then in pairwise(messages[-3:]))
    return gap < SLOW_SECONDS and now - messages[-1].at < max(SETTLE_SECONDS, 2.5 * gap)


def _wait_after(messages: list[Message]) -> float:
    """A message and then a related one, such as `up pressed` and `up released`, are a whole press."""
    first, last = messages[0], messages[-1]
    if len(messages) != 2 or not _lasted(messages) or first.text == last.text:
        return UNSURE_SECONDS
    if first.shape == last.shape:  # or it is a slow repeat, with a counter
        return min(UNSURE_SECONDS, SETTLE_SECONDS + min(1.5 * (last.at - first.at), SLOW_SECONDS))
    return SETTLE_SECONDS if set(filter(is_word, first.tokens)) & set(last.tokens) else UNSURE_SECONDS
