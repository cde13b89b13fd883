"""Five buttons from one or two switches. The buttons are offered in turn, and a switch takes the one on offer.

It is pure: it is given the pad's buttons and the time, and says what the player is holding.
"""

from pentapad.buttons import RELEASED, Buttons

TURNS = ("up", "right", "down", "left", "fire")
LATE_PRESS_MS = 150  # nobody reacts so quickly, so a press this soon after a change was meant for the offer before
AUTO_FIRE_EVERY_MS = 600
AUTO_FIRE_LASTS_MS = 10_000  # after the last press, so that a pad which has been put down stops


class Scanner:
    """With one switch, time moves the offer on and any button takes it. With two, a direction does and FIRE takes."""

    def __init__(self, switches: int, pace_ms: int, auto_fire: bool, now: float) -> None:
        self._switches, self._pace_ms, self._auto_fire = switches, pace_ms, auto_fire
        self._turns = TURNS[:-1] if auto_fire else TURNS
        self._turn, self._offered_at, self._has_just_moved = 0, now, False
        self._is_stepping = self.is_taken = False
        self._active_at = self._fired_at = float("-inf")

    @property
    def offer(self) -> str:
        return self._turns[self._turn % len(self._turns)]

    @property
    def held(self) -> Buttons:
        return Buttons(**{self.offer: True}) if self.is_taken else RELEASED

    def press(self, pad: Buttons, now: float) -> Buttons:
        """The pad's buttons have changed. Returns what the player now holds."""
        self.advance(now)
        takes = any(pad) if self._switches == 1 else pad.fire
        steps = self._switches == 2 and any(pad._replace(fire=False))
        if steps and not self._is_stepping and not self.is_taken:
            self._turn += 1
        if takes and not self.is_taken and self._has_just_moved and now - self._offered_at < LATE_PRESS_MS:
            self._turn -= 1
        if takes or self.is_taken:
            # After a release the same button stays on offer for a whole turn, so that it can be tapped again.
            self._active_at, self._offered_at, self._has_just_moved = now, now, False
        self._is_stepping, self.is_taken = steps, takes
        return self.held

    def advance(self, now: float) -> None:
        turns = int((now - self._offered_at) // self._pace_ms)
        if self._switches == 1 and not self.is_taken and turns > 0:
            self._turn += turns
            self._offered_at, self._has_just_moved = self._offered_at + turns * self._pace_ms, True

    def fires(self, now: float) -> bool:
        """Whether to tap FIRE for them now."""
        is_active = self.is_taken or now - self._active_at < AUTO_FIRE_LASTS_MS
        is_due = self._auto_fire and is_active and now - self._fired_at >= AUTO_FIRE_EVERY_MS
        if is_due:
            self._fired_at = now
        return is_due
