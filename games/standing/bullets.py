"""Bullets, and whom they touch."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .arena import Point
from .compass import UNIT
from .fighter import STEP_MS, Fighter

RADIUS = 4
SPEED = 600  # pixels a second
STRIDE = SPEED * STEP_MS / 1000
MUZZLE = 31
RANGE = 1500  # longer than the plain arena's diagonal, so it matters only in the large ones
IDS = 65536
TRIANGLE = ((27, 0), (-9, -9), (-9, 9))  # a player at facing 0


def _pushed_out(corner: Point) -> Point:
    dx, dy = corner[0] - sum(x for x, _ in TRIANGLE) / 3, corner[1]
    length = math.hypot(dx, dy)
    return corner[0] + dx / length, corner[1] + dy / length


TARGET = tuple(_pushed_out(corner) for corner in TRIANGLE)
_EDGES = tuple(zip(TARGET, TARGET[1:] + TARGET[:1], strict=True))
_REACH = TARGET[0][0] + RADIUS
_CELL = 2 * _REACH


@dataclass(slots=True, eq=False)
class Bullet:
    id: int
    owner: Fighter
    x: float
    y: float
    facing: int
    flown: float = 0

    @classmethod
    def fired_by(cls, owner: Fighter, number: int) -> "Bullet":
        dx, dy = UNIT[owner.facing]
        return cls(number % IDS, owner, owner.x + dx * MUZZLE, owner.y + dy * MUZZLE, owner.facing)

    def move(self) -> None:
        dx, dy = UNIT[self.facing]
        self.x += dx * STRIDE
        self.y += dy * STRIDE
        self.flown += STRIDE


def touches(x: float, y: float, fighter: Fighter) -> bool:
    """Whether a bullet with its centre here is inside the fighter's triangle, or nearer an edge than its radius."""
    dx, dy = x - fighter.x, y - fighter.y
    if abs(dx) >= _REACH or abs(dy) >= _REACH:
        return False
    cos, sin = UNIT[fighter.facing]
    x, y = dx * cos + dy * sin, dy * cos - dx * sin  # as if the fighter were at the origin, facing right
    inside = True
    for (ax, ay), (bx, by) in _EDGES:
        edge_x, edge_y, px, py = bx - ax, by - ay, x - ax, y - ay
        along = min(1, max(0, (px * edge_x + py * edge_y) / (edge_x**2 + edge_y**2)))
        if math.hypot(px - along * edge_x, py - along * edge_y) < RADIUS:
            return True
        inside = inside and edge_x * py - edge_y * px < 0
    return inside


def find_hits(bullets: list[Bullet], living: Iterable[Fighter]) -> Iterator[tuple[Bullet, Fighter]]:
    """Every bullet with everyone it touches, oldest bullet first. A grid keeps each to its neighbours."""
    if not bullets:
        return
    cells: defaultdict[tuple[float, float], list[Fighter]] = defaultdict(list)
    for fighter in living:
        cells[fighter.x // _CELL, fighter.y // _CELL].append(fighter)
    for bullet in bullets:
        left, top = (bullet.x - _REACH) // _CELL, (bullet.y - _REACH) // _CELL
        for cell in (left, top), (left + 1, top), (left, top + 1), (left + 1, top + 1):
            for fighter in cells.get(cell, ()):
                if fighter.player != bullet.owner.player and touches(bullet.x, bullet.y, fighter):
                    yield bullet, fighter
