"""One player in a match, and how five buttons steer and aim."""

from dataclasses import dataclass

from pentapad.buttons import RELEASED, Buttons
from pentapad.server.games.game import PlayerId

from .arena import Arena, Point
from .compass import HEADING, UNIT, keys_of, nearest_facing

STEP_MS = 16
SPEED = 320  # pixels a second
STRIDE = SPEED * STEP_MS / 1000
START_HEALTH, REVIVAL_HEALTH = 2, 1
RELOAD_MS = 1500
DIAGONAL_GRACE_MS = 80
FIRE_TAP_MS = 200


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
    fire_tap_ends: int = 0  # a press of FIRE that outlasts this is a hold
    missed_turn: int | None = None  # the last direction pressed while FIRE held the aim

    def enter(self, arena: Arena, at: Point, health: int) -> None:
        """Appear with no buttons held, facing the middle of the arena."""
        self.x, self.y = at
        self.facing = nearest_facing(arena.centre[0] - self.x, arena.centre[1] - self.y)
        self.health, self.out_by = health, None
        self.buttons, self.keys, self.tapped, self.turn_at, self.fire_tap_ends = RELEASED, 0, 0, None, 0

    def steer(self, buttons: Buttons, now: int) -> None:
        """Take a change of buttons, turning at once unless FIRE holds the aim."""
        self._finish_turn(now)
        keys, was_firing = keys_of(buttons), self.buttons.fire
        pressed, released = keys & ~self.keys, self.keys & ~keys
        self.buttons, self.keys = buttons, keys
        self.tapped |= pressed
        if buttons.fire and not was_firing:
            self.fire_tap_ends, self.missed_turn = now + FIRE_TAP_MS, None

        heading = HEADING[keys]
        if was_firing and buttons.fire:
            self.missed_turn, self.turn_at = heading if pressed else self.missed_turn, None
        elif heading is None:
            self.turn_at = None
            if was_firing and now < self.fire_tap_ends and self.missed_turn is not None:
                self.facing = self.missed_turn  # someone who drums on FIRE did not mean to strafe
        elif released and not pressed and self.facing % 2 and (heading - self.facing) % 8 in (1, 7):
            # Nobody lets go of two buttons at the same instant. Only a release waits: a press always turns at once.
            self.turn_at = now + DIAGONAL_GRACE_MS
        elif pressed or released or was_firing:
            self.facing, self.turn_at = heading, None

    def shoots(self, now: int) -> bool:
        """Nobody can time a reload exactly, so a tap just before its end counts."""
        return now >= self.loaded_at and (self.buttons.fire or now < self.fire_tap_ends)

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
