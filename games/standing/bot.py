"""A bot sees what the TV sees, and has the same five buttons and eight ways to aim."""

import math
from random import Random
from typing import NamedTuple

from pentapad.buttons import RELEASED, Buttons
from pentapad.server.games.game import Json, PlayerId, Skill

from . import bullets, fighter
from .arena import START_MARGIN
from .compass import UNIT, buttons_for, nearest_facing


class Talent(NamedTuple):
    think_ms: int  # between looks at the whole arena
    aim_within: int  # it fires at what is this many pixels from its line
    lead: float  # how much of a target's motion it allows for
    dodges: float  # the chance that it reacts to a bullet it has seen
    dawdles: float  # the chance that it stands still until its next look


TALENTS: dict[Skill, Talent] = {
    "easy": Talent(think_ms=600, aim_within=45, lead=0, dodges=0.1, dawdles=0.45),
    "normal": Talent(think_ms=300, aim_within=26, lead=0.4, dodges=0.45, dawdles=0.2),
    "hard": Talent(think_ms=130, aim_within=14, lead=0.8, dodges=0.85, dawdles=0.05),
}
NEAREST, FURTHEST = 70, 280  # the range it likes to shoot from
DANGER_AHEAD, DANGER_BESIDE = 330, 32
DODGE_MS = 170


def _in_line(facing: int, dx: float, dy: float) -> tuple[float, float]:
    """An offset as how far it is ahead, and how far to the right, for something with this facing."""
    cos, sin = UNIT[facing]
    return dx * cos + dy * sin, dy * cos - dx * sin


class StandingBot:
    def __init__(self, player: PlayerId, skill: Skill, rng: Random) -> None:
        self._player = player
        self._talent = TALENTS[skill]
        self._rng = rng
        self._think_at = 0
        self._target: int | None = None  # a slot
        self._wander: int | None = None
        self._dawdling = False
        self._dodge = 0
        self._dodge_until = 0

    def decide(self, terrain: Json, view: Json, now_ms: int) -> Buttons:
        slot = next((seat["slot"] for seat in terrain["seats"] if seat["playerId"] == self._player), None)
        living = {row["slot"]: row for row in view["players"] if row["hp"]}
        me = living.pop(slot, None)
        if view["phase"] != "playing" or me is None:
            self._think_at = self._dodge_until = 0
            self._target = None
            return RELEASED
        if now_ms >= self._think_at:
            self._think(me, list(living.values()), terrain, now_ms)
            self._watch_for_bullets(me, view["bullets"], now_ms)
        if now_ms < self._dodge_until:
            return buttons_for(self._dodge)
        target = living.get(self._target)
        if target is None or self._dawdling:
            return RELEASED
        return buttons_for(self._wander or 0) if "reloadMs" in me else self._attack(me, target)

    def _think(self, me: Json, others: list[Json], terrain: Json, now_ms: int) -> None:
        # The first look is spent getting its bearings, so that it never shoots before a person could.
        first = not self._think_at
        self._think_at = now_ms + round(self._talent.think_ms * self._rng.uniform(0.7, 1.3)) + 500 * first
        self._dawdling = first or self._rng.random() < self._talent.dawdles
        nearest = min(others, key=lambda row: math.hypot(row["x"] - me["x"], row["y"] - me["y"]), default=None)
        self._target = nearest["slot"] if nearest else None
        x, y, width, height = me["x"], me["y"], terrain["width"], terrain["height"]
        if min(x, y, width - x, height - y) < START_MARGIN:
            self._wander = nearest_facing(width / 2 - x, height / 2 - y)
        elif self._wander is None or self._rng.random() < self._talent.think_ms / 600:
            self._wander = self._rng.randrange(8)

    def _watch_for_bullets(self, me: Json, flying: list[Json], now_ms: int) -> None:
        for bullet in flying:
            ahead, right = _in_line(bullet["facing"], me["x"] - bullet["x"], me["y"] - bullet["y"])
            if 0 < ahead < DANGER_AHEAD and abs(right) < DANGER_BESIDE and self._rng.random() < self._talent.dodges:
                self._dodge = (bullet["facing"] + (2 if right > 0 else -2)) % 8
                self._dodge_until = now_ms + DODGE_MS
                return

    def _attack(self, me: Json, target: Json) -> Buttons:
        dx, dy = target["x"] - me["x"], target["y"] - me["y"]
        if "moving" in target:
            travel = math.hypot(dx, dy) * fighter.SPEED / bullets.SPEED * self._talent.lead
            dx, dy = dx + UNIT[target["moving"]][0] * travel, dy + UNIT[target["moving"]][1] * travel
        line = nearest_facing(dx, dy)
        ahead, right = _in_line(line, dx, dy)
        if ahead < NEAREST:
            return buttons_for((line + 4) % 8) if self._rng.random() < 0.7 else buttons_for(self._wander or 0)
        if ahead > FURTHEST:
            return buttons_for(line)
        if abs(right) > self._talent.aim_within:
            return buttons_for((line + (1 if right > 0 else -1)) % 8)
        if me["facing"] == line:
            return Buttons(fire=True)
        # From a diagonal, letting go first makes the turn a fresh press, which does not wait.
        return RELEASED if me["facing"] % 2 and "moving" in me else buttons_for(line)
