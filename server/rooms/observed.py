"""A room as a game's own protocol sees it: `Room` in games/dialect.py."""

from collections.abc import Callable
from typing import Any

from ..games.dialect import Observer
from ..games.faults import BUGS, Fault
from ..games.game import Event, GameKind, PlayerId
from .feature import Feature
from .room import Room
from .seats import SHORT_ABSENCE_SECONDS, Seat
from .settings import MAX_BOTS


class ObservedRoom(Feature):
    """There is one for each room and game. It passes what happens on to that game's observers."""

    def __init__(self, room: Room, game: str) -> None:
        self.room, self.game_name = room, game
        self._kind = room.settings.games[game]
        self.observers: list[Observer] = []
        self.closer: Callable[[], None] | None = None  # set if the game made this room
        self._newcomer: Seat | None = None

    @classmethod
    def of(cls, room: Room, game: str) -> "ObservedRoom":
        for feature in room.features:
            if isinstance(feature, cls) and feature.game_name == game:
                return feature
        room.features.append(observed := cls(room, game))
        return observed

    # For the game.

    @property
    def code(self) -> str | None:
        return self.room.about.get("code")

    @property
    def join_url(self) -> str:
        return str(self.room.about["joinUrl"])

    @property
    def is_ours(self) -> bool:
        return self.room.settings.game == self.game_name

    @property
    def game(self) -> Any:
        return self.room.game.rules if self.is_ours else None

    @property
    def is_vacant(self) -> bool:
        now, latest = self.room.clock.epoch_seconds(), next(reversed(self.room.seats.vacated.values()), None)
        return not self.room.seats and (latest is None or latest.guest.is_away_for(SHORT_ABSENCE_SECONDS, now))

    @property
    def is_paused(self) -> bool:
        return self.room.settings.paused

    def now(self) -> float:
        return self.room.clock.now()

    def epoch_ms(self) -> int:
        return round(self.room.clock.epoch_seconds() * 1000)

    def name_of(self, player: PlayerId) -> str | None:
        seat = self.room.seats.present.get(player, self._newcomer)  # the game hears of someone before they are seated
        return seat.name if seat and seat.id == player else None

    def keep_open(self) -> None:
        self.room.wake()

    def add_bot(self) -> None:
        if self.closer:
            self.room.settings.extra_bots = min(MAX_BOTS, self.room.settings.extra_bots + 1)

    def close(self) -> None:
        if self.closer:
            self.closer()

    # From the room.

    def entering(self, seat: Seat) -> None:
        self._newcomer = seat

    def beat(self, now: float) -> None:
        self._tell(lambda observer: observer.beat())

    def round_started(self) -> None:
        self._tell(lambda observer: observer.round_started())

    def connected(self, seat: Seat) -> None:
        self._tell(lambda observer: observer.joined(seat.id, seat.is_returning))

    def left(self, seat: Seat) -> None:
        self._tell(lambda observer: observer.left(seat.id))

    def happened(self, event: Event) -> None:
        if self.is_ours:
            self._tell(lambda observer: observer.happened(event.name, event.data))

    def reloaded(self, kind: GameKind) -> None:
        self._drop_outdated_observers()

    def _drop_outdated_observers(self) -> None:
        """They are the game's code from before it was edited."""
        if self._kind is not (latest := self.room.settings.games[self.game_name]):
            self._kind = latest
            self.observers.clear()

    def _tell(self, news: Callable[[Observer], None]) -> None:
        self._drop_outdated_observers()  # another feature may start the new round before this one hears of the edit
        for observer in list(self.observers):  # one may add or remove itself
            try:
                news(observer)
            except BUGS as error:
                fault = Fault.of(error)
                if fault.is_stuck:
                    self.observers[:] = [other for other in self.observers if other is not observer]
                self.room.report(self._kind, fault)
