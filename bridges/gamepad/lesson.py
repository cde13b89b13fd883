"""The rules of `--learn`: which control the user meant by each press."""

from collections.abc import Iterable

from pentapad.buttons import Buttons

from .layout import PRESS, RELEASE, Levels, strength
from .rest import Rests


def _is_axis(control: str) -> bool:
    return control[-1] in "-+"


class Presses:
    """Picks deliberate presses out of one device's levels, one at a time."""

    def __init__(self, controls: Iterable[str], at_rest: Levels, now: float) -> None:
        self._controls = sorted(controls)
        self._rests = Rests()
        at_rest = self._rests.pushed(at_rest, now)
        self._held = {control for control in self._controls if strength(at_rest, control) >= RELEASE}
        self._latest: str | None = None

    @property
    def let_go(self) -> bool:
        """Whether the latest press is over."""
        return self._latest not in self._held

    def feed(self, levels: Levels, now: float) -> str | None:
        """The control that was just pressed, unless the press before it is still held."""
        before, levels = self._held, self._rests.pushed(levels, now)
        self._held = {
            control
            for control in self._controls
            if strength(levels, control) >= (RELEASE if control in before else PRESS)
        }
        if not self.let_go:
            return None
        # A dance mat's arrow often works a button and an axis. Only the button can tell left from left and right.
        pressed = sorted(self._held - before, key=lambda new: (_is_axis(new), -strength(levels, new), new))
        self._latest = pressed[0] if pressed else None
        return self._latest


class Lesson:
    """Five controls for each player, asked for in turn."""

    def __init__(self, players: int) -> None:
        self._buttons = [
            button.upper() + (f" for player {number}" if players > 1 else "")
            for number in range(1, players + 1)
            for button in Buttons._fields
        ]
        self._controls: list[str] = []

    @property
    def finished(self) -> bool:
        return len(self._controls) == len(self._buttons)

    @property
    def question(self) -> str:
        return f"Press {self._buttons[len(self._controls)]}"

    @property
    def players(self) -> list[list[str]]:
        """Each player's up, down, left, right and fire."""
        return [self._controls[first : first + 5] for first in range(0, len(self._controls), 5)]

    def answer(self, control: str) -> str:
        """Take a press, and return what to tell the user."""
        asked = self._buttons[len(self._controls)]
        if control in self._controls:
            return f"That is already {self._buttons[self._controls.index(control)]}. Press another for {asked}."
        self._controls.append(control)
        return f"  {asked} is {control}" + ("" if self.finished else f"\n{self.question}")
