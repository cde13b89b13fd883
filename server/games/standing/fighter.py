"""One player in a match, and how five buttons steer and aim."""

from dataclasses import dataclass

from pentapad.buttons import RELEASED, Buttons

from ..game import PlayerId
from .arena import Arena, Point
from .compass import HEADING, UNIT, keys_of, nearest_facing

STEP_MS = 16
SPEED = 320  # pixels a second
STRIDE = SPEED * STEP_MS / 1000
START_HEALTH, REVIVAL_HEALTH = 2, 1
RELOAD_MS = 1500
DIAGONAL_GRACE_MS = 80


@dataclass(slots=True, eq=False)
class Fighter:
    player: PlayerId
    slot: int
    x: float = 0
    y: float = 0
    facing: int = 0
    health: int = START_HEALTH
    out_by: PlayerId | None = None
    knockouts: int = 0
    loaded_at: int = 0
    buttons: Buttons = RELEASED
    keys: int = 0  # the directions in `buttons`
    tapped: int = 0  # directions pressed since the last step, which count even if already released
    turn_at: int | None = None  # when a diagonal aim gives way to the one direction still held

    def enter(self, arena: Arena, at: Point, health: int) -> None:
        """Appear with no buttons held, facing the middle of the arena."""
        self.x, self.y = at
        self.facing = nearest_facing(arena.centre[0] - self.x, arena.centre[1] - self.y)
        self.health, self.out_by = health, None
        self.buttons, self.keys, self.tapped, self.turn_at = RELEASED, 0, 0, None

    def steer(self, buttons: Buttons, now: int) -> None:
        """Take a change of buttons, turning at once unless FIRE holds the aim."""
        self._finish_turn(now)
        keys = keys_of(buttons)
        pressed, released = keys & ~self.keys, self.keys & ~keys
        strafing = self.buttons.fire and buttons.fire
        let_go_of_fire = self.buttons.fire and not buttons.fire
        self.buttons, self.keys = buttons, keys
        self.tapped |= pressed

        heading = HEADING[keys]
        if heading is None or strafing:
            self.turn_at = None
        elif released and not pressed and self.facing % 2 and (heading - self.facing) % 8 in (1, 7):
            # Nobody lets go of two buttons at the same instant. Only a release waits: a press always turns at once.
            self.turn_at = now + DIAGONAL_GRACE_MS
        elif pressed or released or let_go_of_fire:
            self.facing, self.turn_at = heading, None

    def move(self, arena: Arena, now: int) -> None:
        self._finish_turn(now)
        heading = HEADING[self.keys | self.tapped]
        self.tapped = 0
        if heading is not None:
            dx, dy = UNIT[heading]
            self.x, self.y = arena.clamp(self.x + dx * STRIDE, self.y + dy * STRIDE)

    def _finish_turn(self, now: int) -> None:
        if self.turn_at is not None and now >= self.turn_at:
            heading = HEADING[self.keys]
            if heading is not None and not self.buttons.fire:
                self.facing = heading
            self.turn_at = None
