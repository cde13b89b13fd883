"""Heat and overheating. Heat is measured in milliseconds of firing."""

from dataclasses import dataclass
from typing import Literal

SHOT_MS = 280  # the least time between shots, and the heat that one adds
COOLING_PER_MS = 0.2
FIRST_CAPACITY_MS = 2000
CAPACITY_STEP_MS = 500
FIRST_LOCKOUT_MS = 10_000
LOCKOUT_STEP_MS = 5000


@dataclass
class Weapon:
    heat: float = 0  # as it was after the last shot
    capacity: int = FIRST_CAPACITY_MS
    applied_lockout: int = FIRST_LOCKOUT_MS
    next_lockout: int = FIRST_LOCKOUT_MS
    locked_until: int | None = None
    shot_at: int | None = None

    @property
    def depleted(self) -> bool:
        return self.capacity == 0

    def heat_at(self, now: int) -> float:
        if self.shot_at is None or self.locked_until is not None:
            return self.heat
        idle = max(0, now - self.shot_at - SHOT_MS)
        return max(0, self.heat - COOLING_PER_MS * idle)

    def pull_trigger(self, now: int) -> Literal["nothing", "overheat", "shot"]:
        too_soon = self.shot_at is not None and now - self.shot_at < SHOT_MS
        if self.depleted or self.locked_until is not None or too_soon:
            return "nothing"
        heat = self.heat_at(now) + SHOT_MS
        if heat > self.capacity:
            self._overheat(now)
            return "overheat"
        self.heat = heat
        self.shot_at = now
        return "shot"

    def end_lockout(self) -> None:
        self.heat = 0
        self.locked_until = None

    def _overheat(self, now: int) -> None:
        self.heat = self.capacity
        self.applied_lockout = self.next_lockout
        self.locked_until = now + self.applied_lockout
        self.next_lockout += LOCKOUT_STEP_MS
        self.capacity -= CAPACITY_STEP_MS
