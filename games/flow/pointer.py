"""A pointer's orders: reading them, and pacing them so that a mouse is no quicker than a pad."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from pentapad.server.games.game import Json
from pentapad.server.games.timers import Timers

from .grid import Cell, Grid, cell_at, steps_between
from .orders import Orders

MS_PER_STEP = 200
MOST_WAITING = 64
AT_A_CELL: dict[str, Callable[[Orders, Cell], bool]] = {
    "clear": Orders.clear,
    "build": Orders.hill,
    "build_base": Orders.base,
    "moat": Orders.moat,
    "para": Orders.paradrop,
}


class Order(NamedTuple):
    cell: Cell
    carry_out: Callable[[Orders, Cell], bool]


def read_order(message: Json, grid: Grid) -> Order | None:
    kind, place = message.get("t"), message.get("cell")
    if not (isinstance(kind, str) and isinstance(place, list) and [type(number) for number in place] == [int, int]):
        return None
    if (cell := cell_at(*place)) is None:
        return None
    if kind == "dir" and message.get("dir") in grid.directions and isinstance(is_on := message.get("on"), bool):
        direction = grid.directions.index(message["dir"])
        return Order(cell, lambda orders, cell: orders.arrow(cell, direction, is_on))
    return Order(cell, AT_A_CELL[kind]) if kind in AT_A_CELL else None


class Queue:
    """`cell()` is where the last order was, and `carry_out` moves it."""

    def __init__(self, timers: Timers, cell: Callable[[], Cell], carry_out: Callable[[Order], None]) -> None:
        self._timers, self._cell, self._carry_out = timers, cell, carry_out
        self._waiting: deque[Order] = deque()

    def add(self, order: Order, must_wait: bool) -> None:
        if not (must_wait or self._waiting):
            self._carry_out(order)
        elif len(self._waiting) < MOST_WAITING:
            self._waiting.append(order)
            if len(self._waiting) == 1:
                self._go_on()

    def clear(self) -> None:
        self._waiting.clear()
        self._timers.cancel(self)

    def _go_on(self) -> None:
        while self._waiting and self._waiting[0].cell == self._cell():
            self._carry_out(self._waiting.popleft())
        if self._waiting:
            wait = MS_PER_STEP * steps_between(self._cell(), self._waiting[0].cell)
            self._timers.set(self, self._timers.now + wait, self._arrive)

    def _arrive(self) -> None:
        self._carry_out(self._waiting.popleft())
        self._go_on()
