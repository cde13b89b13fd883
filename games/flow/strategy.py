"""Which stroke a bot paints next. It knows only its own view, and the starting map."""

import heapq
from random import Random

from pentapad.server.games.game import Json, Skill

from .grid import CELLS, GRIDS, PAD_STEPS, Cell, steps_between
from .maps import BASE, BUILT, HILL, WATER
from .views import HIDDEN, pairs

BIG_GARRISON = 8
P = {"drop": 1, "weak": 4, "own": 1, "mass": 1, "gw": 0.5, "w": 0.5}
LAND_STROKE_CELLS = 7
LAND_STROKES = 0.1  # as a share of all
UNSEEN_DEFENDERS = 12


class Position:
    def __init__(self, terrain: Json, view: Json) -> None:
        board, you = view["board"], str(view["you"])
        self.grid, self.land, self.owners, self.troops = (
            GRIDS[terrain["grid"]],
            board["land"],
            board["owners"],
            board["troops"],
        )
        self.is_mine = [owner == you for owner in self.owners]
        self.arrows = dict(pairs(board["arrows"][you]))
        self.shields = {cell for cell in board["shields"] if not self.is_mine[cell]}
        bases = [cell for cell in CELLS if self.land[cell] in (BASE, BUILT)]
        self.my_bases = [cell for cell in bases if self.is_mine[cell]]
        self.targets = [cell for cell in bases if not self.is_mine[cell] and cell not in self.shields]
        self.turn = board["turn"]

    def route(self, cell: Cell) -> list[Cell]:
        """Where this cell's arrows lead, up to the first base that is not ours."""
        route = [cell]
        while cell not in self.targets and (onward := self.grid.targets(cell, self.arrows.get(cell, 0))):
            if (cell := onward[0]) in route or cell in self.shields:
                break
            route.append(cell)
        return route

    def defenders(self, cell: Cell) -> float:
        """About how many troops it takes to capture."""
        if self.is_mine[cell]:
            return 0
        is_base = self.land[cell] in (BASE, BUILT)
        troops = UNSEEN_DEFENDERS * is_base if self.owners[cell] == HIDDEN else self.troops[cell]
        return float(1 + troops * (2 if is_base else 1.5 if self.land[cell] == HILL else 1))

    def ways_to(self, goals: dict[Cell, float], weight: float) -> tuple[dict[Cell, float], dict[Cell, Cell]]:
        """Each cell's cost to the cheapest goal, and its next step. A step costs 1, and `weight` for each defender."""
        costs, onward = dict(goals), dict[Cell, Cell]()
        frontier = sorted((cost, goal) for goal, cost in goals.items())
        while frontier:
            cost, cell = heapq.heappop(frontier)
            if cost > costs[cell]:
                continue
            cost += 1 + (0 if cell in goals else weight * self.defenders(cell))
            for before in PAD_STEPS[cell].values():
                is_open = self.land[before] != WATER and before not in self.shields and before not in self.targets
                if is_open and cost < costs.get(before, cost + 1):
                    costs[before], onward[before] = cost, cell
                    heapq.heappush(frontier, (cost, before))
        return costs, onward


class Strategy:
    def __init__(self, skill: Skill, rng: Random) -> None:
        self._skill, self._rng = skill, rng
        self.dropped_at = -20

    def paradrop(self, position: Position, cursor: Cell) -> Cell | None:
        if self._skill != "hard" or position.turn < self.dropped_at + 22 or not P["drop"]:
            return None
        if not any(position.troops[base] >= 15 for base in position.my_bases):
            return None
        weak = [
            t
            for t in position.targets
            if position.owners[t] != HIDDEN
            and position.troops[t] <= P["weak"]
            and (P["own"] or not any(position.route(b)[-1] == t for b in position.my_bases))
        ]
        return min(weak, key=lambda t: steps_between(t, cursor), default=None)

    def next_stroke(self, position: Position, cursor: Cell) -> list[Cell]:
        if self._skill == "hard":
            return self._massed_attack(position, cursor) or self._land_stroke(position, cursor)
        if self._rng.random() < LAND_STROKES:
            return self._land_stroke(position, cursor) or self._nearest_attack(position, cursor)
        return self._nearest_attack(position, cursor) or self._land_stroke(position, cursor)

    def _nearest_attack(self, position: Position, cursor: Cell) -> list[Cell]:
        idle = [source for source in _sources(position) if position.route(source)[-1] not in position.targets]
        return (
            _attack(position, idle, position.ways_to(dict.fromkeys(position.targets, 0), 0)[1], cursor) if idle else []
        )

    def _massed_attack(self, position: Position, cursor: Cell) -> list[Cell]:
        targets = position.targets
        if P["mass"] and targets and all(position.owners[t] != "0" for t in targets):
            ends = [position.route(b)[-1] for b in position.my_bases]
            targets = [
                min(
                    targets,
                    key=lambda t: (
                        position.defenders(t) * P["gw"]
                        - 4 * ends.count(t)
                        + sum(steps_between(t, b) for b in position.my_bases) / len(ends)
                    ),
                )
            ]
        idle = [source for source in _sources(position) if position.route(source)[-1] not in targets]
        if not idle:
            return []
        goals = {target: position.defenders(target) * P["gw"] for target in targets}
        return _attack(position, idle, position.ways_to(goals, P["w"])[1], cursor)

    def _land_stroke(self, position: Position, cursor: Cell) -> list[Cell]:
        """From troops that have nowhere to go, over land that is not ours."""

        def open_steps(cell: Cell, stroke: list[Cell]) -> list[Cell]:
            steps = (to for to in PAD_STEPS[cell].values() if position.land[to] != WATER and to not in stroke)
            return [
                to for to in steps if not position.is_mine[to] and position.troops[to] < 3 and to not in position.arrows
            ]

        spare = [cell for cell in CELLS if position.is_mine[cell] and position.troops[cell] > 1]
        starts = [cell for cell in spare if position.route(cell)[-1] not in position.targets and open_steps(cell, [])]
        if not starts:
            return []
        stroke = [max(starts, key=lambda cell: position.troops[cell] - steps_between(cell, cursor) / 2)]
        while len(stroke) < min(LAND_STROKE_CELLS, position.troops[stroke[0]] + 1) and (
            steps := open_steps(stroke[-1], stroke)
        ):
            stroke.append(self._rng.choice(steps))
        return stroke


def _sources(position: Position) -> list[Cell]:
    garrisons = (cell for cell in CELLS if position.is_mine[cell] and position.troops[cell] >= BIG_GARRISON)
    return list(dict.fromkeys([*position.my_bases, *garrisons]))


def _attack(position: Position, sources: list[Cell], onward: dict[Cell, Cell], cursor: Cell) -> list[Cell]:
    """The route from the most pressing source, without what is painted already at either end."""
    if not (sources := [source for source in sources if source in onward]):
        return []
    route = [max(sources, key=lambda cell: position.troops[cell] - steps_between(cell, cursor))]
    while route[-1] in onward:
        route.append(onward[route[-1]])
    unpainted = [
        at
        for at, cell in enumerate(route[:-1])
        if position.grid.targets(cell, position.arrows.get(cell, 0)) != [route[at + 1]]
    ]
    return route[unpainted[0] : unpainted[-1] + 2] if unpainted else []
