"""Coins, a whole game: hop to the coin before anyone else. docs/write-a-game.md walks through it."""

from dataclasses import dataclass
from random import Random
from typing import Any

from pentapad.buttons import RELEASED, Buttons, Direction
from pentapad.server.games.game import ROUND_OVER, Event, GameKind, Json, PlayerId, Setup, Skill, Status
from pentapad.server.games.steering import STEPS, newest_first

WIDTH, HEIGHT = 15, 10
HOP_MS = 150
COINS_TO_WIN = 10


@dataclass
class Runner:
    x: int
    y: int
    score: int
    held: tuple[Direction, ...] = ()
    next_hop: int = 0


class Coins:
    def __init__(self, setup: Setup) -> None:
        self.rng = setup.rng  # the only randomness, so that a seed replays a game
        self.now = 0
        self.runners: dict[PlayerId, Runner] = {}
        self.coin = self.somewhere()
        self.events: list[Event] = []

    def somewhere(self) -> tuple[int, int]:
        return self.rng.randrange(1, WIDTH), self.rng.randrange(HEIGHT)

    def join(self, player: PlayerId, saved: Any) -> None:
        self.runners[player] = Runner(x=0, y=self.rng.randrange(HEIGHT), score=saved or 0)

    def leave(self, player: PlayerId) -> int:
        return self.runners.pop(player).score

    def press(self, player: PlayerId, buttons: Buttons) -> None:
        runner = self.runners[player]
        before, runner.held = runner.held, newest_first(runner.held, buttons)
        if runner.held and runner.held[0] not in before:
            self.hop(player, runner)  # at once, so that the shortest tap counts

    def advance(self, ms: int) -> None:
        until = self.now + ms
        # Each hop happens at its own time, so it does not matter how time is sliced.
        while due := [(r.next_hop, player) for player, r in self.runners.items() if r.held and r.next_hop <= until]:
            self.now, player = min(due)
            self.hop(player, self.runners[player])
        self.now = until

    def hop(self, player: PlayerId, runner: Runner) -> None:
        dx, dy = STEPS[runner.held[0]]
        runner.x, runner.y = (runner.x + dx) % WIDTH, (runner.y + dy) % HEIGHT
        runner.next_hop = self.now + HOP_MS
        if (runner.x, runner.y) == self.coin:
            runner.score += 1
            while self.coin == (runner.x, runner.y):
                self.coin = self.somewhere()
            self.events.append(Event("COIN_TAKEN", {"playerId": player}))
            if runner.score == COINS_TO_WIN:
                self.events.append(ROUND_OVER)

    def terrain(self) -> Json:
        return {"width": WIDTH, "height": HEIGHT}

    def view(self, viewer: PlayerId | None) -> Json:
        runners = [{"playerId": player, "x": r.x, "y": r.y, "score": r.score} for player, r in self.runners.items()]
        return {"coin": self.coin, "runners": runners}

    def status(self, player: PlayerId) -> Status:
        return Status(score=self.runners[player].score)

    def take_events(self) -> list[Event]:
        events, self.events = self.events, []
        return events


class CoinBot:
    def __init__(self, player: PlayerId, skill: Skill, rng: Random) -> None:
        self.player = player
        self.pace_ms = {"easy": 600, "normal": 400, "hard": 250}[skill]

    def decide(self, terrain: Json, view: Json, now_ms: int) -> Buttons:
        me = next(runner for runner in view["runners"] if runner["playerId"] == self.player)
        x, y = view["coin"]
        if now_ms % self.pace_ms > 100:  # one tap in each beat
            return RELEASED
        return Buttons(left=x < me["x"], right=x > me["x"], up=y < me["y"], down=y > me["y"])


KIND = GameKind("coins", "Coins", "Hop to the coin first.", new_game=Coins, new_bot=CoinBot)
