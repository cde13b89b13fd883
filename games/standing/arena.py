"""The empty rectangle that a match is fought in. Lengths are pixels, from the top left."""

import math
from random import Random
from typing import NamedTuple

Point = tuple[float, float]

WIDTH, HEIGHT = 900, 630
PLAIN_ARENA_HOLDS = 8
FLOOR_FOR_EACH_MORE = 1 / 16  # of the plain arena; in a crowd, about half are out at any time
PLAYER_MARGIN = 27
REVIVAL_MARGIN = 45
START_MARGIN = 90
SCATTER = 22.5
START_POINTS = ((90, 90), (810, 90), (450, 315), (90, 540), (810, 540))


class Arena(NamedTuple):
    width: int = WIDTH
    height: int = HEIGHT

    @classmethod
    def to_fit(cls, players: int) -> "Arena":
        scale = math.sqrt(1 + max(0, players - PLAIN_ARENA_HOLDS) * FLOOR_FOR_EACH_MORE)
        return cls(round(WIDTH * scale), round(HEIGHT * scale))

    @property
    def centre(self) -> Point:
        return self.width / 2, self.height / 2

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x <= self.width and 0 <= y <= self.height

    def clamp(self, x: float, y: float) -> Point:
        """The nearest place where a player may be."""
        return (
            min(max(x, PLAYER_MARGIN), self.width - PLAYER_MARGIN),
            min(max(y, PLAYER_MARGIN), self.height - PLAYER_MARGIN),
        )

    def revival_point(self, rng: Random) -> Point:
        return (
            rng.uniform(REVIVAL_MARGIN, self.width - REVIVAL_MARGIN),
            rng.uniform(REVIVAL_MARGIN, self.height - REVIVAL_MARGIN),
        )

    def start_points(self, players: int) -> list[Point]:
        """One for each player, in the order of joining. More than five stand in rows."""
        if players <= len(START_POINTS):
            return [(x * self.width / WIDTH, y * self.height / HEIGHT) for x, y in START_POINTS[:players]]
        rows = round(math.sqrt(players * HEIGHT / WIDTH))
        # The lobby's tip is written along the bottom, and grows with the arena.
        margin = START_MARGIN * self.height / HEIGHT
        points = []
        for row in range(rows):
            columns = len(range(row, players, rows))
            y = _spread(row, rows, self.height, margin)
            points += [(_spread(column, columns, self.width, START_MARGIN), y) for column in range(columns)]
        return points


def scattered(point: Point, rng: Random) -> Point:
    return point[0] + rng.uniform(-SCATTER, SCATTER), point[1] + rng.uniform(-SCATTER, SCATTER)


def _spread(index: int, count: int, length: int, margin: float) -> float:
    return margin + index * (length - 2 * margin) / (count - 1)
