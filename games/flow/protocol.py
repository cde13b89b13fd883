"""Flow's own protocol, on a plain WebSocket: what a client may ask."""

import json
from collections import deque
from contextlib import suppress
from typing import TypeGuard

from pentapad.server.games.dialect import Client, Dialect, Observer, Room, Route, Session, Visitor, as_text
from pentapad.server.games.game import Json, Refused

from .board import Board
from .grid import GRIDS
from .messages import Narrator
from .play import Flow
from .pointer import read_order

MAX_NAME_LENGTH = 64
TOKENS_KEPT = 1000  # as many as a private room has guests


class NamedGame(Observer):
    """Marks a room as the game of that name."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.tokens: deque[str] = deque(maxlen=TOKENS_KEPT)
        self.bots_asked_for = 0


class FlowSession(Session):
    def __init__(self, client: Client) -> None:
        self._client = client
        self._room: Room | None = None
        self._about: Json = {}
        self._board: Board | None = None
        self._narrator: Narrator | None = None

    def receive(self, data: str | bytes) -> None:
        request = _read(data)
        if not _is_ours(request):
            return
        if request["t"] == "ping":
            self._client.send(as_text({"t": "pong"}))
        elif request["t"] == "join":
            try:
                self._join(request)
            except Refused as refusal:
                code = "NOT_FOUND" if refusal.code == "unknown_room" else refusal.code.upper()
                self._client.send(as_text({"t": "error", "code": code}))
        elif request["t"] == "addbot":
            self._add_bot()
        elif self._game and read_order(request, self._game.grid):  # nonsense must not start a party's round
            with suppress(Refused):  # they have no seat
                self._client.command(request)

    def tell(self, name: str, data: Json) -> None:
        if name in ("REMOVED", "REPLACED"):
            self._client.send(as_text({"t": "error", "code": name}))
        elif name == "YOU" and data["phase"] == "podium" and self._game:
            self._show(self._game.view(data["playerId"]))  # the last that was shown may be from before a win
            self._say(self._narrator.time_is_up() if self._narrator else [])

    @property
    def _game(self) -> Flow | None:
        game: Flow | None = self._room.game if self._room else None
        return game

    def _join(self, request: Json) -> None:
        room, named = self._find_room(request)
        name, token = request.get("name"), request.get("token")
        token = token if isinstance(token, str) else None
        if room is self._room:  # or one connection could found every nation
            token = self._about["token"] or token
        self._client.leave()
        self._room, self._board = None, None
        ticket = None
        # A named game's bots were asked for, so a newcomer does not take one's place.
        if not named or token in named.tokens or _has_a_place(room.game):
            try:
                ticket = self._client.join(
                    room, name if isinstance(name, str) else "Mouse", may_return=True, token=token
                )
            except Refused as refusal:
                if refusal.code != "no_spawn":
                    raise
        if named and ticket and ticket.token and ticket.token not in named.tokens:
            named.tokens.append(ticket.token)
        self._room = room
        self._about = {"token": ticket and ticket.token, "name": ticket and room.name_of(ticket.player)}
        self._client.watch(room, self._show)
        if room.game:
            self._show(room.game.view(ticket and ticket.player))

    def _find_room(self, request: Json) -> tuple[Room, NamedGame | None]:
        if "room" in request:
            room = self._client.find(_text(request["room"]))
            if not room.is_ours:
                raise Refused("unknown_room", "That room is playing another game.")
            return room, _named(room)
        name = _text(request.get("game", "")) or "default"
        for room in self._client.rooms():
            if (named := _named(room)) and named.name == name:
                return room, named
        grid = request.get("grid")
        room = self._client.create(named=True, **({"grid": grid} if grid in list(GRIDS) else {}))
        room.observers.append(named := NamedGame(name))
        return room, named

    def _add_bot(self) -> None:
        if self._room and (named := _named(self._room)) and (game := self._game):
            on_their_way = named.bots_asked_for - game.count_bots()
            if game.world.places_left() > on_their_way:
                named.bots_asked_for += 1
                self._room.add_bot()

    def _show(self, view: Json) -> None:
        if (game := self._game) and (game.board is not self._board or not self._narrator):
            self._board, self._narrator = game.board, Narrator(game.grid, self._about | {"fog": game.fog})
        self._say(self._narrator.news(view) if self._narrator else [])

    def _say(self, messages: list[Json]) -> None:
        for message in messages:
            self._client.send(as_text(message))


def _has_a_place(game: Flow | None) -> bool:
    return game is not None and (game.is_over or game.world.places_left() > 0)


def _named(room: Room) -> NamedGame | None:
    return next((observer for observer in room.observers if isinstance(observer, NamedGame)), None)


def _text(value: object) -> str:
    if not isinstance(value, str) or len(value.strip()) > MAX_NAME_LENGTH:
        raise Refused("bad_request", f"A game's name is text of up to {MAX_NAME_LENGTH} characters.")
    return value.strip()


def _read(data: str | bytes) -> object:
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None


def _is_ours(request: object) -> TypeGuard[Json]:
    """One with a `type` is another game's, even if it has a `t`."""
    return isinstance(request, dict) and "type" not in request and isinstance(request.get("t"), str)


def _defaults(visitor: Visitor, body: Json) -> tuple[int, Json]:
    return 200, {"grid": visitor.options["grid"], "socket": visitor.shared_socket.removeprefix("/")}


DIALECT = Dialect("/ws", FlowSession, claims=lambda first: _is_ours(_read(first)))
ROUTE = Route("GET", "/api/flow", _defaults)
