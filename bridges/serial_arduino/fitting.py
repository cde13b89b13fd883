"""Works out a dialect from a lesson's takes. No I/O here.

It knows no formats. It proposes rules from the messages themselves, replays every take through each, and keeps only a
rule that holds its button in that button's takes and in no other.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from .dialect import VALUE, Rule, is_word, matcher
from .phrases import Phrases
from .takes import Take, count_presses, presses
from .values import Values


class Fitting:
    def __init__(self, takes: Sequence[Take]) -> None:
        self._takes = takes
        self._phrases = Phrases(takes)
        self._values = Values(takes, self._phrases.outline)

    def rule_for(self, button: str) -> Rule | None:
        """A value that is always reported says the most, since it gives diagonals and releases at once."""
        return (
            self._best(self._values.steady_rules(button), button, self._takes)
            or self._best(self._phrases.rules_with_release(button), button, self._phrases.without_chatter(button))
            or self._best(self._values.fading_rules(button), button, self._takes)
            or self._best(self._phrases.fading_rules(button), button, self._phrases.without_chatter(button))
        )

    def rivals_of(self, button: str) -> set[str]:
        """The buttons whose takes look like this one's."""
        alone = Fitting([take for take in self._takes if take.button in (button, None)]).rule_for(button)
        pressing = {take.button for take in self._takes if alone and presses(alone, take)}
        return {other for other in pressing if other and other != button}

    def words_for(self, rules: Iterable[Rule]) -> tuple[str, ...]:
        patterns = [matcher(pattern) for rule in rules for pattern in (rule.says, *rule.until)]
        messages = {self._phrases.outline(message): message for take in self._takes for message in take.messages}
        values = [matcher(rule.says) for rule in rules if VALUE in rule.says]
        releases = [matcher(pattern) for rule in rules for pattern in rule.until]
        words: set[str] = set()
        for message in messages.values():
            telling = [*values, *releases] if self._phrases.is_chatter(message) else patterns
            if any(pattern.search(message.text) for pattern in telling):
                words.update(filter(is_word, message.tokens))
        return tuple(sorted(words))

    @staticmethod
    def _best(rules: Iterable[Rule], button: str, takes: Sequence[Take]) -> Rule | None:
        """The first of those that flutter least."""
        fewest, counted = sum(take.button == button for take in takes), []
        for rule in rules:
            if (count := count_presses(rule, button, takes)) == fewest:
                return rule
            if count:
                counted.append((count, rule))
        return min(counted, key=lambda pair: pair[0])[1] if counted else None


def with_shared_releases(rules: Sequence[Rule]) -> tuple[Rule, ...]:
    """Buttons with one release between them are one state, so LEFT straight after UP must end UP."""

    def ended_by_others(rule: Rule) -> Rule:
        if not rule.until or rule.lasts_ms < float("inf"):
            return rule
        others = [other.says for other in rules if other != rule and other.until == rule.until]
        return replace(rule, until=(*rule.until, *others))

    return tuple(map(ended_by_others, rules))
