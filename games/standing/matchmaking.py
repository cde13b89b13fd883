"""Public rooms, which strangers are matched into over HTTP."""

from collections import deque
from itertools import count
from uuid import uuid4

from pentapad.buttons import describe
from pentapad.server.games.dialect import Observer, Room, Route, Visitor
from pentapad.server.games.game import Json, PlayerId, Refused

from .lobby import Lobby
from .rules import DEFAULT_SIZE, SIZES

HOLD_MS = 10_000  # long enough for a phone to load the pad and for its owner to type a name

_listed = count()


class Listing(Observer):
    """A public room's current lobby. Each match in the room is a new lobby, with a new id."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._held_until: deque[float] = deque()
        self._list(room.game.lobby)
        room.observers.append(self)

    def has_free_seat(self, size: int) -> bool:
        self._drop_lapsed_holds()
        lobby = self._lobby
        return lobby.phase == "lobby" and lobby.needed == size and len(lobby.seats) + len(self._held_until) < size

    def hold_seat(self) -> Json:
        self._held_until.append(self._room.now() + HOLD_MS)
        self._room.keep_open()
        return {"lobbyId": self._id, "code": self._room.code, "joinUrl": self._room.join_url}

    def describe(self) -> Json:
        lobby = self._lobby
        return {"id": self._id, "maxPlayers": lobby.needed, "playerCount": len(lobby.seats), "status": lobby.phase}

    def joined(self, player: PlayerId, is_returning: bool) -> None:
        self._drop_lapsed_holds()
        if self._held_until and not is_returning:  # someone who returns was not matched just now
            self._held_until.popleft()

    def happened(self, name: str, data: Json) -> None:
        if self._room.game and self._room.game.lobby is not self._lobby:
            self._list(self._room.game.lobby)

    def _list(self, lobby: Lobby) -> None:
        self._lobby, self._id, self.number = lobby, str(uuid4()), next(_listed)

    def _drop_lapsed_holds(self) -> None:
        while self._held_until and self._held_until[0] <= self._room.now():
            self._held_until.popleft()


def match(visitor: Visitor, body: Json) -> tuple[int, Json]:
    """Hold a seat in the oldest lobby of the size asked for that has one, or else in a new room."""
    size = body.get("maxPlayers", DEFAULT_SIZE)
    if size not in SIZES:
        allowed = f"a whole number from {SIZES[0]} to {SIZES[-1]}, without quotes"
        raise Refused("bad_request", f"`maxPlayers` is {describe(size)}; it must be {allowed}.")
    listing = next((listing for listing in _listings(visitor) if listing.has_free_seat(size)), None)
    try:
        return 200, (listing or Listing(visitor.create(size=int(size)))).hold_seat()
    except Refused:
        return 503, {"error": "no capacity"}


def open_lobbies(visitor: Visitor, body: Json) -> tuple[int, list[Json]]:
    lobbies = (listing.describe() for listing in _listings(visitor))
    return 200, [lobby for lobby in lobbies if lobby["status"] != "ended"]


def _listings(visitor: Visitor) -> list[Listing]:
    """The oldest lobby first."""
    listings = [each for room in visitor.rooms() for each in room.observers if isinstance(each, Listing)]
    return sorted(listings, key=lambda listing: listing.number)


ROUTES = (Route("POST", "/api/lobbies/match", match), Route("GET", "/api/lobbies", open_lobbies))
