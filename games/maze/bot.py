"""Bots that explore as people must: they know where the goal is, but see only the walls close by."""

from collections import deque
from random import Random
from typing import NamedTuple

from pentapad.buttons import DIRECTIONS, RELEASED, Buttons, Direction
from pentapad.server.games.game import Json, PlayerId, Skill

from .maze import FLOOR, Tile
from .weapon import SHOT_MS


class Style(NamedTuple):
    step_ms: int  # a person holding a direction takes 110
    ponder_ms: int  # before the first step, and at each fork
    sight: float  # in tiles; the TV shows 3 through walls
    homing: float  # how often it picks the fork that points at the goal
    digs: bool  # whether it shoots through a last wall


STYLES: dict[Skill, Style] = {
    "easy": Style(step_ms=480, ponder_ms=1200, sight=1, homing=0, digs=False),
    "normal": Style(step_ms=340, ponder_ms=800, sight=2, homing=0.4, digs=False),
    "hard": Style(step_ms=210, ponder_ms=400, sight=3, homing=0.8, digs=True),
}


class MazeBot:
    def __init__(self, player: PlayerId, skill: Skill, rng: Random) -> None:
        self._player = player
        self._style = STYLES[skill]
        self._rng = rng
        self._round = 0
        self._visited_at: dict[Tile, int] = {}
        self._next_tap_at = 0

    def decide(self, terrain: Json, view: Json, now_ms: int) -> Buttons:
        if terrain["round"] != self._round:
            self._round = terrain["round"]
            self._visited_at = {}
            self._wait(now_ms, 2 * self._style.ponder_ms)
        if now_ms < self._next_tap_at or "winnerId" in view:
            return RELEASED
        self._wait(now_ms, self._style.step_ms)
        me = next(row for row in view["runners"] if row["playerId"] == self._player)
        here, goal = Tile(me["x"], me["y"]), Tile(**terrain["goal"])
        first_visit = here not in self._visited_at
        self._visited_at[here] = now_ms

        to_goal, onward = look_around(terrain["wallHp"], here, goal, self._style.sight)
        if to_goal:
            return tap(to_goal)
        if self._style.digs and (dig := dig_through(me, here, goal)) is not None:
            return dig
        unexplored = [way for way in onward if here.towards(way) not in self._visited_at]
        if not unexplored:
            # The neighbour seen longest ago is the way back.
            return tap(min(onward, key=lambda way: self._visited_at[here.towards(way)]))
        if len(unexplored) > 1 and first_visit:
            self._wait(now_ms, self._style.ponder_ms)
            return RELEASED
        if self._rng.random() < self._style.homing:
            return tap(min(unexplored, key=lambda way: squared_distance(here.towards(way), goal)))
        return tap(self._rng.choice(unexplored))

    def _wait(self, now_ms: int, about_ms: int) -> None:
        self._next_tap_at = now_ms + round(about_ms * self._rng.uniform(0.7, 1.3))


def look_around(
    walls: list[list[float]], here: Tile, goal: Tile, sight: float
) -> tuple[Direction | None, list[Direction]]:
    """The way to the goal if all of it is in sight, and the ways that are not plainly dead ends."""
    seen = {here}
    onward: list[Direction] = []
    queue = deque((here.towards(way), way) for way in DIRECTIONS)
    while queue:
        tile, first_step = queue.popleft()
        if tile in seen:
            continue
        seen.add(tile)
        if squared_distance(tile, here) > sight**2:
            onward.append(first_step)
        elif tile == goal:
            return first_step, []
        elif walls[tile.y][tile.x] == FLOOR:
            queue.extend((tile.towards(way), first_step) for way in DIRECTIONS)
    return None, [way for way in DIRECTIONS if way in onward]


def dig_through(me: Json, here: Tile, goal: Tile) -> Buttons | None:
    """With one wall between it and the goal: face the wall, and shoot as fast as is safe."""
    for way in DIRECTIONS:
        if here.towards(way, 2) == goal:
            return tap(way) if me["facing"] != way else Buttons(fire=me["heat"] + SHOT_MS <= me["capacity"])
    return None


def tap(direction: Direction) -> Buttons:
    return Buttons(**{direction: True})


def squared_distance(a: Tile, b: Tile) -> int:
    return (a.x - b.x) ** 2 + (a.y - b.y) ** 2
