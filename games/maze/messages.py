"""What Maze Race's own protocol says about a race."""

import re
import secrets
from collections.abc import Callable
from typing import NamedTuple

from pentapad.server.games.game import Json, PlayerId

from .maze import FLOOR, Hit
from .race import PAUSE_MS, Race, Runner
from .weapon import CAPACITY_STEP_MS, FIRST_CAPACITY_MS, FIRST_LOCKOUT_MS, LOCKOUT_STEP_MS

COLOURS = (
    *("#ef4444", "#f59e0b", "#10b981", "#3b82f6", "#8b5cf6", "#ec4899"),
    *("#14b8a6", "#f97316", "#84cc16", "#6366f1", "#22d3ee", "#e11d48"),
)
MAX_NAME_LENGTH = 6
CLOCK_SLACK_MS = 100


def new_id() -> str:
    return secrets.token_hex(6)


def short_name(name: object, player_id: str) -> str:
    """Some clients put names into their page as HTML, so every name must pass through here, a pad's too."""
    kept = re.sub(r"[^A-Za-z0-9]", "", name) if isinstance(name, str) else ""
    return kept[:MAX_NAME_LENGTH] or player_id[:4].upper()


class Alias(NamedTuple):
    """How the protocol knows a player."""

    id: str
    name: str
    color: str


class Messages:
    def __init__(self, race: Race, alias_of: Callable[[PlayerId], Alias], now_epoch_ms: Callable[[], int]) -> None:
        self._race, self._alias_of, self._now_epoch_ms = race, alias_of, now_epoch_ms
        self._began_at = 0

    def snapshot(self, round_id: int) -> Json:
        race, maze = self._race, self._race.maze
        return {
            "maze": {
                "grid": [[0 if hp == FLOOR else 1 for hp in row] for row in maze.hp],
                "width": maze.width,
                "height": maze.height,
                "start": maze.start._asdict(),
                "goal": maze.goal._asdict(),
            },
            "wallHp": maze.hp,
            "players": [self._player(runner) for runner in race.runners.values()],
            "state": "finished" if race.winner else "playing",
            "winnerId": self._id(race.winner) if race.winner else None,
            "roundId": round_id,
            "fire": {
                "burstCapacityBaseMs": FIRST_CAPACITY_MS,
                "burstCapacityStepMs": CAPACITY_STEP_MS,
                "lockoutBaseMs": FIRST_LOCKOUT_MS,
                "lockoutStepMs": LOCKOUT_STEP_MS,
                "serverTime": self._epoch_ms(race.now),
            },
        }

    def joined(self, runner: Runner) -> Json:
        return {"type": "playerJoined", "player": self._player(runner)}

    def left(self, runner: Runner) -> Json:
        return {"type": "playerLeft", "id": self._id(runner)}

    def faced(self, runner: Runner) -> Json:
        return {"type": "playerFaced", "id": self._id(runner), "facing": runner.facing}

    def moved(self, runner: Runner) -> Json:
        return {"type": "playerMoved", "id": self._id(runner), **runner.tile._asdict(), "facing": runner.facing}

    def won(self, runner: Runner) -> Json:
        return {"type": "gameOver", "winnerId": self._id(runner), "winner": self._player(runner), "resetInMs": PAUSE_MS}

    def fire_state(self, runner: Runner) -> Json:
        return {
            "type": "fireState",
            "id": self._id(runner),
            **self._weapon(runner),
            "burstUsedMs": runner.weapon.heat,
            "appliedLockoutMs": runner.weapon.applied_lockout,
            "serverTime": self._epoch_ms(self._race.now),
        }

    def bullet(self, runner: Runner, hit: Hit) -> Json:
        alias = self._alias_of(runner.id)
        return {
            "type": "bullet",
            "shooterId": alias.id,
            "color": alias.color,
            "from": runner.tile._asdict(),
            "to": hit.tile._asdict(),
            "dir": runner.facing,
            "hitKind": hit.kind,
            "destroyed": hit.hp_left == FLOOR,
            **({"wallHpAfter": hit.hp_left} if hit.kind == "wall" else {}),
        }

    def _id(self, runner: Runner) -> str:
        return self._alias_of(runner.id).id

    def _player(self, runner: Runner) -> Json:
        alias = self._alias_of(runner.id)
        return {**alias._asdict(), **runner.tile._asdict(), "facing": runner.facing, **self._weapon(runner)}

    def _weapon(self, runner: Runner) -> Json:
        weapon = runner.weapon
        return {
            "overheated": weapon.locked_until is not None,
            "overheatedUntil": 0 if weapon.locked_until is None else self._epoch_ms(weapon.locked_until),
            "nextBurstCapacityMs": weapon.capacity,
            "nextLockoutMs": weapon.next_lockout,
            "depleted": weapon.depleted,
        }

    def _epoch_ms(self, game_ms: int) -> int:
        """The two clocks are tied afresh only once they have parted, as in a pause, so that differences are exact."""
        began_at = self._now_epoch_ms() - self._race.now
        if abs(began_at - self._began_at) > CLOCK_SLACK_MS:
            self._began_at = began_at
        return self._began_at + game_ms
