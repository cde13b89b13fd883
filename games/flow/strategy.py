"""What a bot does next. It knows only its own view, and the starting map."""

from random import Random

from pentapad.server.games.game import Json

from .grid import CELLS, GRIDS, PAD_STEPS, Cell, steps_between
from .maps import BASE, BUILT, WATER
from .orders import DROP_COST
from .tick import ATTACK, DEFENCE, DROP_LANDS
from .views import HIDDEN, pairs

BIG_GARRISON, WEAK_GARRISON = 8, 2
LONGEST_LAND_STROKE = 7
LAND_STROKES = 0.1  # as a share of all
FALLS_TO_ONE_DROP = ATTACK * (DROP_LANDS - 1) // DEFENCE[BASE]  # a base with this many troops, or fewer


class Position:
    def __init__(self, terrain: Json, view: Json) -> None:
        board, you = view["board"], str(view["you"])
        self._grid, self._arrows = GRIDS[terrain["grid"]], dict(pairs(board["arrows"][you]))
        self._land, self._owners, self._troops = board["land"], board["owners"], board["troops"]
        self._mine = {cell for cell in CELLS if self._owners[cell] == you}
        self._shields = set(board["shields"]) - self._mine
        bases = [cell for cell in CELLS if self._land[cell] in (BASE, BUILT)]
        self._my_bases = [cell for cell in bases if cell in self._mine]
        self._targets = [cell for cell in bases if cell not in self._mine and cell not in self._shields]

    def next_stroke(self, cursor: Cell, rng: Random) -> list[Cell]:
        if rng.random() < LAND_STROKES:
            return self._land_stroke(cursor, rng) or self._attack(cursor, rng)
        return self._attack(cursor, rng) or self._land_stroke(cursor, rng)

    def base_to_snatch(self, cursor: Cell) -> Cell | None:
        """One that someone else has worn down, so that a paradrop would take it."""
        if not any(self._troops[base] >= DROP_COST for base in self._my_bases):
            return None
        weak = [
            base for base in self._targets if self._owners[base] != HIDDEN and self._troops[base] <= FALLS_TO_ONE_DROP
        ]
        besieged = {self._end_of_route(base) for base in self._my_bases} if weak else set()
        return min(
            (base for base in weak if base not in besieged), key=lambda base: steps_between(base, cursor), default=None
        )

    def _attack(self, cursor: Cell, rng: Random) -> list[Cell]:
        """From the most pressing base or garrison to the nearest target, without what is painted at either end."""
        garrisons = (cell for cell in sorted(self._mine) if self._troops[cell] >= BIG_GARRISON)
        idle = [cell for cell in (*self._my_bases, *garrisons) if self._end_of_route(cell) not in self._targets]
        onward = self._ways_to_targets(rng) if idle else {}
        if not (sources := [cell for cell in idle if cell in onward]):
            return []
        route = [max(sources, key=lambda cell: self._troops[cell] - steps_between(cell, cursor))]
        while route[-1] in onward:
            route.append(onward[route[-1]])
        unpainted = [at for at, cell in enumerate(route[:-1]) if self._arrows_from(cell) != [route[at + 1]]]
        return route[unpainted[0] : unpainted[-1] + 2]

    def _land_stroke(self, cursor: Cell, rng: Random) -> list[Cell]:
        """From troops that have nowhere to go, over land that is not ours."""

        def open_steps(stroke: list[Cell]) -> list[Cell]:
            steps = (to for to in PAD_STEPS[stroke[-1]].values() if self._land[to] != WATER and to not in stroke)
            return [
                to
                for to in steps
                if to not in self._mine and to not in self._arrows and self._troops[to] <= WEAK_GARRISON
            ]

        spare = (cell for cell in sorted(self._mine) if self._troops[cell] > 1 and open_steps([cell]))
        if not (starts := [cell for cell in spare if self._end_of_route(cell) not in self._targets]):
            return []
        stroke = [max(starts, key=lambda cell: self._troops[cell] - steps_between(cell, cursor) / 2)]
        while len(stroke) < min(LONGEST_LAND_STROKE, self._troops[stroke[0]] + 1) and (steps := open_steps(stroke)):
            stroke.append(rng.choice(steps))
        return stroke

    def _arrows_from(self, cell: Cell) -> list[Cell]:
        return self._grid.targets(cell, self._arrows.get(cell, 0))

    def _end_of_route(self, cell: Cell) -> Cell:
        passed = set(self._shields)
        while cell not in self._targets and cell not in passed and (onward := self._arrows_from(cell)):
            passed.add(cell)
            cell = onward[0]
        return cell

    def _ways_to_targets(self, rng: Random) -> dict[Cell, Cell]:
        """Each cell's next step towards the nearest. Ties go by chance, or all bots would lean to the top left."""
        onward: dict[Cell, Cell] = {}
        frontier, closed = rng.sample(self._targets, len(self._targets)), {*self._targets, *self._shields}
        for cell in frontier:
            for before in PAD_STEPS[cell].values():
                if before not in closed and self._land[before] != WATER:
                    closed.add(before)
                    onward[before] = cell
                    frontier.append(before)
        return onward
