"""A room: one game, the people in it, and the passing of time. Everything else is a Feature."""

import operator
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from random import Random
from typing import Any, Literal

from pentapad.buttons import RELEASED, Buttons

from ..games.faults import Fault
from ..games.game import FOR_THE_ROOM, Event, GameKind, Json, PlayerId, Refused, Setup, Status
from ..games.guard import GuardedGame
from ..games.ids import short_ids
from .clock import Clock, Timer
from .event import EventRecord
from .feature import Feature
from .guests import Guest
from .publisher import Audience, Publisher
from .seats import SHORT_ABSENCE_SECONDS, Pad, Seat, Seats
from .settings import Settings
from .teams import side_chosen_by_host, side_for_newcomer

BEAT_MS = 16  # the games' own step, so that a press seldom finds one waiting to be run
LONGEST_CATCH_UP_MS = 1000  # a laptop that slept does not replay the hours that it missed
SHORT_IDS = 3000  # about how many ids have two characters

Hold = Literal["waiting", "podium"]


class Room:
    """Add its features, then call `start_round`."""

    game: GuardedGame

    def __init__(self, settings: Settings, clock: Clock, audience: Audience, about: Json, event: EventRecord) -> None:
        self.settings, self.clock, self.event, self.guests = settings, clock, event, event.guests
        self.about = about  # what screens are told in ROOM: its code and how to join
        self.seats = Seats()
        self.features: list[Feature] = []
        self.publisher = Publisher(self, audience)
        self.game_ms = 0
        self.hold: Hold | None = None  # why a feature has stopped the game
        self.teams: dict[PlayerId, int] = {}
        self.bots: set[PlayerId] = set()
        self.looks: dict[PlayerId, int] = {}
        self.longest_catch_up_ms = LONGEST_CATCH_UP_MS
        self.is_starved: Callable[[], bool] = lambda: False  # of the processor; presses then wait for the next beat
        self._caught_up_to = int(clock.now())
        self._piece_ids = short_ids()
        # Starting anywhere makes it unlikely that an id from another event means someone in this one.
        first_id = self.random(f"ids{about.get('code', '')}").randrange(SHORT_IDS)
        taken = {*self.guests.by_id, *event.points()}  # even once they are merged or forgotten
        self._player_ids = (id for id in islice(short_ids(), first_id, None) if id not in taken)
        self._timer: Timer | None = None
        self._features_are_next = False

    @property
    def running(self) -> bool:
        return not self.hold and not self.settings.paused

    @property
    def deserted(self) -> bool:
        return not self.publisher.audience and not any(seat.pad for seat in self.seats.present.values())

    def random(self, purpose: str) -> Random:
        """A stream for one purpose in this round. With a seed, nothing else that has happened can change it."""
        seed = self.settings.seed
        return Random(None if seed is None else f"{seed} {len(self.event.results)} {purpose}")

    def new_player_id(self) -> PlayerId:
        return next(self._player_ids)

    # What players do.

    def press(self, seat: Seat, buttons: Buttons, urgent: bool = True) -> None:
        before, seat.buttons = seat.buttons, buttons
        if seat.pad and any(map(operator.gt, buttons, before)):  # some button has gone down
            seat.has_pressed = True
            for feature in self.features:
                feature.acted(seat, before)
        self._pass_on_buttons(seat, urgent)

    def command(self, seat: Seat, message: Json, urgent: bool = True) -> None:
        """An order that is not a button. The game may raise Refused."""
        seat.has_pressed = True
        for feature in self.features:
            feature.acted(seat, seat.buttons)
        if seat.playing and self.running and self.game.takes_commands:
            self.act(lambda game: game.command(seat.id, message), urgent, may_refuse=True)

    def act(self, action: Callable[[Any], object], urgent: bool = True, may_refuse: bool = False) -> None:
        """Bring the game up to now, change it, and show the result."""
        if not self.is_starved():
            self.catch_up()
        if self.hold == "podium":
            return  # the round has just ended
        self.game.ask(action, may_refuse)
        self._deliver_events()
        if urgent and not self.is_starved():
            self.publisher.publish_soon()

    # Coming and going. admission.py decides who may come.

    def add(self, seat: Seat) -> None:
        """Seat a player. Raises Refused, with nothing changed, if the game is full."""
        self.wake()
        worn = {other.look for other in self.seats}
        kept_since = 0 if self.settings.party else self.clock.epoch_seconds() - SHORT_ABSENCE_SECONDS
        own = seat.guest.look
        seat.look = self.guests.free_look(worn, kept_since) if own is None or own in worn else own
        self.enter_game(seat)
        self.seats.add(seat)

    def seat_for_bot(self, names: Iterator[str]) -> Seat:
        """Under the first name that is free. One that gave way returns as itself, so that no name has two rows."""
        side, spares = side_for_newcomer(True, self.settings, self.teams), self.seats.spare_bots
        free = (name for name in names if not self.seats.named(name) and not self.guests.named(name))
        name = next(name for name in free if name not in spares or spares[name].team == side)
        return spares.get(name) or Seat(Guest(self.new_player_id(), name), is_bot=True, name=name)

    def connect(self, seat: Seat, pad: Pad) -> None:
        self.wake()
        seat.pad = pad
        self.publisher.roster_changed()
        for feature in self.features:
            feature.connected(seat)

    def disconnect(self, seat: Seat) -> None:
        """The person's connection has ended. They leave, unless a feature keeps their seat."""
        seat.pad = None
        self.press(seat, RELEASED, urgent=False)
        self.mark_away(seat)
        self.guests.update(seat.guest)
        self.publisher.roster_changed()
        if not any(feature.keeps_seat(seat) for feature in self.features):
            self.remove(seat)

    def mark_away(self, seat: Seat, is_away: bool = True) -> None:
        """Silence counts as absence too. The store is not told, since it may be a press that ends a silence."""
        if is_away == (seat.guest.away_since is None):
            seat.guest.away_since = self.clock.epoch_seconds() if is_away else None

    def remove(self, *seats: Seat) -> None:
        self.leave_game(*seats)
        for seat in seats:
            seat.pad, seat.buttons = None, RELEASED
            self.seats.remove(seat)
            self.publisher.roster_changed()
            for feature in self.features:
                feature.left(seat)

    def enter_game(self, seat: Seat) -> None:
        for feature in self.features:
            feature.entering(seat)
        self.catch_up()
        self._join_game(seat)
        self.publisher.tell(("PLAYER_JOINED", {"playerId": seat.id, **seat.label()}))

    def leave_game(self, *seats: Seat) -> None:
        """They sit out, and keep what the game gives them for their return."""
        self.catch_up()
        leavers = [seat for seat in seats if seat.playing]
        for feature in self.features:
            feature.leaving(leavers)
        for seat in leavers:
            self._leave_game(seat)

    def scores(self, seats: Iterable[Seat]) -> dict[Seat, float]:
        """As the game has them, for those who are in it."""
        statuses = {seat: self.game.status(seat.id) for seat in seats if seat.playing}
        return {seat: status.score for seat, status in statuses.items() if status}

    def life_of(self, seat: Seat) -> tuple[str, Json]:
        """The id and the place of the player's piece, as the plain protocol wants them."""
        status = (self.game.status(seat.id) if seat.playing else None) or Status(0)
        return status.life_id or seat.id, {"x": status.position[0], "y": status.position[1]}

    # The game and its time.

    def start_round(self) -> None:
        """A new game, as the settings now say. Whoever does not fit sits out until they press a button."""
        settings, kind, name = self.settings, self.settings.kind, self.settings.map_name
        terrain = settings.maps_of(settings.game)[name] if name else None
        options = {**settings.options_for(kind), **settings.made_with}
        self.teams, self.bots, self.game_ms, self.hold = {}, set(), 0, None
        self._caught_up_to = int(self.clock.now())
        setup = Setup(
            self.random("game"), settings.party, terrain, self.teams, options, self.bots, self._piece_ids, self.looks
        )
        self.publisher.start_round()
        self.game = GuardedGame(kind, setup, lambda fault: self.report(kind, fault, ends_round=True))
        for seat in (*self.seats, *self.seats.vacated.values()):
            seat.saved, seat.team = None, None
        self.seats.spare_bots.clear()
        for seat in self.seats:  # first, so that the others even the sides out
            if seat.playing and (side := side_chosen_by_host(seat.guest, settings)) is not None:
                self.teams[seat.id] = side
        for seat in self.seats:
            if seat.playing:
                self._carry_over(seat)
        for feature in self.features:
            feature.round_started()
        self.repeat_buttons()

    def set_hold(self, hold: Hold | None) -> None:
        if hold != self.hold:
            self.catch_up()
            self.hold = hold
            self.repeat_buttons()
            if self.running:  # a press may have done this, and must be shown as soon as any other
                self.publisher.publish_soon()

    def repeat_buttons(self) -> None:
        """Tell the game what has changed while it stood still."""
        for seat in self.seats:
            self._pass_on_buttons(seat, urgent=False)

    def report(self, kind: GameKind, fault: Fault, ends_round: bool = False) -> None:
        for feature in self.features:
            feature.went_wrong(kind, fault, ends_round)

    def catch_up(self) -> None:
        now = int(self.clock.now())
        elapsed, self._caught_up_to = min(now - self._caught_up_to, self.longest_catch_up_ms), now
        if elapsed and self.running and self._timer:
            self.game_ms += elapsed
            self.game.ask(lambda game: game.advance(elapsed))
        self._deliver_events()

    def wake(self) -> None:
        """Someone has come. A deserted room has no timer, and its game's time stands still."""
        if not self._timer:
            self._caught_up_to = int(self.clock.now())
            self._timer = self.clock.after(BEAT_MS, self._beat)

    def _beat(self) -> None:
        if self.deserted:
            self._timer = None
            for feature in self.features:
                feature.deserted()
            return
        self.catch_up()
        # The next beat comes just after the game's next step is due.
        self._timer = self.clock.after(BEAT_MS - (self.game_ms % BEAT_MS if self.running else 0), self._beat)
        now = self.clock.now()
        self.publisher.publish_if_due(now)
        self._features_are_next = not self._features_are_next
        if self._features_are_next:
            for feature in self.features:
                feature.beat(now)

    def _pass_on_buttons(self, seat: Seat, urgent: bool) -> None:
        if seat.playing and self.running and seat.buttons != seat.buttons_in_game:
            seat.buttons_in_game = seat.buttons
            self.act(lambda game: game.press(seat.id, seat.buttons), urgent)

    def _join_game(self, seat: Seat) -> None:
        if (side := side_chosen_by_host(seat.guest, self.settings)) is not None:
            seat.team = side
        elif seat.team is None:  # someone who returns keeps their side
            seat.team = side_for_newcomer(seat.is_bot, self.settings, self.teams)
        self.looks[seat.id] = seat.look
        if seat.is_bot:
            self.bots.add(seat.id)
        if seat.team is not None:
            self.teams[seat.id] = seat.team
        try:
            self.game.ask(lambda game: game.join(seat.id, seat.saved), may_refuse=True)
        except Refused:
            self._forget_side(seat)
            raise
        seat.playing, seat.buttons_in_game = True, RELEASED
        self.publisher.roster_changed()

    def _leave_game(self, seat: Seat) -> None:
        seat.score_on_leaving = self.scores([seat]).get(seat)
        seat.saved = self.game.ask(lambda game: game.leave(seat.id))
        self._forget_side(seat)
        self._sit_out(seat)

    def _carry_over(self, seat: Seat) -> None:
        try:
            self._join_game(seat)
        except Refused:
            self._sit_out(seat)

    def _forget_side(self, seat: Seat) -> None:
        self.teams.pop(seat.id, None)
        self.bots.discard(seat.id)
        self.looks.pop(seat.id, None)

    def _sit_out(self, seat: Seat) -> None:
        seat.playing = False
        self.publisher.tell(("PLAYER_LEFT", {"playerId": seat.id}))
        self.publisher.roster_changed()

    def _deliver_events(self) -> None:
        for event in self.game.take_events():
            if event.to:
                self._tell_pad(event)
            elif event.name not in FOR_THE_ROOM:
                self.publisher.pass_on(event)
            for feature in self.features:
                feature.happened(event)

    def _tell_pad(self, event: Event) -> None:
        seat, data = self.seats.present.get(event.to or ""), event.data
        if event.name_in:
            other = self.seats.present.get(data[event.name_in])
            data = data | {event.name_in: other.name if other else "unknown"}
        if seat and seat.pad:
            seat.pad.send(event.name, data)
