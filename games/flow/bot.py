"""Flow's bot: it works the five buttons, at a person's pace, to paint what its strategy asks for."""

from random import Random

from pentapad.buttons import RELEASED, Buttons, Direction
from pentapad.server.games.game import Json, PlayerId, Skill

from .cursor import LONGEST_TAP_MS
from .grid import PAD_STEPS, Cell, steps_between
from .strategy import Position, Strategy

# Between presses, and between strokes.
PRESS_MS = {"easy": 400, "normal": 250, "hard": 200}
THINK_MS = {"easy": 2000, "normal": 700, "hard": 300}


class FlowBot:
    def __init__(self, player: PlayerId, skill: Skill, rng: Random) -> None:
        self._player, self._skill, self._strategy = player, skill, Strategy(skill, rng)
        self._stroke: list[Cell] = []
        self._drop: Cell | None = None
        self._taps: list[Buttons] = []
        self._is_painting = False
        self._next_at = rng.randrange(THINK_MS[skill])
        self._playing: object = None

    def is_due(self, now_ms: int) -> bool:
        return now_ms >= self._next_at

    def decide(self, terrain: Json, view: Json, now_ms: int) -> Buttons:
        if not self.is_due(now_ms):
            return Buttons(fire=self._is_painting)
        cursor = next((row[1] for row in view["cursors"] if row[0] == self._player), None)
        if self._taps:
            self._next_at = now_ms + PRESS_MS[self._skill]
            return self._taps.pop(0)
        playing = (terrain["land"], view.get("you"), "over" in view)
        if playing != self._playing or (self._is_painting and cursor != self._stroke[0]):
            self._playing, self._stroke, self._drop = playing, [], None
        if cursor is not None and not self._stroke and not self._is_painting and "over" not in view:
            self._drop = self._strategy.paradrop(Position(terrain, view), cursor)
            if self._drop is not None:
                self._next_at = now_ms + PRESS_MS[self._skill]
                if cursor != self._drop:
                    return Buttons(**{_way(cursor, self._drop): True})
                self._taps = [Buttons(right=True)]
                self._strategy.dropped_at = view["board"]["turn"]
                return Buttons(fire=True)
        if cursor is not None and not self._stroke and not self._is_painting and "over" not in view:
            self._stroke = self._strategy.next_stroke(Position(terrain, view), cursor)
        if cursor is None or len(self._stroke) < 2:
            self._stroke, self._is_painting = [], False
            self._next_at = now_ms + max(THINK_MS[self._skill], LONGEST_TAP_MS)
            return RELEASED

        self._next_at = now_ms + PRESS_MS[self._skill]
        if cursor != self._stroke[0]:
            return Buttons(**{_way(cursor, self._stroke[0]): True})
        if not self._is_painting:
            self._is_painting = True
            return Buttons(fire=True)
        self._stroke.pop(0)
        return Buttons(fire=True, **{_way(cursor, self._stroke[0]): True})


def _way(cell: Cell, goal: Cell) -> Direction:
    return min(PAD_STEPS[cell], key=lambda way: steps_between(PAD_STEPS[cell][way], goal))
