"""The server's side of games/dialect.py: what a game's own protocol is given to work with."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from aiohttp import web

from pentapad.buttons import RELEASED, Buttons
from pentapad.player_name import fitted_name

from ...games import dialect
from ...games.encoding import to_json
from ...games.faults import BUGS, Fault
from ...games.game import Json, PlayerId, Refused
from ...games.guard import encoded, is_in_words
from ...games.shapes import SESSION_METHODS, check_methods
from ...rooms.admission import Registration
from ...rooms.observed import ObservedRoom
from ..client import Client
from ..hub import Hub
from ..screens import Screens
from ..transport.connection import NORMAL_CLOSE, Connection
from ..transport.frames import Frame

INTERNAL_ERROR, SERVICE_RESTART = 1011, 1012  # IANA's WebSocket close codes

T = TypeVar("T")


class _Watch(NamedTuple):
    room: ObservedRoom
    screens: Screens
    show: Callable[[Json], None]


class Visitor:
    def __init__(self, hub: Hub, game: str, request: web.Request, path: str) -> None:
        self.path = path
        self.query: Mapping[str, str] = request.query
        self.address, self.origin = hub.address_of(request), request.headers.get("Origin")
        self.server_url = hub.config.public_url or f"http://{request.host}"
        self.shared_socket = hub.config.ws_path
        self._hub, self._game, self._kind = hub, game, hub.games[game]
        self.options: Mapping[str, Any] = hub.config.settings.options_for(self._kind)

    def epoch_ms(self) -> int:
        return round(self._hub.clock.epoch_seconds() * 1000)

    def create(self, **options: object) -> dialect.Room:
        room = self._hub.open_hostless_room(self.address, self._game, options)
        observed = ObservedRoom.of(room, self._game)
        observed.closer = functools.partial(self._hub.directory.close, room)
        return observed

    def find(self, code: str) -> dialect.Room:
        return ObservedRoom.of(self._hub.directory.find(code, self.address) if code else self._hub.main, self._game)

    def rooms(self) -> Sequence[dialect.Room]:
        observed = (feature for room in self._hub for feature in room.features if isinstance(feature, ObservedRoom))
        return [room for room in observed if room.closer and room.game_name == self._game]

    def guarded(self, call: Callable[[], T]) -> T:
        """Call the game's code. A bug in it is reported, and becomes a refusal."""
        try:
            return call()
        except BUGS as error:
            if isinstance(error, Refused) and is_in_words(error):
                raise
            self._hub.faults.tell(self._kind.title, self._kind.edition, Fault.of(error))
            raise Refused("game_fault", "A bug in the game stopped that. The server's terminal says where.") from None


class SocketVisitor(Visitor):
    """A Client and a screen in one, on any kind of connection. `namespace` is None on a plain WebSocket."""

    def __init__(self, hub: Hub, game: str, request: web.Request, connection: Connection, namespace: str | None = None):
        super().__init__(hub, game, request, namespace or request.path)
        self._connection, self._namespace = connection, namespace
        self._session = dialect.Session()
        self._client: Client | None = None
        self._watch: _Watch | None = None
        self._unsent: list[Frame] = []
        self._is_held = False

    # For the game.

    def send(self, message: Any, at_once: bool = True) -> None:
        self._unsent.append(_event_frame(self._namespace, message) if self._namespace else _plain_frame(message))
        if at_once:
            self.flush()

    def flush(self) -> None:
        if self._unsent and not self._is_held:
            unsent, self._unsent = self._unsent, []
            self._connection.write(unsent)

    def close(self, reason: str = "", code: int = NORMAL_CLOSE) -> None:
        self.flush()
        self._connection.end(str(reason), int(code))

    def join(
        self, room: dialect.Room, name: str, *, may_return: bool = False, token: str | None = None
    ) -> dialect.Ticket:
        assert isinstance(room, ObservedRoom)
        if self._client:
            raise Refused("already_in_session", "This connection has a player. Open another for a second one.")
        client = Client(room.room, self._connection, self._tell)
        token = token if isinstance(token, str) else None
        request = Registration(fitted_name(name) or "Guest", token=token, is_made_up=True, is_unique=False)
        welcome = client.join(request._replace(may_return=may_return, never_rests=True))
        self._client = client
        return dialect.Ticket(welcome["playerId"], welcome["resumeToken"])

    def leave(self) -> None:
        self._stop_watching()
        client, self._client = self._client, None
        if client:
            client.close()

    def press(self, buttons: Buttons) -> None:
        client = self._seated()
        client.press(buttons if self._is_playing_ours(client) else RELEASED)  # or what it held would stay held

    def command(self, message: Json) -> None:
        if self._is_playing_ours(client := self._seated()):
            client.command(message)

    def watch(self, room: dialect.Room, show: Callable[[Json], None]) -> None:
        assert isinstance(room, ObservedRoom)
        self._stop_watching()
        self._watch = _Watch(room, self._hub.screens[room.room], show)
        self._watch.screens.watchers.append(self)
        room.room.wake()

    # For the room's screens.

    @property
    def viewer(self) -> PlayerId | None:
        seat = self._client.seat if self._client else None
        return seat.id if seat and self._watch and self._watch.room.room.seats.present.get(seat.id) is seat else None

    def show(self, view: Json) -> None:
        if self._watch and self._watch.room.is_ours and self._is_up_to_date():
            self.ask(functools.partial(self._watch.show, view))

    # For the transport.

    def hold(self) -> None:
        """Nothing is sent until `release`."""
        self._is_held = True

    def release(self) -> None:
        self._is_held = False
        self.flush()

    def open(self, chosen: dialect.Dialect) -> None:
        """May raise Refused."""

        def new_session() -> dialect.Session:
            session = chosen.open(self)
            check_methods(session, chosen.open, "session", SESSION_METHODS)
            return session

        self._session = self.guarded(new_session)

    def receive(self, data: object) -> object:
        def acknowledgement() -> object:
            answer = self._session.receive(data)
            if self._namespace:
                encoded(answer, self._session.receive, "What receive() returned")
            return answer

        return self.ask(acknowledgement) if self._is_up_to_date() else None

    def ended(self) -> None:
        self.ask(self._session.close)
        self.leave()

    def ask(self, call: Callable[[], T]) -> T | None:
        """A refusal that the game does not answer in its own words ends the connection."""
        try:
            return self.guarded(call)
        except Refused as refusal:
            self.close(refusal.message, INTERNAL_ERROR if refusal.code == "game_fault" else NORMAL_CLOSE)
            return None

    def _seated(self) -> Client:
        if not (self._client and self._client.seat):
            raise Refused("not_in_session", "Create or join a room first.")
        return self._client

    def _is_playing_ours(self, client: Client) -> bool:
        """Another game must not get this one's orders."""
        return client.room.settings.game == self._game

    def _tell(self, event: str, data: Json) -> None:
        if self._is_up_to_date():
            self.ask(lambda: self._session.tell(event, data))

    def _is_up_to_date(self) -> bool:
        """A session from before the game was edited would not understand the game as it is now."""
        if self._hub.games[self._game] is not self._kind:
            self.close("The game has been edited. Connect again.", SERVICE_RESTART)
        return self._hub.games[self._game] is self._kind

    def _stop_watching(self) -> None:
        if self._watch:
            self._watch.screens.watchers.remove(self)
            self._watch = None


def _event_frame(namespace: str, message: object) -> Frame:
    if not (isinstance(message, tuple) and message and isinstance(message[0], str)):
        raise TypeError('On Socket.IO, send() takes an event and its data in brackets: send(("hello", {})).')
    return Frame(b"42%b,%b" % (namespace.encode(), to_json(message)))


def _plain_frame(message: object) -> Frame:
    if not isinstance(message, str | bytes | bytearray):
        raise TypeError("On a WebSocket, send() takes text or bytes. For JSON, use send(as_text(message)).")
    return _frame_for(message if isinstance(message, str) else bytes(message))


@functools.lru_cache(maxsize=1)  # a message for a whole room is framed once
def _frame_for(message: str | bytes) -> Frame:
    return Frame(message.encode()) if isinstance(message, str) else Frame(message, is_binary=True)
