"""The terrain and where the tanks are on it: what is in the way of what."""

from collections.abc import Container
from random import Random

from pentapad.buttons import Direction
from pentapad.server.games.game import Json
from pentapad.server.games.steering import STEPS

from .pieces import TANK_SIZE, TILE, Tank

GROUND, BRICK, STEEL, WATER, FOREST, ICE = range(6)
STOPS_TANKS = (BRICK, STEEL, WATER)
STOPS_BULLETS = (BRICK, STEEL)

SPAWN_DISTANCE = 5 * TILE
_STRIP = 2 * TILE  # tanks are filed in upright strips this wide, so a collision test looks at few of them

Cell = tuple[int, int]


class Arena:
    def __init__(self, terrain: Json) -> None:
        self.width: int = terrain["width"]
        self.height: int = terrain["height"]
        self.tiles: list[list[int]] = [list(row) for row in terrain["tiles"]]
        self._strips: list[list[Tank]] = [[] for _ in range(self.width * TILE // _STRIP + 1)]

    def tile(self, column: int, row: int) -> int:
        return self.tiles[row][column] if 0 <= column < self.width and 0 <= row < self.height else STEEL

    def tile_under(self, tank: Tank) -> int:
        return self.tiles[tank.y // TILE + 1][tank.x // TILE + 1]

    def has_ground_for(self, x: int, y: int) -> bool:
        """Whether the terrain lets a tank stand here."""
        return not any(
            self.tile(column, row) in STOPS_TANKS for row in _span(y, TANK_SIZE) for column in _span(x, TANK_SIZE)
        )

    def wall_ahead(
        self, x: int, y: int, size: int, direction: Direction, reach: int, walls: Container[int]
    ) -> tuple[int, list[Cell]]:
        """How far a square may go, up to `reach` (less than a tile), and the cells that stop it there."""
        dx, dy = STEPS[direction]
        along, across = (x, y) if dx else (y, x)
        forward = dx + dy > 0
        gap = -(along + size) % TILE if forward else along % TILE
        if gap >= reach:
            return reach, []
        line = (along + size + gap) // TILE if forward else along // TILE - 1
        cells = [(line, side) if dx else (side, line) for side in _span(across, size)]
        struck = [cell for cell in cells if self.tile(*cell) in walls]
        return (gap if struck else reach), struck

    def tanks_ahead(self, x: int, y: int, size: int, direction: Direction, reach: int) -> list[tuple[int, Tank]]:
        """The tanks that a square overlaps or meets within `reach`, each with the gap to it."""
        dx, dy = STEPS[direction]
        left, top = x - reach * (dx < 0), y - reach * (dy < 0)
        met = []
        for tank in self.tanks_in(left, top, size + reach * abs(dx), size + reach * abs(dy)):
            offset = (tank.x - x) * dx + (tank.y - y) * dy
            met.append((offset - (size if dx + dy > 0 else TANK_SIZE), tank))
        return met

    def tanks_in(self, x: int, y: int, width: int, height: int) -> list[Tank]:
        left, right, top, bottom = x - TANK_SIZE, x + width, y - TANK_SIZE, y + height
        found = []
        for strip in self._strips[max(0, left // _STRIP) : right // _STRIP + 1]:
            for tank in strip:
                if top < tank.y < bottom and left < tank.x < right:
                    found.append(tank)
        return found

    def add(self, tank: Tank) -> None:
        self._strips[tank.x // _STRIP].append(tank)

    def remove(self, tank: Tank) -> None:
        self._strips[tank.x // _STRIP].remove(tank)

    def move(self, tank: Tank, direction: Direction, distance: int) -> None:
        dx, dy = STEPS[direction]
        x = tank.x + dx * distance
        if x // _STRIP != tank.x // _STRIP:
            self.remove(tank)
            self._strips[x // _STRIP].append(tank)
        tank.x, tank.y = x, tank.y + dy * distance

    def find_spawn(self, rng: Random) -> Cell | None:
        """A random whole-tile place that is free and well away from every tank, if there is one."""
        for _ in range(40):
            x, y = rng.randrange(self.width - 1) * TILE, rng.randrange(self.height - 1) * TILE
            near = self.tanks_in(x - SPAWN_DISTANCE, y - SPAWN_DISTANCE, 2 * SPAWN_DISTANCE, 2 * SPAWN_DISTANCE)
            if self.has_ground_for(x, y) and not any(_too_near(tank, x, y) for tank in near):
                return x, y
        # Crowded: look everywhere, so that "full" means full.
        taken = {place for strip in self._strips for tank in strip for place in _surroundings(tank)}
        places = ((x * TILE, y * TILE) for y in range(self.height - 1) for x in range(self.width - 1))
        free = [place for place in places if place not in taken and self.has_ground_for(*place)]
        return rng.choice(free) if free else None


def _span(start: int, size: int) -> range:
    """The rows or columns that a length touches."""
    return range(start // TILE, (start + size - 1) // TILE + 1)


def _too_near(tank: Tank, x: int, y: int) -> bool:
    return abs(tank.x - x) + abs(tank.y - y) < SPAWN_DISTANCE


def _surroundings(tank: Tank) -> list[Cell]:
    """The whole-tile places that are too near this tank to spawn on."""
    places = []
    for row in _span(tank.y - SPAWN_DISTANCE + TILE, 2 * SPAWN_DISTANCE - TILE):
        slack = SPAWN_DISTANCE - abs(tank.y - row * TILE)
        columns = range((tank.x - slack) // TILE + 1, (tank.x + slack - 1) // TILE + 1)
        places += [(column * TILE, row * TILE) for column in columns]
    return places
