"""One maze: how it is made, and what a shot does to it."""

from collections import deque
from random import Random
from typing import Literal, NamedTuple

from pentapad.buttons import DIRECTIONS, Direction
from pentapad.server.games.steering import STEPS

DEFAULT_CELLS = 10
FLOOR = 0
BORDER = -1
WALL_HP = 5
SHOT_DAMAGE = 0.5
SHOT_RANGE = 40


class Tile(NamedTuple):
    x: int
    y: int

    def towards(self, direction: Direction, tiles: int = 1) -> "Tile":
        dx, dy = STEPS[direction]
        return Tile(self.x + dx * tiles, self.y + dy * tiles)


class Hit(NamedTuple):
    kind: Literal["wall", "border", "maxRange"]
    tile: Tile
    hp_left: float | None = None  # only for a wall


class Maze:
    """Cells are the tiles whose coordinates are both odd. `hp[y][x]` is FLOOR, BORDER or an inner wall's health."""

    def __init__(self, cols: int, rows: int, rng: Random) -> None:
        self.width = 2 * cols + 1
        self.height = 2 * rows + 1
        self.hp: list[list[float]] = [[BORDER] * self.width for _ in range(self.height)]
        for row in self.hp[1:-1]:
            row[1:-1] = [WALL_HP] * (self.width - 2)
        self._carve(rng)
        self.start = Tile(2 * rng.randrange(cols) + 1, 2 * rng.randrange(rows) + 1)
        self.goal = rng.choice(self._far_from(self.start))

    def is_floor(self, tile: Tile) -> bool:
        return self.hp[tile.y][tile.x] == FLOOR

    def shoot(self, origin: Tile, direction: Direction) -> Hit:
        for distance in range(1, SHOT_RANGE + 1):
            tile = origin.towards(direction, distance)
            if self.hp[tile.y][tile.x] == BORDER:
                return Hit("border", tile)
            if not self.is_floor(tile):
                self.hp[tile.y][tile.x] -= SHOT_DAMAGE
                return Hit("wall", tile, self.hp[tile.y][tile.x])
        return Hit("maxRange", tile)

    # A big maze is made between two presses, so the loops below use plain numbers, which are quicker than Tiles.

    def _carve(self, rng: Random) -> None:
        """A depth-first walk: tunnel to a random unopened cell, and back up when there is none."""
        unopened = {(x, y) for x in range(1, self.width, 2) for y in range(1, self.height, 2)} - {(1, 1)}
        self.hp[1][1] = FLOOR
        trail = [(1, 1)]
        while unopened:
            x, y = trail[-1]
            choices = [cell for cell in ((x, y - 2), (x, y + 2), (x - 2, y), (x + 2, y)) if cell in unopened]
            if not choices:
                trail.pop()
                continue
            next_x, next_y = cell = rng.choice(choices)
            self.hp[next_y][next_x] = self.hp[(y + next_y) // 2][(x + next_x) // 2] = FLOOR
            unopened.remove(cell)
            trail.append(cell)

    def _far_from(self, start: Tile) -> list[Tile]:
        """The floor tiles at least four fifths as long a walk away as the farthest."""
        steps = [STEPS[direction] for direction in DIRECTIONS]
        walks = {(start.x, start.y): 0}
        queue = deque(walks)
        while queue:
            x, y = queue.popleft()
            for dx, dy in steps:
                tile = (x + dx, y + dy)
                if self.hp[y + dy][x + dx] == FLOOR and tile not in walks:
                    walks[tile] = walks[x, y] + 1
                    queue.append(tile)
        far_enough = max(1, max(walks.values()) * 4 // 5)
        return [Tile(*tile) for tile, walk in walks.items() if walk >= far_enough]
