"""The course of `--learn`: rest, then each button twice, and again if that was not clear. No I/O and no clock here."""

import math
from collections.abc import Generator, Iterable

from pentapad.buttons import RELEASED, Buttons
from pentapad.errors import Problem
from pentapad.names import printable

from .dialect import Dialect
from .fitting import Fitting, with_shared_releases
from .reader import DialectReader
from .recording import Recording
from .speed import BOOT_SECONDS, RARE_SPEEDS, SPEEDS, SpeedFinder
from .takes import Take
from .watching import Rest, Watch

BUTTONS = Buttons._fields
REST_SECONDS = 2.5
HINT_SECONDS = 2
PATIENCE_SECONDS = 40
MOST_STARTS = 20  # a sketch that speaks only on change may need a press for each speed
ATTEMPTS = 2

Steps = Generator[None, None, None]  # each `yield` waits for the next read


class StartAgain(Exception):
    """What was recorded is of no use."""


class Lesson:
    """Call `hear` after every read, even an empty one, and then set the port to `baud`, until there is a `dialect`."""

    def __init__(self, now: float, baud: int, tries_other_speeds: bool) -> None:
        self.dialect: Dialect | None = None
        self.asking: str | None = None  # the button that should be pressed now
        speeds = (*SPEEDS, *RARE_SPEEDS) if tries_other_speeds else (baud,)
        self._speed = SpeedFinder(now, baud, speeds, stays_for_letters=True)
        self._now, self._data = now, b""
        self._to_say: list[str] = []
        self._recording = Recording()
        self._steps = self._teach()

    @property
    def baud(self) -> int:
        return self._speed.baud

    def hear(self, data: bytes, now: float) -> list[str]:
        """What to tell the user. Raises Problem if the sketch cannot be learned."""
        self._now, self._data, self._to_say = now, data, []
        next(self._steps, None)
        return self._to_say

    def _teach(self) -> Steps:
        for _ in range(MOST_STARTS):
            try:
                yield from self._learn()
                return
            except StartAgain as reason:
                self._to_say.append(str(reason))
        raise _unreadable()

    def _learn(self) -> Steps:
        takes: list[Take] = []
        unclear = list(BUTTONS)
        yield from self._settle()
        for attempt in range(ATTEMPTS):
            if attempt:
                self._to_say.append("That was not clear. Some of the buttons are needed again, one at a time.")
                yield from self._wait(HINT_SECONDS)
            takes = [take for take in takes if take.button and take.button not in unclear]
            yield from self._record(unclear, takes)
            fitting = Fitting(takes)
            failed = self._fit(fitting, takes)
            if not failed:
                return
            rivals = {button: fitting.rivals_of(button) for button in failed}
            unclear = [it for it in BUTTONS if it in failed or any(it in others for others in rivals.values())]
        raise _cannot_tell(rivals)

    def _settle(self) -> Steps:
        """Waits out the start-up text, and any search for the speed."""
        self.asking = None
        self._to_say.append("Let go of everything, and keep still while the board is at rest.")
        started = calm_from = self._now
        unfinished_at = -math.inf
        while self._now - calm_from < BOOT_SECONDS:
            yield
            if self._data:
                unfinished_at = -math.inf if self._data.endswith(b"\n") else self._now
            if self._speed.hear(self._data, self._now):
                calm_from = self._now
            if self._now - started > PATIENCE_SECONDS:
                raise _unreadable()
        self._recording = Recording(starts_in_a_message=self._now - unfinished_at < 1)

    def _read(self) -> Steps:
        yield
        if self._speed.hear(self._data, self._now):
            raise StartAgain("The board was not understood at that speed. Trying another.")
        self._recording.hear(self._data, self._now, is_rest=self.asking is None)

    def _wait(self, seconds: float) -> Steps:
        end = self._now + seconds
        while self._now < end:
            yield from self._read()

    def _record(self, buttons: list[str], takes: list[Take]) -> Steps:
        """Each button twice, since a counter or a debugging line can pass for a button once."""
        start = self._now
        yield from self._wait(REST_SECONDS)
        rest = Take(None, start, self._now, [])
        windows = [rest]
        model, cut_by = Rest(self._recording.between(rest.start, rest.end)), self._recording.ends_with
        for count, button in enumerate([*buttons, *buttons], start=1):
            self.asking, start = button, self._now
            self._to_say.append(f"{count}/{2 * len(buttons)}  Now press {button}, hold it for a second, and let go.")
            watch, fed, has_hinted = Watch(model), len(self._recording.messages), False
            while not watch.is_over(self._now):
                yield from self._read()
                if cut_by != self._recording.ends_with:
                    model, cut_by = Rest(self._recording.between(rest.start, rest.end)), self._recording.ends_with
                    watch, fed = Watch(model), sum(message.at < start for message in self._recording.messages)
                for message in self._recording.messages[fed:]:
                    watch.feed(message)
                fed = len(self._recording.messages)
                if not has_hinted and watch.held_for(self._now) > HINT_SECONDS:
                    has_hinted = True
                    self._to_say.append("      Let go, if you have not.")
                self._check_progress(watch, button, start)
            windows.append(Take(button, start, self._now, []))
        self.asking = None
        takes += windows
        takes[:] = [take._replace(messages=self._recording.between(take.start, take.end)) for take in takes]

    def _check_progress(self, watch: Watch, button: str, asked_at: float) -> None:
        if watch.never_stops(self._now):
            raise StartAgain("The board has begun to say something else. Starting again.")
        if self._now - asked_at > PATIENCE_SECONDS:
            if self._speed.is_noisy:
                raise _unreadable()
            raise Problem(
                f"Nothing that the board prints changed and changed back for {button}.",
                "Nothing was saved. Check that button's wiring, and that the sketch prints it.",
            )

    def _fit(self, fitting: Fitting, takes: list[Take]) -> list[str]:
        """The buttons that could not be learned."""
        found = {button: fitting.rule_for(button) for button in BUTTONS}
        if failed := [button for button, rule in found.items() if rule is None]:
            return failed
        rules, ends_with = [rule for rule in found.values() if rule], self._recording.ends_with
        words = fitting.words_for(rules) if ends_with else _messages_in(takes)
        dialect = Dialect(with_shared_releases(rules), words, ends_with, self.baud)
        failed = _misread(dialect, takes, self._recording.reads)
        self.dialect = None if failed else dialect
        if not failed and not ends_with:
            self._to_say += _warnings_about(list(dict.fromkeys(self._recording.lines())), dialect)
        return failed


def _messages_in(takes: list[Take]) -> tuple[str, ...]:
    """Those that were heard in two takes. Any other is a scrap of something else."""
    heard = [raw for take in takes for raw in {message.raw for message in take.messages}]
    return tuple(sorted({raw for raw in heard if heard.count(raw) > 1}))


def _misread(dialect: Dialect, takes: list[Take], reads: list[tuple[float, bytes]]) -> list[str]:
    """The last word belongs to the reader that will play, on the bytes as they came."""
    failed: set[str] = set()
    reader = DialectReader(dialect)
    moments = sorted([*reads, *((take.end, b"") for take in takes)], key=lambda read: read[0])
    changes = [(at, state) for at, data in moments for state in reader.feed(data, at)]
    for take in takes:
        if take.button:
            rule = dialect.rules[BUTTONS.index(take.button)]
            states = [state for at, state in changes if take.start < at <= take.end]
            if Buttons(**{take.button: True}) not in states or (states[-1] != RELEASED and rule.lasts_ms == math.inf):
                failed.add(take.button)
            elif dialect.ends_with:  # with none, a debugging line's first letter may count for a moment
                failed |= {it for state in states for it in BUTTONS if getattr(state, it) and it != take.button}
    return [button for button in BUTTONS if button in failed]


def _warnings_about(lines: list[str], dialect: Dialect) -> list[str]:
    """Where nothing ends a message, the `w` of "waiting" counts until the rest of that line has come."""
    example_for: dict[str, str] = {}
    for line in lines:
        if any(line != other and line.endswith(other) for other in lines):  # a button was held as it began
            continue
        reader = DialectReader(dialect)
        states = [state for character in line for state in reader.feed(character.encode(), 0)]
        if tapped := {button for state in states for button in BUTTONS if getattr(state, button)}:
            example_for.setdefault(_listed(tapped), printable(line[:40]))
    return [
        f'The line "{line}" begins as a press does, so it can tap {buttons} by itself. Take it out of the sketch.'
        for buttons, line in example_for.items()
    ]


def _cannot_tell(rivals: dict[str, set[str]]) -> Problem:
    # What goes with every button is not a button's message, so it says nothing about the wiring.
    groups = {_listed({button, *others}) for button, others in rivals.items() if 0 < len(others) < len(BUTTONS) - 1}
    if groups:
        return Problem(
            f"The board says the same for {', and for '.join(sorted(groups))}, so they cannot be told apart.",
            "Nothing was saved. Check that each has a pin of its own, and that the sketch prints each differently.",
        )
    return Problem(
        f"The board says nothing that reliably means {_listed(rivals)}.",
        "Nothing was saved. Try again, holding each button steadily. If the sketch prints bare numbers on lines of "
        "their own, give each a label, or put them on one line.",
    )


def _listed(buttons: Iterable[str]) -> str:
    return " and ".join(sorted(buttons, key=BUTTONS.index))


def _unreadable() -> Problem:
    return Problem(
        "The board sends nothing steady that can be read as text.",
        "Nothing was saved. Give --baud the speed in its sketch's Serial.begin(), and use Serial.print, not write.",
    )
