"""A room: one game, the people in it, and the passing of time. Everything else is a Feature."""

import logging
from collections.abc import Callable
from random import Random
from typing import TypeVar

from pentapad.buttons import RELEASED, Buttons

from ..games.game import ROUND_OVER, Event, Game, Json, PlayerId, Refused, Setup, Status
from ..games.ids import short_ids
from .clock import Clock, Timer
from .feature import Feature
from .publisher import Audience, Publisher
from .seats import Seat, Seats
from .settings import Settings
from .teams import team_for

BEAT_MS = 16  # the games' own step, so that a press seldom finds one waiting to be run
LONGEST_CATCH_UP_MS = 1000  # a laptop that slept does not replay the hours that it missed
RESTART_AFTER_FAULT_MS = 1000

log = logging.getLogger(__name__)
T = TypeVar("T")


class Room:
    def __init__(self, settings: Settings, clock: Clock, audience: Audience, rng: Random, about: Json) -> None:
        self.settings, self.clock, self.rng = settings, clock, rng
        self.about = about  # what screens are told in ROOM: its code and how to join
        self.seats = Seats()
        self.features: list[Feature] = []
        self.screens = Publisher(self, audience)
        self.game: Game | None = None  # None for a moment after the game has raised an exception
        self.game_ms = 0
        self.on_hold = False  # a feature has stopped the game, as for the podium
        self.teams: dict[PlayerId, int] = {}
        self.bots: set[PlayerId] = set()
        self._caught_up_to = int(clock.now())
        self._ids = short_ids()
        self._failed_at = 0.0
        self._timer: Timer | None = None
        self._features_are_next = False

    @property
    def running(self) -> bool:
        return not self.on_hold and not self.settings.paused

    @property
    def deserted(self) -> bool:
        return not self.screens.audience and not self.seats.people()

    def ask(self, question: Callable[[Game], T]) -> T | None:
        """Call the game. A bug in it ends this round and nothing else; the answer is then None."""
        try:
            return question(self.game) if self.game else None
        except Refused:
            raise
        except Exception:
            self._fail()
            return None

    def act(self, action: Callable[[Game], object], urgent: bool = True) -> None:
        """Bring the game up to now, change it, and show the result."""
        self.catch_up()
        self.ask(action)
        self._deliver_events()
        if urgent:
            self.screens.publish_soon()

    def press(self, seat: Seat, buttons: Buttons, urgent: bool = True) -> None:
        if buttons == seat.buttons:
            return
        before, seat.buttons = seat.buttons, buttons
        if seat.pad:
            for feature in self.features:
                feature.pressed(seat, before)
        self._pass_on_buttons(seat, urgent)

    def add(self, seat: Seat) -> None:
        """Seat a player; admission.py decides who may. Raises Refused, with nothing changed, if the game is full."""
        self.wake()
        for feature in self.features:
            feature.joining(seat)
        self.enter_game(seat)
        self.seats.add(seat)
        for feature in self.features:
            feature.joined(seat)

    def remove(self, seat: Seat, may_return: bool = True) -> None:
        self.leave_game(seat)
        seat.buttons = RELEASED
        self.seats.remove(seat, self.clock.now(), may_return)
        self.screens.roster_changed()
        for feature in self.features:
            feature.left(seat)

    def enter_game(self, seat: Seat) -> None:
        self.catch_up()
        self._join_game(seat)
        self.screens.tell(("PLAYER_JOINED", {"playerId": seat.id, **seat.label()}))

    def leave_game(self, seat: Seat) -> None:
        """The player sits out, and keeps what the game gives them for their return."""
        self.catch_up()
        if seat.playing:
            seat.playing, seat.saved = False, self.ask(lambda game: game.leave(seat.id))
            self.teams.pop(seat.id, None)
            self.bots.discard(seat.id)
            self.screens.tell(("PLAYER_LEFT", {"playerId": seat.id}))
            self.screens.roster_changed()

    def life_of(self, seat: Seat) -> tuple[str, Json]:
        """The id and the place of the player's tank, or of whatever stands for one in this game."""
        status = self.ask(lambda game: game.status(seat.id)) or Status(0)
        return status.life_id or seat.id, {"x": status.position[0], "y": status.position[1]}

    def start_round(self) -> None:
        """A new game, as the settings now say. Whoever does not fit sits out until they press a button."""
        settings, name = self.settings, self.settings.map_name
        terrain = settings.maps_of(settings.game)[name] if name else None
        self.teams, self.bots, self.game_ms, self.on_hold = {}, set(), 0, False
        self._caught_up_to = int(self.clock.now())
        setup = Setup(self.rng, settings.party, terrain, self.teams, settings.options, self.bots, self._ids)
        try:
            self.game = settings.kind.new_game(setup)
        except Exception:
            self._fail()
        self.screens.start_round()
        for seat in (*self.seats, *self.seats.away.values()):
            seat.saved, seat.team = None, None
        for seat in self.seats:
            if seat.playing:
                self._carry_over(seat)
        for feature in self.features:
            feature.round_started()
        self.repeat_buttons()

    def repeat_buttons(self) -> None:
        """Tell the game what is held now. It hears no presses while it stands still."""
        for seat in self.seats:
            self._pass_on_buttons(seat, urgent=False)

    def catch_up(self) -> None:
        now = int(self.clock.now())
        elapsed, self._caught_up_to = min(now - self._caught_up_to, LONGEST_CATCH_UP_MS), now
        if elapsed and self.running:
            self.game_ms += elapsed
            self.ask(lambda game: game.advance(elapsed))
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
        if not self.game and now - self._failed_at >= RESTART_AFTER_FAULT_MS:
            self.start_round()
        self.screens.publish_if_due(now)
        self._features_are_next = not self._features_are_next
        if self._features_are_next:
            for feature in self.features:
                feature.beat(now)

    def _pass_on_buttons(self, seat: Seat, urgent: bool) -> None:
        if seat.playing and self.running:
            self.act(lambda game: game.press(seat.id, seat.buttons), urgent)

    def _join_game(self, seat: Seat) -> None:
        seat.team = team_for(seat, self.settings, self.teams)
        if not seat.pad:
            self.bots.add(seat.id)
        self.ask(lambda game: game.join(seat.id, seat.saved))
        seat.playing = True
        if seat.team is not None:
            self.teams[seat.id] = seat.team
        self.screens.roster_changed()

    def _carry_over(self, seat: Seat) -> None:
        try:
            self._join_game(seat)
        except Refused:
            seat.playing = False
            self.screens.tell(("PLAYER_LEFT", {"playerId": seat.id}))
            self.screens.roster_changed()

    def _deliver_events(self) -> None:
        for event in self.ask(lambda game: game.take_events()) or ():
            if event.to:
                self._tell_pad(event)
            elif event.name != ROUND_OVER.name:
                self.screens.pass_on(event)
            for feature in self.features:
                feature.happened(event)

    def _tell_pad(self, event: Event) -> None:
        seat, data = self.seats.present.get(event.to or ""), event.data
        if event.name_in:
            other = self.seats.present.get(data[event.name_in])
            data = data | {event.name_in: other.name if other else "unknown"}
        if seat and seat.pad:
            seat.pad.send(event.name, data)

    def _fail(self) -> None:
        log.exception("A bug in %s ended this round. The next one starts in a second.", self.settings.kind.title)
        self.game, self._failed_at = None, self.clock.now()
