"""Measuring how long switches bounce, for --test. Times are in milliseconds."""

import math

from .boxes import BUTTONS, DEBOUNCE_RANGE_MS, DEFAULT_DEBOUNCE_MS, Box

FASTEST_FINGER_MS = 20  # edges closer together than this come from the contact, not from the player
MARGIN = 1.5


class BounceMeter:
    """The longest that one switch has taken from its first edge to its last. It is None before any edge."""

    def __init__(self) -> None:
        self.longest_ms: float | None = None
        self._first_edge = self._last_edge = -math.inf
        self._heading_for = False

    def edge(self, at: float, closed: bool) -> None:
        if at - self._last_edge >= FASTEST_FINGER_MS:
            self._first_edge, self._heading_for = at, closed
        self._last_edge = at
        if closed == self._heading_for:  # so that a clean, very short tap is not taken for a bounce
            self.longest_ms = max(self.longest_ms or 0, at - self._first_edge)


def recommended_ms(longest_ms: float) -> int:
    return min(max(math.ceil(longest_ms * MARGIN), DEFAULT_DEBOUNCE_MS), DEBOUNCE_RANGE_MS[1])


def bounce_report(box: Box, meters: dict[int, BounceMeter]) -> str:
    times = {button: meters[pin].longest_ms for button, pin in zip(BUTTONS, box.pins, strict=True)}
    measured = {button: ms for button, ms in times.items() if ms is not None}
    if not measured:
        return f"Press each button of {box.title} a few times to measure its bounce."
    needed = recommended_ms(max(measured.values()))
    verdict = f"Recommended debounce time: {needed} ms"
    if needed > box.debounce_ms:
        verdict += f". Use --debounce {needed}, or debounce_ms = {needed} in the settings."
    else:
        verdict += f", so the present {box.debounce_ms:g} ms will do."
    figures = ", ".join(f"{button} {ms:.1f} ms" for button, ms in measured.items())
    return f"Longest bounce on {box.title}: {figures}. {verdict}"
