"""Proposes rules in which a run of tokens presses a button, and another, or time, releases it."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, takewhile

from .dialect import ANY_NUMBER, END, START, Rule, Tokens, is_word, matcher, number
from .takes import Message, Take

LONGEST_PHRASE = 5
MOST_CODES = 12
WIDEST_CODES = 64
TAP_MS = 150  # for a sketch that says only that a button went down
SLOWEST_REPEAT_SECONDS = 1.2
STEADY_TIMES = 4  # heard this often in one rest, a line such as "not pressed" is how the sketch reports rest


class Phrases:
    def __init__(self, takes: Sequence[Take]) -> None:
        self._takes = takes
        messages = [message for take in takes for message in take.messages]
        seen: defaultdict[tuple[Tokens, int], Counter[str]] = defaultdict(Counter)
        for message in messages:
            for place, token in enumerate(message.tokens):
                seen[message.shape, place][token] += 1
        buttons_of = defaultdict(set)
        for take in takes:
            for message in take.messages:
                buttons_of[message.shape].add(take.button)
        # In a message that only one button has, no number is needed to tell the buttons apart.
        names = {
            (shape, place)
            for (shape, place), times in seen.items()
            if shape[place] == ANY_NUMBER and len(buttons_of[shape]) > 1
            if len(times) <= times.total() / 2 and are_codes(set(map(number, times)))
        }
        self._outlines = {
            message.text: tuple(
                token if (message.shape, place) in names else message.shape[place]
                for place, token in enumerate(message.tokens)
            )
            for message in messages
        }
        heard_for: defaultdict[Tokens, set[str | None]] = defaultdict(set)
        for take in takes:
            for message in take.messages:
                heard_for[self.outline(message)].add(take.button)
        self._common = {outline for outline, buttons in heard_for.items() if None in buttons or len(buttons) > 2}
        at_rest = [Counter(map(self.outline, take.messages)) for take in takes if not take.button]
        self._steady = {outline for heard in at_rest for outline, times in heard.items() if times >= STEADY_TIMES}
        self._telling_tokens = {token for outline in heard_for.keys() - self._common for token in outline}

    def outline(self, message: Message) -> Tokens:
        """Its tokens, without the numbers that are measurements."""
        return self._outlines[message.text]

    def is_chatter(self, message: Message) -> bool:
        """It comes now and then whatever is pressed, and has a word that no button's message has."""
        outline = self.outline(message)
        if outline not in self._common or outline in self._steady:
            return False
        return any(is_word(it) and it not in self._telling_tokens for it in outline)

    def without_chatter(self, button: str) -> list[Take]:
        """The reader drops "warming up" for its strange word, so that line must not rule out the phrase "up"."""
        plainest = [matcher(phrase) for phrase in self._presses(button)[:1]]

        def is_harmless(message: Message) -> bool:
            return self.is_chatter(message) and any(phrase.search(message.text) for phrase in plainest)

        return [take._replace(messages=[it for it in take.messages if not is_harmless(it)]) for take in self._takes]

    def rules_with_release(self, button: str) -> Iterator[Rule]:
        takes = self.without_chatter(button)
        for phrase in self._presses(button):
            times = _times(phrase, button, takes)
            # With a release of its own, running out is only a safety net, and may be generous.
            lasts_ms = lasts_for(times) * 3 // 2 if _repeats(times) else math.inf
            for release in self._releases(phrase, button, takes, _repeats(times)):
                yield Rule(phrase, until=(release,), lasts_ms=lasts_ms)

    def fading_rules(self, button: str) -> Iterator[Rule]:
        takes = self.without_chatter(button)
        for phrase in self._presses(button):
            times = _times(phrase, button, takes)
            if _repeats(times):
                yield Rule(phrase, lasts_ms=lasts_for(times))
        for phrase in self._presses(button, only_first=True):
            if self._is_all_it_says(phrase, button):
                yield Rule(phrase, lasts_ms=TAP_MS)

    def _is_all_it_says(self, phrase: str, button: str) -> bool:
        """A later message of the button's own is a release that was not understood, and a tap would hide that."""
        heard = Counter(self.outline(message) for take in self._takes for message in take.messages)
        for take in self._takes:
            times = [message.at for message in take.messages if matcher(phrase).search(message.text)]
            if take.button == button and times:
                later = {self.outline(message) for message in take.messages if message.at > times[0] + TAP_MS / 1000}
                if any(heard[outline] > 1 for outline in later - self._common):
                    return False
        return True

    def _presses(self, button: str, only_first: bool = False) -> list[str]:
        """Phrases that are in all of its takes and no other: the earliest first, then the shortest."""
        own: list[dict[str, int]] = []
        foreign: set[str] = set()
        for take in self._takes:
            messages = {self.outline(message): message for message in take.messages}
            outlines = [outline for outline, message in messages.items() if not self.is_chatter(message)]
            if take.button == button:
                own.append({it: order for order, line in reversed(list(enumerate(outlines))) for it in _phrases(line)})
            else:
                foreign.update(phrase for outline in outlines for phrase in _phrases(outline))
        shared = set(own[0]).intersection(*own) - foreign
        shared = {phrase for phrase in shared if not self._covers_release(phrase, button)}
        if only_first:  # what comes later may be the release
            shared = {phrase for phrase in shared if own[0][phrase] == min(map(own[0].__getitem__, shared))}
        common = {phrase for outline in self._common for phrase in _phrases(outline)}
        return sorted(shared, key=lambda it: (own[0][it], _plainness(it)[:2], it in common, _plainness(it)))

    def _covers_release(self, phrase: str, button: str) -> bool:
        """`up` is in both `up pressed` and `up released`, so it is not the press."""
        found = matcher(phrase).search
        own = [take.messages for take in self._takes if take.button == button]
        matches = [[self.outline(it) for it in each if found(it.text) and not self.is_chatter(it)] for each in own]
        return all(each and each[0] != each[-1] for each in matches)

    def _is_unprompted(self, release: str) -> bool:
        """It came in some take before anything was pressed, or it keeps better time than the presses do."""
        found, pressed_at = matcher(release).search, []
        for take in self._takes:
            before = list(takewhile(lambda it: self.outline(it) in self._common, take.messages))
            if len(before) < len(take.messages):
                pressed_at.append(take.messages[len(before)].at)
                if any(found(message.text) for message in before):
                    return True
        heard_at = [message.at for take in self._takes for message in take.messages if found(message.text)]
        return len(heard_at) > 3 and _unevenness(heard_at) < min(0.3, _unevenness(pressed_at) / 3)

    def _releases(self, phrase: str, button: str, takes: Sequence[Take], repeats: bool) -> list[str]:
        """Phrases that follow the last press in all of its takes: the rarest first, then the shortest."""
        press, following = matcher(phrase), []
        for take in takes:
            if take.button == button:
                pressed = [at for at, message in enumerate(take.messages) if press.search(message.text)]
                if not pressed:
                    return []
                after = take.messages[pressed[-1] + 1 :]
                too_soon = 0 if repeats else take.messages[pressed[0]].at + TAP_MS / 3000
                during = [*take.messages[pressed[0] : pressed[-1]]] * repeats + [it for it in after if it.at < too_soon]
                following.append(self._phrases_in(after) - self._phrases_in(during))
        counts = [Counter(map(self.outline, take.messages)) for take in takes]

        def times_in_takes(release: str) -> list[int]:
            return [sum(times for line, times in count.items() if release in _phrases(line)) for count in counts]

        found = {release: times_in_takes(release) for release in following[0].intersection(*following)}
        caused = [
            release
            for release, times in found.items()
            if (repeats and self._is_resting(times)) or (self._is_caused(times) and not self._is_unprompted(release))
        ]
        return sorted(caused, key=lambda release: (sum(found[release]), _plainness(release)))

    def _is_resting(self, times: list[int]) -> bool:
        """It is what the sketch keeps saying when nothing is held."""
        return all(count > 1 for count in times)

    def _is_caused(self, times: list[int]) -> bool:
        """A release comes once with every press of a button or with none. A debugging line keeps its own time."""
        by_button = defaultdict(list)
        for take, count in zip(self._takes, times, strict=True):
            by_button[take.button].append(count)
        at_rest = sum(by_button.pop(None, []))
        return not at_rest and all(max(counts) == 0 or min(counts) == 1 for counts in by_button.values())

    def _phrases_in(self, messages: Sequence[Message]) -> set[str]:
        return {phrase for outline in set(map(self.outline, messages)) for phrase in _phrases(outline)}


def are_codes(values: Collection[float]) -> bool:
    """Whether these numbers are names, such as a pin's, and not measurements or counts."""
    if len(values) > MOST_CODES or not all(isinstance(value, int) for value in values):
        return False
    return max(values) - min(values) <= WIDEST_CODES or all(set(str(value)) <= set("01") for value in values)


def lasts_for(times: Sequence[Sequence[float]]) -> int:
    """Long enough to outlast a second button, which can halve the rate, and a pause before the repeats begin."""
    gaps = [[then - at for at, then in pairwise(each)] for each in times if len(each) > 1]
    usual = statistics.median(gap for each in gaps for gap in each)
    return round(1000 * max(2.2 * usual + 0.03, 1.3 * min(map(max, gaps))))


def _repeats(times: Sequence[Sequence[float]]) -> bool:
    """Bounce is over too soon to count, and a second try comes too late."""
    return all(len(each) > 1 and each[-1] - each[0] > TAP_MS / 1000 for each in times) and (
        lasts_for(times) < 2300 * SLOWEST_REPEAT_SECONDS
    )


def _unevenness(times: list[float]) -> float:
    """How far the gaps between them stray from the usual one, but for the worst quarter."""
    gaps = [then - at for at, then in pairwise(sorted(times))] or [0]
    return sorted(abs(gap - statistics.median(gaps)) for gap in gaps)[len(gaps) * 3 // 4]


def _times(phrase: str, button: str, takes: Sequence[Take]) -> list[list[float]]:
    found = matcher(phrase).search
    return [[message.at for message in take.messages if found(message.text)] for take in takes if take.button == button]


def _phrases(outline: Tokens) -> set[str]:
    tokens = (START, *outline, END)
    runs = [tokens[at : at + size] for size in range(1, LONGEST_PHRASE + 1) for at in range(len(tokens))]
    # A bare number or sign could be part of any line, so it counts only as the whole of one.
    return {" ".join(run) for run in [*(run for run in runs if any(map(is_word, run))), tokens]}


def _plainness(phrase: str) -> tuple[bool, int, bool, str]:
    """A short phrase that is tied to neither end is also found in a diagonal's message."""
    return START in phrase or END in phrase, phrase.count(" "), ANY_NUMBER in phrase, phrase
