"""The board: who holds what, and the arrows. tick.py moves it on, and orders.py changes it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .grid import CELLS, Cell, Grid, square_around
from .maps import BASE, BUILT, MOST_NATIONS, WATER, Layout

NEUTRAL = 0
FULL = 30
STARTING_TROOPS, NEUTRAL_BASE_TROOPS = 20, 10
BASE_COST, BASE_WORTH = 25, 10
SHIELD_TICKS = 400
SIGHT = 2
IN_SIGHT = [frozenset(square_around(cell, SIGHT)) for cell in CELLS]


@dataclass(eq=False)
class Nation:
    id: int
    look: int
    home: Cell = 0
    shield_until: int = 0  # these two are ticks
    next_drop_at: int = 0
    is_alive: bool = True
    arrows: dict[Cell, int] = field(default_factory=dict)  # a mask, with a bit for each direction


@dataclass
class Site:
    presses: int = 0
    paid: int = 0


class Drop(NamedTuple):
    nation: int
    source: Cell
    target: Cell


class Board:
    def __init__(self, grid: Grid, layout: Layout) -> None:
        self.grid, self.layout = grid, layout
        self.land = list(layout.land)
        self.owners = [NEUTRAL] * len(CELLS)
        self.troops = [NEUTRAL_BASE_TROOPS * (kind == BASE) for kind in self.land]
        self.wear = [0] * len(CELLS)
        self.sites: dict[Cell, Site] = {}
        self.nations: dict[int, Nation] = {}
        self.drops: list[Drop] = []  # in the air
        self.turn = 0

    def free_starts(self) -> list[Cell]:
        return [start for start in self.layout.bases[:MOST_NATIONS] if self.owners[start] == NEUTRAL]

    def found(self, nation: Nation) -> None:
        """It takes the first free start."""
        nation.home, nation.shield_until = self.free_starts()[0], self.turn + SHIELD_TICKS
        self.nations[nation.id] = nation
        self.hand_over(nation.home, nation.id, STARTING_TROOPS)

    def hand_over(self, cell: Cell, owner: int, troops: int) -> None:
        self.owners[cell], self.troops[cell], self.wear[cell] = owner, troops, 0
        self.sites.pop(cell, None)

    def living(self) -> list[Nation]:
        return [nation for nation in self.nations.values() if nation.is_alive]

    def is_base(self, cell: Cell) -> bool:
        return self.land[cell] in (BASE, BUILT)

    def bases_of(self, nation: int) -> list[Cell]:
        return [cell for cell in CELLS if self.owners[cell] == nation and self.land[cell] in (BASE, BUILT)]

    def is_full_for(self, nation: int, cell: Cell) -> bool:
        return self.owners[cell] == nation and self.troops[cell] >= FULL

    def shields(self) -> dict[Cell, int]:
        """The homes that cannot be attacked yet, and whose they are."""
        return {nation.home: nation.id for nation in self.living() if self.turn < nation.shield_until}

    def worth(self, nation: int) -> int:
        return self.owners.count(nation) + (BASE_WORTH - 1) * sum(
            self.owners[base] == nation for base in self.layout.bases
        )

    def sight_of(self, nation: int) -> set[Cell]:
        return set().union(*(IN_SIGHT[cell] for cell in CELLS if self.owners[cell] == nation))

    def set_arrow(self, nation: Nation, cell: Cell, direction: int, is_on: bool) -> bool:
        """Returns whether there can be such an arrow."""
        target = self.grid.neighbours[cell][direction]
        if target is None or WATER in (self.land[cell], self.land[target]):
            return False
        _set_bit(nation.arrows, cell, direction, is_on)
        if is_on:
            _set_bit(nation.arrows, target, self.grid.direction(target, cell), False)
        return True


def _set_bit(masks: dict[Cell, int], cell: Cell, bit: int, is_on: bool) -> None:
    mask = masks.pop(cell, 0) & ~(1 << bit) | is_on << bit
    if mask:
        masks[cell] = mask
