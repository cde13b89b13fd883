"""From a device's controls to one player's five buttons.

A control is a button, such as `BTN_SOUTH`, or one end of an axis, such as `ABS_X-`.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pentapad.buttons import Buttons

Levels = Mapping[str, float]
"""Each button as 0 or 1, and each axis from -1 to 1. Whatever is missing is at 0."""

Cross = tuple[str, str, str, str]
"""The controls for up, down, left and right: a d-pad, a stick or four keys."""

# Letting go takes more than undoing the press, so a trembling thumb does not flicker between two answers.
PRESS, RELEASE = 0.5, 0.35
# The lesser direction counts within 10 degrees of a diagonal, and stays until 15 degrees off.
JOIN_DIAGONAL, LEAVE_DIAGONAL = math.tan(math.radians(35)), math.tan(math.radians(30))


@dataclass(frozen=True)
class Layout:
    """One player's controls. Any of the crosses steers, and any of `fire` fires."""

    crosses: tuple[Cross, ...]
    fire: tuple[str, ...]
    name: str | None = None

    @property
    def controls(self) -> tuple[str, ...]:
        return (*(control for cross in self.crosses for control in cross), *self.fire)


def stick(x: str, y: str) -> Cross:
    return f"{y}-", f"{y}+", f"{x}-", f"{x}+"


def both_ends(axes: Iterable[str]) -> set[str]:
    return {axis + end for axis in axes for end in "-+"}


def strength(levels: Levels, control: str) -> float:
    """How far the control is pushed, from 0 to 1."""
    if control[-1] == "-":
        return max(0, -levels.get(control[:-1], 0))
    return max(0, levels.get(control.removesuffix("+"), 0))


def steer(strengths: list[float], held: list[bool]) -> list[bool]:
    """Which of a cross's four directions are held now, given which were before."""
    if math.hypot(*strengths) < (RELEASE if any(held) else PRESS):
        return [False] * 4
    strongest = max(strengths)
    return [
        pushed >= strongest * (LEAVE_DIAGONAL if was_held else JOIN_DIAGONAL)
        for pushed, was_held in zip(strengths, held, strict=True)
    ]


class Interpreter:
    """Reads levels through a layout, remembering enough for the hysteresis."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._held = [[False] * 4 for _ in layout.crosses]
        self._firing = False

    def buttons(self, levels: Levels) -> Buttons:
        self._held = [
            steer([strength(levels, control) for control in cross], held)
            for cross, held in zip(self._layout.crosses, self._held, strict=True)
        ]
        threshold = RELEASE if self._firing else PRESS
        self._firing = any(strength(levels, control) >= threshold for control in self._layout.fire)
        directions = (any(held[direction] for held in self._held) for direction in range(4))
        return Buttons._make((*directions, self._firing))
