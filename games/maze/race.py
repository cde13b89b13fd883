"""The rules of the race: moving, firing, winning and the next round. It knows nothing of buttons or sockets."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from pentapad.buttons import Direction
from pentapad.server.games.game import PlayerId
from pentapad.server.games.timers import Timers

from .maze import Hit, Maze, Tile
from .weapon import Weapon

STEP_MS = 70
PAUSE_MS = 5000


@dataclass
class Runner:
    id: PlayerId
    tile: Tile
    round: int
    wins: int = 0
    facing: Direction = "right"
    weapon: Weapon = field(default_factory=Weapon)
    stepped_at: int | None = None


News = Literal["joined", "left", "faced", "moved", "shot", "overheated", "cooled", "won"]


class Watcher:
    """Is told of each thing as it happens, when the race already shows it."""

    def runner_changed(self, news: News, runner: Runner) -> None: ...

    def shot_landed(self, runner: Runner, hit: Hit) -> None: ...

    def round_began(self) -> None: ...


class Race:
    def __init__(self, cols: int, rows: int, rng: Random) -> None:
        self._new_maze: Callable[[], Maze] = lambda: Maze(cols, rows, rng)
        self.maze = self._new_maze()
        self.timers = Timers()
        self.runners: dict[PlayerId, Runner] = {}
        self.watchers: list[Watcher] = []
        self.round = 1
        self.winner: Runner | None = None
        self.pause_ends_at = 0
        self.after_pause: Callable[[], None] = self.next_round

    @property
    def now(self) -> int:
        return self.timers.now

    def join(self, player: PlayerId, returning: Runner | None = None) -> None:
        """Someone who returns in the round that they left carries on, so leaving is no way to cool a weapon."""
        runner = self.runners[player] = returning or Runner(player, self.maze.start, self.round)
        if runner.round != self.round:
            self._line_up(runner)
        if runner.weapon.locked_until is not None and runner.weapon.locked_until <= self.now:
            runner.weapon.end_lockout()
        self._time_lockout(runner)
        self._tell("joined", runner)

    def leave(self, player: PlayerId) -> Runner:
        runner = self.runners.pop(player)
        self.timers.cancel(("lockout", player))
        self._tell("left", runner)
        return runner

    def move(self, player: PlayerId, direction: Direction) -> None:
        if self.winner:
            return
        runner = self.runners[player]
        if direction != runner.facing:
            runner.facing = direction
            self._tell("faced", runner)
        too_soon = runner.stepped_at is not None and self.now - runner.stepped_at < STEP_MS
        ahead = runner.tile.towards(direction)
        if too_soon or not self.maze.is_floor(ahead):
            return
        runner.tile = ahead
        runner.stepped_at = self.now
        self._tell("moved", runner)
        if ahead == self.maze.goal:
            self._finish(runner)

    def fire(self, player: PlayerId) -> None:
        if self.winner:
            return
        runner = self.runners[player]
        outcome = runner.weapon.pull_trigger(self.now)
        if outcome == "overheat":
            self._time_lockout(runner)
            self._tell("overheated", runner)
        elif outcome == "shot":
            self._tell("shot", runner)
            hit = self.maze.shoot(runner.tile, runner.facing)
            for watcher in self.watchers:
                watcher.shot_landed(runner, hit)

    def next_round(self) -> None:
        self.maze = self._new_maze()
        self.round += 1
        self.winner = None
        for runner in self.runners.values():
            self._line_up(runner)
        for watcher in self.watchers:
            watcher.round_began()

    def _finish(self, winner: Runner) -> None:
        self.winner = winner
        winner.wins += 1
        self.pause_ends_at = self.now + PAUSE_MS
        self.timers.set("pause", self.pause_ends_at, self.after_pause)
        self._tell("won", winner)

    def _line_up(self, runner: Runner) -> None:
        runner.round = self.round
        runner.tile = self.maze.start
        runner.facing = "right"
        runner.weapon = Weapon()
        runner.stepped_at = None
        self.timers.cancel(("lockout", runner.id))

    def _time_lockout(self, runner: Runner) -> None:
        def cool() -> None:
            runner.weapon.end_lockout()
            self._tell("cooled", runner)

        if runner.weapon.locked_until is not None:
            self.timers.set(("lockout", runner.id), runner.weapon.locked_until, cool)

    def _tell(self, news: News, runner: Runner) -> None:
        for watcher in self.watchers:
            watcher.runner_changed(news, runner)
