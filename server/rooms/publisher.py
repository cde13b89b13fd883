"""What a room's screens are told, and when."""

from typing import TYPE_CHECKING, Protocol

from ..games.game import NEW_TERRAIN, TERRAIN_CHANGED, Event, Game, Json, Refused
from .clock import Timer
from .feature import Message
from .pacing import Pace

if TYPE_CHECKING:
    from .room import Room

TERRAIN_AGAIN_MS = 1000  # some renderers ignore mapDiff, and stay right only if the whole map comes again


class Audience(Protocol):
    """A room's screens."""

    def __len__(self) -> int: ...

    def show(self, news: list[Message], state: Message) -> int:
        """Send these, in order. A screen that is behind may skip the state. Returns the state's size in bytes."""


class Publisher:
    def __init__(self, room: "Room", audience: Audience) -> None:
        self.room, self.audience = room, audience
        self._pace = Pace()
        self._timer: Timer | None = None
        self._news: list[Message] = []
        self._map_diff: list[Json] = []
        self._terrain_due: float | None = None
        self._labels: dict[str, Json] = {}
        self._roster_is_stale = False
        self._tick = 0
        self._turned_away_at = float("-inf")

    def greeting(self) -> list[Message]:
        """Everything a new screen needs before its first state."""
        messages = [self.game_message(), self.room_message(), self._roster_message()]
        messages += [message for feature in self.room.features for message in feature.greeting()]
        return messages + self.terrain_messages()

    def game_message(self) -> Message:
        settings = self.room.settings
        kind, named = settings.kind, {"map": settings.map_name} if settings.map_name else {}
        return "GAME", {"name": kind.name, "title": kind.title, "hint": kind.hint, "rules": settings.rules, **named}

    def room_message(self) -> Message:
        return "ROOM", self.room.about | {"locked": self.room.settings.locked, "paused": self.room.settings.paused}

    def terrain_messages(self) -> list[Message]:
        terrain = self.room.ask(lambda game: game.terrain())
        return [] if terrain is None else [(self.room.settings.kind.terrain_event, terrain)]

    def tell(self, message: Message) -> None:
        """News goes out with the next state, ahead of it."""
        if self.audience:
            self._news.append(message)

    def turned_away(self, refusal: Refused) -> None:
        """A button box has no display, so its owner learns from the TV why they cannot join."""
        if self.room.clock.now() - self._turned_away_at >= 1000:
            self._turned_away_at = self.room.clock.now()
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
            if self._terrain_due is None and self.room.settings.kind.terrain_event == "MAP":
                self._terrain_due = self.room.clock.now() + TERRAIN_AGAIN_MS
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
            self._news += self.terrain_messages()
        self._tick = max(int(started), self._tick + 1)
        size = self.room.ask(self._show) or 0
        self._pace.record(started, self.room.clock.now(), size, len(self.audience))

    def _show(self, game: Game) -> int:
        kind, view = self.room.settings.kind, game.view(None)
        for rows in kind.named_lists:
            for row in view[rows]:
                row.update(self._labels[row["playerId"]])
        state = {"tick": self._tick, **view, "mapDiff": self._map_diff}
        news, self._news, self._map_diff = self._news, [], []
        return self.audience.show(news, (kind.view_event, state))

    def _roster_message(self) -> Message:
        return "ROSTER", {"players": [seat.describe() for seat in self.room.seats]}
