"""What a room's screens are told, and when."""

from collections.abc import Callable
from typing import Protocol
from urllib.parse import quote

from pentapad.rate_limit import RateLimit

from ..games.game import NEW_TERRAIN, TERRAIN_CHANGED, Event, Json, PlayerId, Refused
from ..games.guard import GuardedGame, State
from .clock import Clock, Timer
from .feature import Feature, Message
from .pacing import Pace
from .seats import Seats
from .settings import Settings

PLAIN_TERRAIN = "MAP"  # the plain protocol's name for it
PLAIN_TERRAIN_AGAIN_MS = 1000  # some of its renderers ignore mapDiff, and stay right only if the whole map comes again

ViewFor = Callable[[PlayerId | None], State | None]


class Audience(Protocol):
    """A room's screens."""

    def __len__(self) -> int: ...

    def show(self, news: list[Message], view_for: ViewFor) -> int:
        """Send the news, then to each screen its viewer's state, if there is one. Returns the largest's size in bytes.

        A screen that is behind may skip the state.
        """


class Subject(Protocol):
    """What a publisher reads of its room."""

    settings: Settings
    clock: Clock
    about: Json
    seats: Seats
    features: list[Feature]
    game: GuardedGame

    def catch_up(self) -> None: ...


class Publisher:
    def __init__(self, room: Subject, audience: Audience) -> None:
        self.room, self.audience = room, audience
        self._pace = Pace()
        self._timer: Timer | None = None
        self._news: list[Message] = []
        self._map_diff: list[Json] = []
        self._terrain_due: float | None = None
        self._labels: dict[PlayerId, Json] = {}
        self._roster_is_stale = False
        self._tick = 0
        self._refusals = RateLimit(per_second=1, burst=1)

    def greeting(self) -> list[Message]:
        """Everything a new screen needs before its first state."""
        terrain = self.terrain_messages()  # first, since a fault in it is news too
        messages = [self.game_message(), self.room_message(), self._roster_message()]
        return messages + [message for feature in self.room.features for message in feature.greeting()] + terrain

    def game_message(self) -> Message:
        settings = self.room.settings
        kind, named = settings.kind, {"map": settings.map_name} if settings.map_name else {}
        drawing = f"static/{quote(kind.name)}@{kind.edition}/{quote(kind.drawing)}"
        about = {"name": kind.name, "title": kind.title, "hint": kind.hint, "drawing": drawing}
        return "GAME", {**about, "rules": settings.rules, **named}

    def room_message(self) -> Message:
        return "ROOM", self.room.about | {"locked": self.room.settings.locked, "paused": self.room.settings.paused}

    def terrain_messages(self) -> list[Message]:
        terrain = self.room.game.terrain()
        return [] if terrain is None else [(self.room.game.kind.terrain_event, terrain)]

    def tell(self, message: Message) -> None:
        """News goes out with the next state, ahead of it."""
        if self.audience:
            self._news.append(message)

    def turned_away(self, refusal: Refused) -> None:
        """A button box has no display, so its owner learns from the TV why they cannot join."""
        if self._refusals.allow(self.room.clock.now()):
            self.tell(("TURNED_AWAY", {"code": refusal.code, "message": refusal.message}))

    def roster_changed(self) -> None:
        self._roster_is_stale = True

    def start_round(self) -> None:
        self._map_diff, self._terrain_due = [], 0
        self.tell(self.game_message())

    def pass_on(self, event: Event) -> None:
        if event.name == TERRAIN_CHANGED:
            if self.audience:
                self._map_diff.append(event.data)
            if self._terrain_due is None and self.room.game.kind.terrain_event == PLAIN_TERRAIN:
                self._terrain_due = self.room.clock.now() + PLAIN_TERRAIN_AGAIN_MS
        elif event.name == NEW_TERRAIN.name:
            self._map_diff, self._terrain_due = [], 0
        else:
            self.tell((event.name, event.data))

    def publish_soon(self) -> None:
        """At once if the pace allows, and otherwise the moment it does."""
        if not self.audience:
            return
        self._pace.presses_waiting += 1
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if wait := self._pace.wait(self.room.clock.now()):
            self._timer = self.room.clock.after(wait, self._publish_late)
        else:
            self._publish()

    def publish_if_due(self, now: float) -> None:
        if not self.audience:
            self._news, self._map_diff = [], []
        elif not self._timer and self._pace.steady_is_due(now):
            self._publish()

    def _publish_late(self) -> None:
        self._timer = None
        self.room.catch_up()
        self._publish()

    def _publish(self) -> None:
        started = self.room.clock.now()
        if self._roster_is_stale:
            self._roster_is_stale = False
            self._labels = {seat.id: seat.label() for seat in self.room.seats}
            self._news.append(self._roster_message())
        if self._terrain_due is not None and self._terrain_due <= started:
            self._terrain_due = None
            self._news.extend(self.terrain_messages())
        self._tick = max(int(started), self._tick + 1)
        news, self._news = self._news, []
        extras, self._map_diff = {"tick": self._tick, "mapDiff": self._map_diff}, []
        size = self.audience.show(news, self._views(extras))
        self._pace.record(started, self.room.clock.now(), size, len(self.audience))

    def _views(self, extras: Json) -> ViewFor:
        """Each distinct view is made and encoded once. Someone who is not in the game sees what the TV does."""
        game, seats = self.room.game, self.room.seats.present
        made: dict[PlayerId | None, State | None] = {}

        def view_for(viewer: PlayerId | None) -> State | None:
            if not (viewer in seats and game.kind.views_differ and seats[viewer].playing):
                viewer = None
            if viewer not in made:
                made[viewer] = game.state(viewer, self._labels, extras)
            return made[viewer]

        return view_for

    def _roster_message(self) -> Message:
        return "ROSTER", {"players": [seat.describe() for seat in self.room.seats]}
