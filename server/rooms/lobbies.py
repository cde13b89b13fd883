"""Public rooms of Last Standing, which strangers are matched into."""

from collections import deque
from collections.abc import Callable
from uuid import uuid4

from ..games.game import Event, Json
from ..games.standing import KIND
from ..games.standing.game import Standing
from ..games.standing.lobby import Lobby
from .feature import Feature
from .room import Room
from .seats import Seat
from .settings import Settings

HOLD_MS = 10_000  # long enough for a phone to load the pad and for its owner to type a name


class Listing(Feature):
    """A public room's current lobby. Each match in the room is a new lobby, with a new id."""

    def __init__(self, room: Room, listings: list["Listing"]) -> None:
        super().__init__(room)
        self._listings = listings
        self._held_until: deque[float] = deque()
        self._list(self._rooms_lobby())

    def has_free_seat(self, size: int) -> bool:
        self._drop_lapsed_holds()
        lobby = self._lobby
        return lobby.phase == "lobby" and lobby.needed == size and len(lobby.seats) + len(self._held_until) < size

    def hold_seat(self) -> Json:
        self._held_until.append(self.room.clock.now() + HOLD_MS)
        self.room.wake()  # so that an empty room's time to close starts again
        return {"lobbyId": self._id, "code": self.room.about["code"], "joinUrl": self.room.about["joinUrl"]}

    def describe(self) -> Json:
        lobby = self._lobby
        return {"id": self._id, "maxPlayers": lobby.needed, "playerCount": len(lobby.seats), "status": lobby.phase}

    def joined(self, seat: Seat) -> None:
        self._drop_lapsed_holds()
        if self._held_until and not seat.left_at:  # someone who returns was not matched just now
            self._held_until.popleft()

    def happened(self, event: Event) -> None:
        if (lobby := self._rooms_lobby()) is not self._lobby:
            self._listings.remove(self)
            self._list(lobby)

    def closed(self) -> None:
        self._listings.remove(self)

    def _list(self, lobby: Lobby) -> None:
        self._lobby, self._id = lobby, str(uuid4())
        self._listings.append(self)

    def _rooms_lobby(self) -> Lobby:
        game = self.room.game
        return game.lobby if isinstance(game, Standing) else self._lobby

    def _drop_lapsed_holds(self) -> None:
        while self._held_until and self._held_until[0] <= self.room.clock.now():
            self._held_until.popleft()


class Lobbies:
    def __init__(self) -> None:
        self._listings: list[Listing] = []  # oldest lobby first

    def match(self, size: int, open_room: Callable[[Settings], Room]) -> Json:
        """Hold a seat in the oldest lobby of this size that has one, or else in a new room."""
        listing = next((listing for listing in self._listings if listing.has_free_seat(size)), None)
        if listing is None:
            room = open_room(Settings(game=KIND.name, options={"size": size}))
            listing = Listing(room, self._listings)
            room.features.append(listing)
        return listing.hold_seat()

    def describe(self) -> list[Json]:
        lobbies = (listing.describe() for listing in self._listings)
        return [lobby for lobby in lobbies if lobby["status"] != "ended"]
