"""Bots fill the empty seats, and give way as people come."""

from itertools import count
from random import Random

from ...games.faults import BUGS, Fault
from ...games.game import Bot, GameKind, Json, Refused
from ...games.guard import decision, new_bot
from ..feature import Feature
from ..room import Room
from ..seats import MAX_PLAYERS, Seat

NAMES = ("Bolt", "Cog", "Rivet", "Sprocket", "Widget", "Gizmo", "Piston", "Ratchet")
TRY_AGAIN_MS = 2000
THINKERS_AT_ONCE = 4  # then any press that is waiting gets its turn


class Bots(Feature):
    """A game with no bot, or one whose bot has a bug, is played without them."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.minds: dict[Seat, Bot] = {}
        self._rng = Random()
        self._skill = room.settings.skill
        self._is_broken = False  # for this round
        self._stuck: set[tuple[str, str]] = set()  # the games and editions whose bots must not hold everyone up again
        self._add_at = 0.0
        self._yet_to_think: list[Seat] = []

    def beat(self, now: float) -> None:
        wanted = self._wanted()
        while len(self.minds) > wanted:
            self.give_way()
        if len(self.minds) < wanted and now >= self._add_at:
            self._add(now)
        if self.minds and not self._yet_to_think:
            self._yet_to_think = list(self.minds)
            self._think()

    def round_started(self) -> None:
        kind = self.room.game.kind
        self._rng, self._is_broken = self.room.random("bots"), (kind.name, kind.edition) in self._stuck
        self._renew_minds()

    def settings_changed(self) -> None:
        if self._skill != self.room.settings.skill:
            self._renew_minds()

    def left(self, seat: Seat) -> None:
        self.minds.pop(seat, None)

    def give_way(self) -> bool:
        sides = list(self.room.teams.values())
        newest_of_larger_side = max(reversed(self.minds), key=lambda bot: sides.count(bot.team or 0), default=None)
        if newest_of_larger_side:
            self.room.remove(newest_of_larger_side)
        return newest_of_larger_side is not None

    def _wanted(self) -> int:
        settings, people = self.room.settings, self.room.seats.people()
        if self._is_broken or not settings.kind.new_bot:
            return 0
        own_side = settings.teams == "bots" and settings.kind.has_teams
        wanted = settings.bots - (0 if own_side else sum(seat.playing for seat in people))
        return min(max(0, wanted) + settings.extra_bots, MAX_PLAYERS - len(people))

    def _add(self, now: float) -> None:
        room = self.room
        names = (name if lap == 1 else f"{name} {lap}" for lap in count(1) for name in NAMES)
        seat = room.seat_for_bot(names)
        if mind := self._new_mind(seat):
            try:
                room.add(seat)
                self.minds[seat] = mind
            except Refused:
                self._add_at = now + TRY_AGAIN_MS

    def _renew_minds(self) -> None:
        self._skill = self.room.settings.skill
        for seat in list(self.minds):
            if seat.playing and not self._is_broken and (mind := self._new_mind(seat)):
                self.minds[seat] = mind
            else:
                self.room.remove(seat)

    def _new_mind(self, seat: Seat) -> Bot | None:
        kind = self.room.game.kind
        try:
            return new_bot(kind, seat.id, self._skill, Random(self._rng.random())) if kind.new_bot else None
        except BUGS as error:
            self._give_up(kind, error)
            return None

    def _think(self) -> None:
        thinkers, self._yet_to_think = self._yet_to_think[:THINKERS_AT_ONCE], self._yet_to_think[THINKERS_AT_ONCE:]
        if self.room.running and not self._is_broken:
            self._decide([seat for seat in thinkers if seat in self.minds])
        if self._yet_to_think:
            self.room.clock.after(1, self._think)

    def _decide(self, thinkers: list[Seat]) -> None:
        game = self.room.game
        terrain = game.ask(lambda rules: rules.terrain())
        shared = None if game.kind.views_differ else self._view(None)
        for seat in thinkers:
            view = self._view(seat) if shared is None else shared
            if terrain is None or view is None:
                return
            try:
                buttons = decision(self.minds[seat], terrain, view, self.room.game_ms)
            except BUGS as error:
                self._give_up(game.kind, error)
                return
            self.room.press(seat, buttons, urgent=False)

    def _view(self, seat: Seat | None) -> Json | None:
        return self.room.game.ask(lambda rules: rules.view(seat.id if seat else None))

    def _give_up(self, kind: GameKind, error: BaseException) -> None:
        self._is_broken, fault = True, Fault.of(error)
        if fault.is_stuck:
            self._stuck.add((kind.name, kind.edition))
        self.room.report(kind, fault)
