"""Five buttons, as a cursor that paints and a ring of orders."""

from collections.abc import Callable

from pentapad.buttons import Buttons, Direction
from pentapad.server.games.steering import newest_first
from pentapad.server.games.timers import Timers

from .grid import PAD_STEPS, Cell
from .orders import Orders

FIRST_REPEAT_MS, REPEAT_MS = 200, 125
LONGEST_TAP_MS, RING_MS = 300, 1500
LATCH_MS = 1000  # for a pad that cannot press two buttons at once, such as one switch
RING: dict[Direction, Callable[[Orders, Cell], bool]] = {
    "up": Orders.hill,
    "down": Orders.moat,
    "left": Orders.base,
    "right": Orders.paradrop,
}


class Cursor:
    """`orders()` gives None while its player can give none, and `changed()` follows whatever a timer does."""

    def __init__(self, timers: Timers, orders: Callable[[], Orders | None], changed: Callable[[], None]) -> None:
        self._timers, self._orders, self._changed = timers, orders, changed
        self.cell: Cell = 0
        self.is_ring_open = self.is_latched = self.has_made_stroke = False
        self._directions: tuple[Direction, ...] = ()
        self._fire_since: int | None = None
        self._fire_is_spent = self._was_ring_open = False

    @property
    def is_painting(self) -> bool:
        return self._fire_since is not None or self.is_latched

    def press(self, buttons: Buttons) -> None:
        if buttons.fire and self._fire_since is None:
            self._fire_went_down()
        elif not buttons.fire and self._fire_since is not None:
            self._fire_came_up(self._timers.now - self._fire_since)

        before, self._directions = self._directions, newest_first(self._directions, buttons)
        if not self._directions:
            self._timers.cancel((self, "repeat"))
        elif self._directions[0] not in before:
            self._timers.cancel((self, "repeat"))
            if not self._choose(self._directions[0]):
                self._move(FIRST_REPEAT_MS)

    def let_go(self) -> None:
        """As if every button had come up, but with no tap."""
        self._fire_since, self._directions, self.is_latched = None, (), False
        self._timers.cancel((self, "repeat"))
        self._close_ring()

    def _fire_went_down(self) -> None:
        self._fire_since, self._was_ring_open = self._timers.now, self.is_ring_open
        self._fire_is_spent, self.is_latched = self.is_latched, False
        if self.is_ring_open:
            self._timers.set((self, "ring"), self._timers.now + LONGEST_TAP_MS + 1, self._close_ring)

    def _fire_came_up(self, held_ms: int) -> None:
        self._fire_since = None
        if self._fire_is_spent:
            return
        if held_ms > LONGEST_TAP_MS:
            self.is_latched = held_ms >= LATCH_MS and not self._was_ring_open
        elif self._was_ring_open:
            self._close_ring()
            if orders := self._orders():
                orders.clear(self.cell)
        else:
            self.is_ring_open = True
            self._timers.set((self, "ring"), self._timers.now + RING_MS, self._close_ring)

    def _choose(self, direction: Direction) -> bool:
        orders = self._orders() if self.is_ring_open and not self.is_painting else None
        self._close_ring()
        return bool(orders and RING[direction](orders, self.cell))

    def _move(self, again_in_ms: int = REPEAT_MS) -> None:
        self._fire_is_spent = True
        self._close_ring()
        left, self.cell = self.cell, PAD_STEPS[self.cell].get(self._directions[0], self.cell)
        if self.is_painting and left != self.cell and (orders := self._orders()) and orders.stroke(left, self.cell):
            self.has_made_stroke |= orders.board.owners[left] == orders.nation.id
        self._timers.set((self, "repeat"), self._timers.now + again_in_ms, self._move)

    def _close_ring(self) -> None:
        self.is_ring_open = False
        self._timers.cancel((self, "ring"))
        self._changed()
