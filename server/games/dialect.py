"""For a game with a protocol of its own: what it offers the server, and what it may ask of it. There is no I/O here.

The server keeps the sockets, their limits and their pings. Most games need nothing from this module.
"""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

from pentapad.buttons import Buttons

from .encoding import Json, to_json
from .ids import PlayerId


def as_text(message: object) -> str:
    """Compact JSON, quickly, for `Client.send`."""
    return to_json(message).decode()


class Observer:
    """Follows one room. Override what you need, and append it to the room's `observers`."""

    def beat(self) -> None:
        """About 30 times a second while anyone plays or watches."""

    def round_started(self) -> None:
        """The room has a new Game, perhaps of another kind, and has seated everyone in it."""

    def joined(self, player: PlayerId, is_returning: bool) -> None: ...

    def left(self, player: PlayerId) -> None: ...

    def happened(self, name: str, data: Json) -> None:
        """Every event of the game."""


class Room(Protocol):
    """A room, as one game sees it."""

    observers: list[Observer]

    @property
    def code(self) -> str | None:
        """None for the main room."""

    @property
    def join_url(self) -> str: ...

    @property
    def is_ours(self) -> bool:
        """Whether it is set to this game. Its host or a vote may change that."""

    @property
    def game(self) -> Any:
        """This game's Game, to read: change it through `Client.command`. None if the room has none just now."""

    @property
    def is_vacant(self) -> bool:
        """Nobody is seated, and nobody who left in the last two minutes could come back."""

    @property
    def is_paused(self) -> bool: ...

    def now(self) -> float:
        """Milliseconds since the server started."""

    def epoch_ms(self) -> int: ...

    def name_of(self, player: PlayerId) -> str | None: ...

    def keep_open(self) -> None:
        """An empty room's time to close starts again."""

    def add_bot(self) -> None:
        """Only to a room from `create`. It stays, unless a person needs its place."""

    def close(self) -> None:
        """Only a room from `create` can be closed."""


class Visitor(Protocol):
    """Someone who has made a request or opened a socket. `create` and `find` may raise Refused."""

    path: str
    query: Mapping[str, str]
    address: str  # where they are; a whole class may share one
    origin: str | None  # the site of the page that they are on, as their browser gives it
    server_url: str  # this server as they reach it, such as http://192.168.1.5:3000
    shared_socket: str  # the path that games share: /ws, unless WS_PATH has moved it
    options: Mapping[str, Any]  # the values of the kind's `options`, as the server was started

    def epoch_ms(self) -> int: ...

    def create(self, **options: object) -> Room:
        """A new room of this game, with classic rules, no host and no bots."""

    def find(self, code: str) -> Room:
        """The room with this code, or with "" the main room."""

    def rooms(self) -> Sequence[Room]:
        """Every room that `create` has made for this game and that is still open."""


class Ticket(NamedTuple):
    player: PlayerId
    token: str | None


class Client(Visitor, Protocol):
    """A visitor with a socket, of whichever kind."""

    def send(self, message: Any, at_once: bool = True) -> None:
        """Text or bytes on a WebSocket; (event, data) or (event,) on Socket.IO. If not at once, then with the next."""

    def flush(self) -> None:
        """Send what is waiting."""

    def close(self, reason: str = "", code: int = 1000) -> None: ...

    def join(self, room: Room, name: str, *, may_return: bool = False, token: str | None = None) -> Ticket:
        """Take a seat, or raise Refused. Names may repeat. If they may return, the ticket's token regains the seat."""

    def leave(self) -> None:
        """Give up any seat and stop watching, as if the connection had ended. It may then join again."""

    def press(self, buttons: Buttons) -> None: ...

    def command(self, message: Json) -> None:
        """Hand it to the Game's `command`, and show the result."""

    def watch(self, room: Room, show: Callable[[Json], None]) -> None:
        """Be shown each view that screens are: this client's own player's, or without a seat the TV's."""


class Session:
    """What a dialect does with one client. Override what you need."""

    def receive(self, data: Any) -> object:
        """Text or bytes on a WebSocket. On Socket.IO it is (event, data), and the result is the acknowledgement."""

    def tell(self, name: str, data: Json) -> None:
        """An event that the game or the room sent to this client's player alone."""

    def close(self) -> None:
        """The connection has ended."""


class Dialect(NamedTuple):
    path: str  # a WebSocket's path or a Socket.IO namespace; * stands for any text
    open: Callable[[Client], Session]  # may raise Refused
    claims: Callable[[str | bytes], bool] | None = None  # on a path that games share: is this first message ours?
    on_socket_io: bool = False
    gate: Callable[[Visitor], int | None] | None = None  # before a WebSocket opens: an HTTP status turns it away


class Answer(NamedTuple):
    status: int
    body: object = None  # JSON
    headers: Mapping[str, str] = MappingProxyType({})


class Route(NamedTuple):
    method: str
    path: str
    answer: Callable[[Visitor, Json], Answer | tuple[int, object]]  # it is given the request's body; may raise Refused
