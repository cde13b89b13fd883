"""Drawing a board that is fair to the number of nations that start on it."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from .grid import CELLS, HEIGHT, PAD_STEPS, WIDTH, Cell, Grid, place_of

PLAIN, HILL, BASE, BUILT, WATER = ".hBb~"
MOST_NATIONS = 8
WATER_SHARE = HILL_SHARE = 0.1
QUARTERS_BASES = ((2, 5), (5, 2), (8, 5))

# With five to seven nations, a mirrored map puts some homes beside a free start and others between two enemies.
# With eight on hexagons, a cursor's zigzag brings those on the right a step nearer to the bases in the middle.
# So these stand evenly on a ring, each with one neutral base a few steps on.
IN_A_RING = {"square": (5, 6, 7), "hex": (5, 6, 7, 8)}
RING = [
    *((x, 1) for x in range(1, 17)),
    *((17, y) for y in range(1, 13)),
    *((x, 13) for x in range(17, 1, -1)),
    *((1, y) for y in range(13, 1, -1)),
]
STEPS_TO_OWN_BASE = 3


class Layout(NamedTuple):
    land: str  # a character for each cell
    bases: list[Cell]  # the first MOST_NATIONS are starts


def draw(grid: Grid, nations: int, rng: Random) -> Layout:
    bases = _ring(nations, rng.randrange(len(RING))) if nations in IN_A_RING[grid.name] else _mirrored(grid)
    near_bases = {
        image for base in bases for cell in grid.neighbours[base] if cell is not None for image in images(grid, cell)
    }
    while True:
        land = [WATER] * len(CELLS)  # the last cell of an odd hex row has no image, and stays so
        for cell in (cell for cell in CELLS if cell % WIDTH < WIDTH // 2 and cell // WIDTH <= HEIGHT // 2):
            luck = 1.0 if cell in near_bases else rng.random()
            for image in images(grid, cell):
                land[image] = WATER if luck < WATER_SHARE else HILL if luck < WATER_SHARE + HILL_SHARE else PLAIN
        for base in bases:
            land[base] = BASE
        if is_joined(land):
            return Layout("".join(land), bases)


def _mirrored(grid: Grid) -> list[Cell]:
    return [image for x, y in QUARTERS_BASES for image in images(grid, y * WIDTH + x)]


def _ring(nations: int, first: int) -> list[Cell]:
    homes = [first + round(number * len(RING) / nations) for number in range(nations)]
    places = (RING[at % len(RING)] for at in (*homes, *(home + STEPS_TO_OWN_BASE for home in homes)))
    return [y * WIDTH + x for x, y in places]


def images(grid: Grid, cell: Cell) -> list[Cell]:
    """Itself, its opposite, its left-right image and its top-bottom image."""
    x, y = place_of(cell)
    across, down = WIDTH - 1 - x - (grid.name == "hex" and y % 2), HEIGHT - 1 - y
    return [cell, down * WIDTH + across, y * WIDTH + across, down * WIDTH + x] if across >= 0 else [cell]


def is_joined(land: Sequence[str], without: Cell | None = None) -> bool:
    """Whether a cursor's steps lead over land from every cell of it to every other."""
    unreached = {cell for cell in CELLS if land[cell] != WATER} - {without}
    frontier = [unreached.pop()]
    for cell in frontier:
        for step in PAD_STEPS[cell].values():
            if step in unreached:
                unreached.remove(step)
                frontier.append(step)
    return not unreached
