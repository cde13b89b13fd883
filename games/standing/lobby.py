"""One lobby, from its first seat to its winner. An ended lobby is never used again."""

import math
from collections.abc import Callable, Mapping
from random import Random
from typing import Literal

from pentapad.buttons import Buttons
from pentapad.server.games.game import NEW_TERRAIN, Event, PlayerId

from .arena import Arena, scattered
from .fighter import REVIVAL_HEALTH, START_HEALTH, STEP_MS, Fighter
from .match import Match

Phase = Literal["lobby", "countdown", "playing", "ended"]

COUNTDOWN_MS = 5000
WINNER_SHOWN_MS = 3000


class Lobby:
    def __init__(
        self, needed: int, arena: Arena, rng: Random, emit: Callable[[Event], None], on_win: Callable[[PlayerId], None]
    ) -> None:
        self.needed = needed  # the countdown runs while this many are seated
        self.match = Match(arena, rng, emit)
        self.seats = self.match.fighters
        self.phase: Phase = "lobby"
        self.due: float = math.inf  # when the count runs out, the next step is taken, or the winner has been shown
        self.winner: Fighter | None = None
        self._leavers_points: dict[PlayerId, int] = {}  # they still count in the round
        self._rng = rng
        self._emit = emit
        self._on_win = on_win

    @property
    def is_open(self) -> bool:
        return self.phase in ("lobby", "countdown")

    def seat(self, player: PlayerId, now: int, before: Fighter | None = None) -> None:
        """`before` is who they were when they left this match, so that leaving is no way to heal or come back."""
        fighter = before or Fighter(player, 0, *self.match.arena.centre)
        self.match.seat(fighter)
        self._leavers_points.pop(player, None)
        self._emit(NEW_TERRAIN)
        if self.phase == "playing":
            eliminator = self.seats.get(fighter.out_by or "")
            if not (eliminator and eliminator.health):
                self.match.spawn(fighter, fighter.health or REVIVAL_HEALTH)
        elif self.phase == "lobby" and len(self.seats) >= self.needed:
            self.phase, self.due = "countdown", now + COUNTDOWN_MS

    def unseat(self, player: PlayerId, now: int) -> Fighter:
        if self.phase == "playing":
            self._leavers_points[player] = self.points(self.seats[player])
        fighter = self.match.unseat(player)
        self._emit(NEW_TERRAIN)
        if self.phase == "playing":
            self._check_for_the_end(now)
        elif not self.seats:
            self.phase, self.due = "ended", math.inf
        elif len(self.seats) < self.needed:
            self.phase, self.due = "lobby", math.inf
        return fighter

    def act(self, held: Mapping[PlayerId, Buttons], now: int) -> None:
        """Do what was `due`."""
        self.due = now + STEP_MS
        if self.phase == "countdown":
            self._start()
        elif self.phase == "playing":
            self.match.step(held, now)
            self._check_for_the_end(now)
        else:
            self.due = math.inf

    def points(self, fighter: Fighter) -> int:
        """One for each knock-out and one for standing. The winner always has the most, also of those who left."""
        if fighter is self.winner:
            return max(*(other.knockouts for other in self.seats.values()), *self._leavers_points.values(), 0) + 1
        return 0 if self.is_open else fighter.knockouts + bool(fighter.health)

    def points_of(self, player: PlayerId) -> int:
        """Someone who comes back too late for a seat has what they left with."""
        fighter = self.seats.get(player)
        return self.points(fighter) if fighter else self._leavers_points.get(player, 0)

    def _start(self) -> None:
        self.phase = "playing"
        for fighter, point in zip(self.seats.values(), self.match.arena.start_points(len(self.seats)), strict=True):
            self.match.spawn(fighter, START_HEALTH, scattered(point, self._rng))

    def _check_for_the_end(self, now: int) -> None:
        living = self.match.living()
        if len(living) <= 1:
            self.phase, self.due = "ended", now + WINNER_SHOWN_MS
            self.match.bullets.clear()
            if living:
                self.winner = living[0]
                self._on_win(self.winner.player)
