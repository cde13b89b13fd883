"""Bots fill the empty seats, and give way as people come."""

from itertools import count
from random import Random

from ..games.game import Bot, Game, Json, Refused
from .feature import Feature
from .room import Room
from .seats import MAX_PLAYERS, Seat

NAMES = ("Bolt", "Cog", "Rivet", "Sprocket", "Widget", "Gizmo", "Piston", "Ratchet")
TRY_AGAIN_MS = 2000
THINKERS_AT_ONCE = 4  # then any press that is waiting gets its turn


class Bots(Feature):
    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.minds: dict[Seat, Bot] = {}
        self._skill = room.settings.skill
        self._add_at = 0.0
        self._yet_to_think: list[Seat] = []

    def beat(self, now: float) -> None:
        if self._skill != self.room.settings.skill:
            self.round_started()
        wanted = self._wanted()
        while len(self.minds) > wanted:
            self.give_way(None)
        if len(self.minds) < wanted and now >= self._add_at:
            self._add(now)
        if self.minds and not self._yet_to_think:
            self._yet_to_think = list(self.minds)
            self._think()

    def round_started(self) -> None:
        self._skill = self.room.settings.skill
        for seat in list(self.minds):
            if seat.playing:
                self.minds[seat] = self._new_mind(seat)
            else:
                self.room.remove(seat, may_return=False)

    def left(self, seat: Seat) -> None:
        self.minds.pop(seat, None)

    def give_way(self, name: str | None) -> bool:
        sides = list(self.room.teams.values())
        newest_of_larger_side = max(reversed(self.minds), key=lambda bot: sides.count(bot.team or 0), default=None)
        seat = self.room.seats.named(name) if name else newest_of_larger_side
        if seat is None or seat not in self.minds:
            return False
        self.room.remove(seat, may_return=False)
        return True

    def _wanted(self) -> int:
        settings, people = self.room.settings, self.room.seats.people()
        own_side = settings.teams == "bots" and settings.kind.has_teams
        wanted = settings.bots - (0 if own_side else sum(seat.playing for seat in people))
        return max(0, min(wanted, MAX_PLAYERS - len(people)))

    def _add(self, now: float) -> None:
        names = (name if lap == 1 else f"{name} {lap}" for lap in count(1) for name in NAMES)
        seat = Seat(next(name for name in names if not self.room.seats.named(name)), pad=None)
        try:
            self.room.add(seat)
        except Refused:
            self._add_at = now + TRY_AGAIN_MS
        else:
            self.minds[seat] = self._new_mind(seat)

    def _new_mind(self, seat: Seat) -> Bot:
        return self.room.settings.kind.new_bot(seat.id, self._skill, Random(self.room.rng.random()))

    def _think(self) -> None:
        thinkers, self._yet_to_think = self._yet_to_think[:THINKERS_AT_ONCE], self._yet_to_think[THINKERS_AT_ONCE:]
        if self.room.running:
            self.room.ask(lambda game: self._decide(game, thinkers))
        if self._yet_to_think:
            self.room.clock.after(1, self._think)

    def _decide(self, game: Game, thinkers: list[Seat]) -> None:
        terrain = game.terrain()
        shared: Json | None = None if self.room.settings.kind.views_differ else game.view(None)
        for seat in thinkers:
            if mind := self.minds.get(seat):
                buttons = mind.decide(terrain, shared or game.view(seat.id), self.room.game_ms)
                self.room.press(seat, buttons, urgent=False)
