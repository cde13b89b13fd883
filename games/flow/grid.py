"""The two grids. A cell is one number, y * WIDTH + x, and a direction is its place in the grid's list."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pentapad.buttons import Direction
from pentapad.server.games.steering import STEPS

WIDTH, HEIGHT = 20, 15
CELLS = range(WIDTH * HEIGHT)

Cell = int


def cell_at(x: int, y: int) -> Cell | None:
    return y * WIDTH + x if 0 <= x < WIDTH and 0 <= y < HEIGHT else None


def place_of(cell: Cell) -> tuple[int, int]:
    return cell % WIDTH, cell // WIDTH


def steps_between(one: Cell, other: Cell) -> int:
    """For a cursor."""
    return abs(one % WIDTH - other % WIDTH) + abs(one // WIDTH - other // WIDTH)


def _within(cell: Cell, steps: Sequence[tuple[int, int]]) -> list[Cell | None]:
    x, y = place_of(cell)
    return [cell_at(x + dx, y + dy) for dx, dy in steps]


# A step of 1 in x or y is to a neighbour on both grids, so four buttons reach everywhere.
PAD_STEPS: list[dict[Direction, Cell]] = [
    {way: to for way, to in zip(STEPS, _within(cell, list(STEPS.values())), strict=True) if to is not None}
    for cell in CELLS
]


def square_around(cell: Cell, reach: int) -> Iterator[Cell]:
    offsets = range(-reach, reach + 1)
    return (near for near in _within(cell, [(dx, dy) for dy in offsets for dx in offsets]) if near is not None)


class Grid(NamedTuple):
    name: str
    directions: tuple[str, ...]
    neighbours: list[list[Cell | None]]  # of each cell, in each direction; None is off the board

    def direction(self, cell: Cell, neighbour: Cell) -> int:
        return self.neighbours[cell].index(neighbour)

    def names(self, mask: int) -> list[str]:
        return [name for bit, name in enumerate(self.directions) if mask >> bit & 1]

    def targets(self, cell: Cell, mask: int) -> list[Cell]:
        return [to for bit, to in enumerate(self.neighbours[cell]) if mask >> bit & 1 and to is not None]


def _hex_steps(cell: Cell) -> list[tuple[int, int]]:
    east = cell // WIDTH % 2  # odd rows are shifted right
    return [(1, 0), (-1, 0), (east, -1), (east - 1, -1), (east, 1), (east - 1, 1)]


GRIDS = {
    "hex": Grid("hex", ("e", "w", "ne", "nw", "se", "sw"), [_within(cell, _hex_steps(cell)) for cell in CELLS]),
    "square": Grid(
        "square", ("n", "s", "e", "w"), [_within(cell, [(0, -1), (0, 1), (1, 0), (-1, 0)]) for cell in CELLS]
    ),
}
