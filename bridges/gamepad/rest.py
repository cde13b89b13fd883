"""Telling where an axis rests. A stick rests at its centre, but a trigger, a pedal or a dummy axis rests at one end."""

import math

from .layout import RELEASE, Levels

CENTRE = 0.2
JITTER = 0.05
SETTLE_SECONDS = 0.5  # a trigger only passes through the centre; a stick that is let go stays there


class Rests:
    """Hides the end at which each axis was first seen, until the axis proves to be a stick that was being held."""

    def __init__(self) -> None:
        self._ends: dict[str, float] = {}  # -1 or 1, or 0 for the centre
        self._centred: dict[str, tuple[float, float]] = {}  # at which level, and since when

    def pushed(self, levels: Levels, now: float) -> Levels:
        """The levels, with whatever is merely at rest as 0."""
        pushed = dict(levels)
        for name, level in levels.items():
            if name not in self._ends:
                leans = name.startswith(("ABS_", "AXIS_")) and "HAT" not in name and abs(level) >= RELEASE
                self._ends[name] = math.copysign(1, level) if leans else 0
            if self._ends[name]:
                self._watch_for_settling(name, level, now)
                if level * self._ends[name] > 0:
                    pushed[name] = 0
        return pushed

    def _watch_for_settling(self, axis: str, level: float, now: float) -> None:
        place, since = self._centred.pop(axis, (level, now))
        if now - since >= SETTLE_SECONDS:
            self._ends[axis] = 0
        elif abs(level) < CENTRE:
            self._centred[axis] = (place, since) if abs(level - place) < JITTER else (level, now)
