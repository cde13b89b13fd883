"""What a lesson records: the messages from each time that it asked for a button, or for rest."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from .dialect import ANY_NUMBER, Rule, Tokens, is_number, tokens_of

MOST_PRESSES = 4  # in one take: a contact may bounce and a person may try again, but more is flutter


class Message(NamedTuple):
    at: float
    raw: str
    tokens: Tokens
    text: str  # as rules see it
    shape: Tokens  # without its numbers


def message_at(at: float, raw: str) -> Message:
    tokens = tokens_of(raw)
    shape = tuple(ANY_NUMBER if is_number(token) else token for token in tokens)
    return Message(at, raw, tokens, " ".join(tokens), shape)


class Take(NamedTuple):
    button: str | None  # None is rest
    start: float
    end: float
    messages: list[Message]


def presses(rule: Rule, take: Take) -> list[tuple[float, float]]:
    """When the rule holds its button, from and to. A press that is never released goes on for ever."""
    spans: list[tuple[float, float]] = []
    for message in take.messages:
        is_held = bool(spans) and message.at < spans[-1][1]
        verdict = rule.verdict(message.text, is_held)
        if verdict:
            spans.append((spans.pop()[0] if is_held else message.at, message.at + rule.lasts_ms / 1000))
        elif verdict is not None and is_held:
            spans[-1] = (spans[-1][0], message.at)
    return spans


def count_presses(rule: Rule, button: str, takes: Sequence[Take]) -> int | None:
    """None unless the rule presses and releases the button in each of its takes, and in no other."""
    count = 0
    for take in sorted(takes, key=lambda take: take.button != button):
        spans = presses(rule, take)
        if take.button != button:
            if spans:
                return None
        elif not 1 <= len(spans) <= MOST_PRESSES or spans[-1][1] == math.inf or all(a == b for a, b in spans):
            return None
        count += len(spans)
    return count
