"""Turns a sketch's bytes into buttons, by a learned dialect. No I/O and no clock here."""

import math
import re

from pentapad.buttons import RELEASED, Buttons

from .dialect import VALUE, Dialect, Tokens, is_word, tokens_of
from .splitting import PAUSE_SECONDS, EndedMessages, KnownMessages, text_decoder


class DialectReader:
    """Call `feed` after every read, even an empty one, since time alone can release a button."""

    def __init__(self, dialect: Dialect) -> None:
        self.understood = 0  # how many messages told of a button
        self._rules = dialect.rules
        self._decoder = text_decoder()
        self._splitter = EndedMessages(dialect.ends_with) if dialect.ends_with else KnownMessages(dialect.words)
        self._words = dialect.known_tokens()
        self._any_word = re.compile("|".join(map(re.escape, sorted(self._words, key=len, reverse=True))))
        self._held_until = self._before_burst = [-math.inf] * len(RELEASED)
        self._heard_at = -math.inf
        self._buttons = RELEASED

    def feed(self, data: bytes, now: float) -> list[Buttons]:
        """The changes of the buttons."""
        if data:
            if now - self._heard_at > PAUSE_SECONDS:
                self._before_burst = self._held_until
            self._heard_at = now
        messages = self._splitter.feed(self._decoder.decode(data), now)
        if isinstance(self._splitter, KnownMessages) and self._splitter.met_other_text:
            self._held_until = self._before_burst  # that `w` was the start of "waiting"
        changes = []
        for _, message in messages:
            self._read(self._with_words_apart(tokens_of(message)), now)
            changes += self._change(now)
        return changes + self._change(now)

    def _with_words_apart(self, tokens: Tokens) -> Tokens:
        """UPLEFT is UP and LEFT."""
        apart: list[str] = []
        for token in tokens:
            parts = self._any_word.findall(token) if token not in self._words and is_word(token) else []
            apart += parts if "".join(parts) == token else [token]
        return tuple(apart)

    def _read(self, tokens: Tokens, now: float) -> None:
        words = [token for token in tokens if is_word(token)]
        strange = [word for word in words if word not in self._words]
        # A line of values may gain a word that the lesson never met, such as the name of a diagonal.
        if len(strange) > 1 or (strange and strange[0] == tokens[0]):
            return
        text = " ".join(tokens)
        verdicts = [
            rule.verdict(text, now < until) if not strange or VALUE in rule.says else None
            for rule, until in zip(self._rules, self._held_until, strict=True)
        ]
        if words and all(verdicts[:4]) and VALUE not in self._rules[0].says:  # a heading that lists the buttons
            return
        self.understood += any(verdict is not None for verdict in verdicts)
        self._held_until = [
            until if verdict is None else now + rule.lasts_ms / 1000 if verdict else -math.inf
            for rule, until, verdict in zip(self._rules, self._held_until, verdicts, strict=True)
        ]

    def _change(self, now: float) -> list[Buttons]:
        before, self._buttons = self._buttons, Buttons._make(now < until for until in self._held_until)
        return [self._buttons] if self._buttons != before else []
