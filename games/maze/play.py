"""The race as a room's Game: buttons in; views, a score and the pads' feedback out."""

import math

from pentapad.buttons import DIRECTIONS, RELEASED, Buttons
from pentapad.server.games.game import (
    NEW_TERRAIN,
    ROUND_OVER,
    TERRAIN_CHANGED,
    Event,
    Json,
    PlayerId,
    Setup,
    Status,
    timed,
    you_died,
    you_hit,
    you_spawned,
)

from .maze import DEFAULT_CELLS, Hit
from .pad import Pad
from .race import PAUSE_MS, News, Race, Runner, Watcher
from .weapon import CAPACITY_STEP_MS, SHOT_MS

PARTY_WINS = 3


class MazeGame(Watcher):
    def __init__(self, setup: Setup) -> None:
        cols, rows = (setup.options.get(side, DEFAULT_CELLS) for side in ("maze_cols", "maze_rows"))
        self.race = Race(cols, rows, setup.rng)
        self.race.watchers.append(self)
        self._party = setup.party
        self._record_title, self._began_at = f"Fastest {cols} by {rows} maze", 0
        if setup.party:
            self.race.after_pause = self._after_party_pause
        self._pads: dict[PlayerId, Pad] = {}
        self._last_shots: dict[PlayerId, Json] = {}
        self._events: list[Event] = []

    def join(self, player: PlayerId, saved: Runner | None) -> None:
        self._pads[player] = Pad(self.race, player)
        self.race.join(player, saved)

    def leave(self, player: PlayerId) -> Runner:
        self._pads.pop(player).press(RELEASED)
        self._last_shots.pop(player, None)
        return self.race.leave(player)

    def press(self, player: PlayerId, buttons: Buttons) -> None:
        self._pads[player].press(buttons)

    def command(self, player: PlayerId, message: Json) -> None:
        """One move or one shot, as Maze Race's own protocol asks for them."""
        if message.get("type") == "fire":
            self.race.fire(player)
        elif message.get("type") == "move" and message.get("dir") in DIRECTIONS:
            self.race.move(player, message["dir"])

    def advance(self, ms: int) -> None:
        self.race.timers.advance(ms)

    def terrain(self) -> Json:
        maze = self.race.maze
        return {
            "round": self.race.round,
            "width": maze.width,
            "height": maze.height,
            "start": maze.start._asdict(),
            "goal": maze.goal._asdict(),
            "wallHp": maze.hp,
        }

    def view(self, viewer: PlayerId | None) -> Json:
        race = self.race
        view: Json = {"round": race.round, "runners": [self._row(runner) for runner in race.runners.values()]}
        if shots := [shot for shot in self._last_shots.values() if race.now - shot["at"] < SHOT_MS]:
            view["shots"] = shots
        if race.winner:
            view["winnerId"] = race.winner.id
            view["nextInMs"] = self._pause_left()
        if self._party:
            view["winsNeeded"] = PARTY_WINS
        return view

    def status(self, player: PlayerId) -> Status:
        runner = self.race.runners[player]
        winner = self.race.winner
        return Status(
            score=runner.wins,
            back_in_ms=self._pause_left() if winner not in (None, runner) and not self._is_decided() else None,
            note=self._note(runner),
            life_id=self._life_id(runner),
            position=(runner.tile.x, runner.tile.y),
            is_waiting=winner is not None,
            who=winner.id if winner else None,
        )

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def runner_changed(self, news: News, runner: Runner) -> None:
        if news == "overheated":
            self._events.append(you_hit(runner.id, runner.weapon.capacity // CAPACITY_STEP_MS, by=runner.id))
        elif news == "won":
            self._events.append(timed(runner.id, self._record_title, self.race.now - self._began_at))
            self._events += [you_died(other, PAUSE_MS, by=runner.id) for other in self._pads if other != runner.id]

    def shot_landed(self, runner: Runner, hit: Hit) -> None:
        self._last_shots[runner.id] = {
            "playerId": runner.id,
            "at": self.race.now,
            "from": runner.tile._asdict(),
            "to": hit.tile._asdict(),
        }
        if hit.kind == "wall":
            self._events.append(Event(TERRAIN_CHANGED, {**hit.tile._asdict(), "hp": hit.hp_left}))

    def round_began(self) -> None:
        self._began_at = self.race.now
        self._events.append(NEW_TERRAIN)
        for runner in self.race.runners.values():
            self._events.append(you_spawned(runner.id, self._life_id(runner), runner.tile._asdict()))

    def _is_decided(self) -> bool:
        """Whether the maze that has just been won was the round's last."""
        return self._party and self.race.winner is not None and self.race.winner.wins >= PARTY_WINS

    def _after_party_pause(self) -> None:
        if self._is_decided():
            self._events.append(ROUND_OVER)
        else:
            self.race.next_round()

    def _pause_left(self) -> int:
        return max(0, self.race.pause_ends_at - self.race.now)

    def _life_id(self, runner: Runner) -> str:
        return f"{runner.id}-{self.race.round}"

    def _note(self, runner: Runner) -> str:
        if self._is_decided():
            return "You won the round!" if self.race.winner is runner else "{who} won the round"
        if self.race.winner:
            return "You won!" if self.race.winner is runner else "{who} won. New maze coming"
        if runner.weapon.depleted:
            return "No shots left"
        return "" if runner.weapon.locked_until is None else "Overheated"

    def _row(self, runner: Runner) -> Json:
        weapon = runner.weapon
        row = {
            "playerId": runner.id,
            "x": runner.tile.x,
            "y": runner.tile.y,
            "facing": runner.facing,
            "wins": runner.wins,
            "heat": math.ceil(weapon.heat_at(self.race.now)),
            "capacity": weapon.capacity,
        }
        if weapon.locked_until is not None:
            row["lockedMs"] = weapon.locked_until - self.race.now
        return row
