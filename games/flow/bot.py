"""Flow's bot: it works the five buttons at a person's pace. A hard one also snatches weakened bases by paradrop."""

from random import Random

from pentapad.buttons import RELEASED, Buttons, Direction
from pentapad.server.games.game import Json, PlayerId, Skill

from .grid import PAD_STEPS, Cell, steps_between
from .orders import TICKS_BETWEEN_DROPS
from .strategy import Position
from .tick import TICK_MS

PRESS_MS = {"easy": 400, "normal": 250, "hard": 200}  # between presses
THINK_MS = {"easy": 2000, "normal": 700, "hard": 300}  # between strokes


class FlowBot:
    def __init__(self, player: PlayerId, skill: Skill, rng: Random) -> None:
        self._player, self._skill, self._rng = player, skill, rng
        self._stroke: list[Cell] = []
        self._is_painting = self._has_opened_ring = False
        self._next_at, self._next_drop_at = rng.randrange(THINK_MS[skill]), 0
        self._playing: object = None

    def is_due(self, now_ms: int) -> bool:
        return now_ms >= self._next_at

    def decide(self, terrain: Json, view: Json, now_ms: int) -> Buttons:
        """Each press lasts until the next call, but for FIRE during a stroke."""
        if not self.is_due(now_ms):
            return Buttons(fire=self._is_painting)
        cursor = None if "over" in view else next((row[1] for row in view["cursors"] if row[0] == self._player), None)
        playing = (terrain["land"], view.get("you"))
        if playing != self._playing or (self._is_painting and cursor != self._stroke[0]):
            self._playing, self._stroke, self._has_opened_ring = playing, [], False

        buttons = None
        if cursor is not None and not self._stroke and not self._is_painting:
            position = Position(terrain, view)
            if not (buttons := self._snatch(position, cursor, now_ms)):
                self._stroke = position.next_stroke(cursor, self._rng)
        if cursor is not None and len(self._stroke) > 1:
            buttons = self._paint(cursor)
        if not buttons:
            self._stroke, self._is_painting = [], False
        self._next_at = now_ms + (PRESS_MS if buttons else THINK_MS)[self._skill]
        return buttons or RELEASED

    def _snatch(self, position: Position, cursor: Cell, now_ms: int) -> Buttons | None:
        if self._has_opened_ring:
            self._has_opened_ring, self._next_drop_at = False, now_ms + TICKS_BETWEEN_DROPS * TICK_MS
            return Buttons(right=True)
        base = position.base_to_snatch(cursor) if self._skill == "hard" and now_ms >= self._next_drop_at else None
        if base is None:
            return None
        self._has_opened_ring = base == cursor
        return Buttons(fire=True) if self._has_opened_ring else Buttons(**{_way(cursor, base): True})

    def _paint(self, cursor: Cell) -> Buttons:
        if cursor != self._stroke[0]:
            return Buttons(**{_way(cursor, self._stroke[0]): True})
        if not self._is_painting:
            self._is_painting = True
            return Buttons(fire=True)
        self._stroke.pop(0)
        return Buttons(fire=True, **{_way(cursor, self._stroke[0]): True})


def _way(cell: Cell, goal: Cell) -> Direction:
    return min(PAD_STEPS[cell], key=lambda way: steps_between(PAD_STEPS[cell][way], goal))
