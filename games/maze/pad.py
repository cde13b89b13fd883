"""Five held buttons, as the single moves and shots that a race takes."""

from pentapad.buttons import Buttons, Direction
from pentapad.server.games.game import PlayerId
from pentapad.server.games.steering import newest_first

from .race import Race

MOVE_REPEAT_MS = 110
FIRE_REPEAT_MS = 300


class Pad:
    def __init__(self, race: Race, player: PlayerId) -> None:
        self._race = race
        self._player = player
        self._directions: tuple[Direction, ...] = ()
        self._firing = False

    def press(self, buttons: Buttons) -> None:
        before, self._directions = self._directions, newest_first(self._directions, buttons)
        if not self._directions:
            self._race.timers.cancel((self, "move"))
        elif self._directions[0] not in before:
            self._move()

        was_firing, self._firing = self._firing, buttons.fire
        if not self._firing:
            self._race.timers.cancel((self, "fire"))
        elif not was_firing:
            self._fire()

    def _move(self) -> None:
        self._race.move(self._player, self._directions[0])
        self._race.timers.set((self, "move"), self._race.now + MOVE_REPEAT_MS, self._move)

    def _fire(self) -> None:
        self._race.fire(self._player)
        self._race.timers.set((self, "fire"), self._race.now + FIRE_REPEAT_MS, self._fire)
