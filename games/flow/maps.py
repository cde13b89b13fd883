"""Drawing a board that is fair to the number of nations that start on it."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from .grid import CELLS, HEIGHT, PAD_STEPS, WIDTH, Cell, Grid, place_of

PLAIN, HILL, BASE, BUILT, WATER = ".hBb~"
MOST_NATIONS = 8
WATER_SHARE = HILL_SHARE = 0.1
QUARTERS_BASES = ((2, 5), (5, 2), (8, 5))

# Mirrors are fair only to 2, 4 or 8. For other numbers the homes stand in a ring, and each has the same neutral bases
# within the same few steps. The homes come first, and then the bases that those who come late may claim.
RINGS: dict[int, Sequence[tuple[int, int]]] = {
    3: ((9, 1), (3, 11), (15, 11), (3, 3), (15, 3), (9, 13), (9, 5), (6, 9), (12, 9)),
    5: ((9, 1), (1, 5), (17, 5), (4, 13), (14, 13), (9, 5), (5, 5), (13, 5), (6, 10), (12, 10)),
    6: ((5, 1), (13, 13), (13, 1), (5, 13), (1, 7), (17, 7), (7, 4), (11, 10), (11, 4), (7, 10), (5, 7), (13, 7)),
    7: (
        *((9, 1), (2, 2), (16, 2), (1, 9), (17, 9), (6, 13), (12, 13)),
        *((9, 4), (4, 4), (14, 4), (4, 8), (14, 8), (7, 10), (11, 10)),
    ),
}


class Layout(NamedTuple):
    land: str  # a character for each cell
    bases: list[Cell]  # the first MOST_NATIONS are starts


def draw(grid: Grid, nations: int, rng: Random) -> Layout:
    ring = RINGS.get(nations)
    quarter = [image for x, y in QUARTERS_BASES for image in images(grid, y * WIDTH + x)]
    bases = [y * WIDTH + x for x, y in ring] if ring else quarter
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
