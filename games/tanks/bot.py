"""A computer player. It sees what the TV shows and presses the same five buttons as anyone else."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from pentapad.buttons import DIRECTIONS, RELEASED, Buttons, Direction
from pentapad.server.games.game import Json, PlayerId, Skill
from pentapad.server.games.steering import STEPS

from .arena import BRICK, STEEL, Cell
from .routes import footprint, search


class Talent(NamedTuple):
    reaction_ms: int  # from seeing a target to turning on it
    between_shots_ms: int
    sight: int  # in tiles


TALENTS: dict[Skill, Talent] = {
    "easy": Talent(1000, 1800, 7),
    "normal": Talent(550, 1000, 11),
    "hard": Talent(150, 250, 18),
}
REPLAN_MS = 1200
STUCK_MS = 900
NEAR_ENOUGH = 0.12  # a little more than a tank drives between two decisions


class TankBot:
    def __init__(self, player: PlayerId, skill: Skill, rng: Random) -> None:
        self.player, self.talent, self.rng = player, TALENTS[skill], rng
        self.way: list[Cell] = []
        self.search: Iterator[list[Cell] | None] | None = None
        self.replan_at = 0
        self.sighted_at: int | None = None
        self.shoot_at = 0
        self.place: Cell = (0, 0)
        self.arrived_at = 0
        self.detour: Direction = "up"
        self.detour_until = 0

    def decide(self, terrain: Json, view: Json, now_ms: int) -> Buttons:
        me = next((tank for tank in view["tanks"] if tank["playerId"] == self.player), None)
        if me is None:
            self.way, self.search, self.arrived_at = [], None, now_ms
            return RELEASED
        tiles, enemies = terrain["tiles"], self._enemies(me, view)
        if aim := self._aim(me, enemies, tiles, now_ms):
            self.arrived_at = now_ms
            return self._attack(me, aim, now_ms)
        self._notice_being_stuck(me, now_ms)
        if now_ms < self.detour_until:
            return _holding(self.detour)
        self._plan(me, enemies + view.get("pickups", []), tiles, now_ms)
        return self._follow_way(me, tiles)

    def _enemies(self, me: Json, view: Json) -> list[Json]:
        side = me.get("team", self.player)
        return [tank for tank in view["tanks"] if tank.get("team", tank["playerId"]) != side and "hidden" not in tank]

    def _aim(self, me: Json, enemies: list[Json], tiles: list[list[int]], now: int) -> Direction | None:
        """The way to shoot, once a target has been in line for as long as this bot takes to react."""
        for enemy in enemies:
            dx, dy = enemy["x"] - me["x"], enemy["y"] - me["y"]
            reach = max(abs(dx), abs(dy))
            if min(abs(dx), abs(dy)) < 1.1 and reach <= self.talent.sight and "shield" not in enemy:
                direction = _towards(dx, dy)
                if _no_steel(tiles, me, direction, reach):
                    self.sighted_at = now if self.sighted_at is None else self.sighted_at
                    return direction if now - self.sighted_at >= self.talent.reaction_ms else None
        self.sighted_at = None
        return None

    def _attack(self, me: Json, direction: Direction, now: int) -> Buttons:
        fire = now >= self.shoot_at and "bulletId" not in me
        if fire:
            self.shoot_at = now + self.talent.between_shots_ms
        return _holding(direction if me["direction"] != direction else None, fire)

    def _notice_being_stuck(self, me: Json, now: int) -> None:
        """Routes ignore other tanks, so when one is in the way, back off in some direction and think again."""
        place = (round(me["x"]), round(me["y"]))
        if place != self.place:
            self.place, self.arrived_at = place, now
        elif now - self.arrived_at > STUCK_MS and not self.search:
            self.detour, self.detour_until = self.rng.choice(DIRECTIONS), now + self.rng.randrange(300, 800)
            self.way, self.arrived_at = [], self.detour_until

    def _plan(self, me: Json, attractions: list[Json], tiles: list[list[int]], now: int) -> None:
        if not self.search and (not self.way or now >= self.replan_at):
            anywhere = {"x": self.rng.randrange(len(tiles[0])), "y": self.rng.randrange(len(tiles))}
            goal = min(attractions, key=lambda it: abs(it["x"] - me["x"]) + abs(it["y"] - me["y"]), default=anywhere)
            self.search = search(tiles, self.place, (round(goal["x"]), round(goal["y"])))
        if self.search and (way := next(self.search)):
            self.way, self.search, self.replan_at = way, None, now + REPLAN_MS

    def _follow_way(self, me: Json, tiles: list[list[int]]) -> Buttons:
        if self.place in self.way[-6:]:  # it drove on while the search ran
            del self.way[self.way.index(self.place) + 1 :]
        while self.way:
            dx, dy = self.way[-1][0] - me["x"], self.way[-1][1] - me["y"]
            if max(abs(dx), abs(dy)) > NEAR_ENOUGH and not self._is_past(dx, dy):
                bricks_ahead = BRICK in footprint(tiles, self.way[-1])
                return _holding(_towards(dx, dy), bricks_ahead)
            self.way.pop()
        return RELEASED

    def _is_past(self, dx: float, dy: float) -> bool:
        """Whether the next place is just behind, on the line to the one after: turning back would be a twitch."""
        if len(self.way) < 2 or self.way[-1] != self.place:
            return False
        step_x, step_y = self.way[-2][0] - self.way[-1][0], self.way[-2][1] - self.way[-1][1]
        return abs(dy if step_x else dx) <= NEAR_ENOUGH and dx * step_x + dy * step_y < 0


def _towards(dx: float, dy: float) -> Direction:
    if abs(dx) > abs(dy):
        return "right" if dx > 0 else "left"
    return "down" if dy > 0 else "up"


def _holding(direction: Direction | None, fire: bool = False) -> Buttons:
    return Buttons._make([*(direction == each for each in DIRECTIONS), fire])


def _no_steel(tiles: list[list[int]], me: Json, direction: Direction, reach: float) -> bool:
    dx, dy = STEPS[direction]
    return all(
        tiles[int(me["y"] + 1 + dy * ahead + edge * dx)][int(me["x"] + 1 + dx * ahead + edge * dy)] != STEEL
        for ahead in range(1, int(reach))
        for edge in (-0.24, 0.24)
    )
