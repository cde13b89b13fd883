"""/line: the serial line format on a plain WebSocket, for boards and scripts that have no Socket.IO."""

from collections.abc import Mapping
from weakref import WeakKeyDictionary

from aiohttp import web

from pentapad.buttons import RELEASED, Buttons
from pentapad.feedback import FEEDBACK
from pentapad.line import Hello, LineDecoder, Message
from pentapad.names import printable
from pentapad.player_name import fitted_name
from pentapad.rate_limit import RateLimit

from ...games.game import Json, Refused
from ...rooms.admission import NameInDoubt, Registration, numbered_name
from ...rooms.clock import Timer
from ...rooms.room import Room
from ..client import Client
from ..hub import Hub
from ..transport.connection import SUSPEND_AFTER, SWEEP_MS
from ..transport.frames import Frame
from ..transport.plain_socket import PlainSocket, Visit
from ..waiting_list import WaitingList

HEARTBEAT_MISSED_MS = 1000
NO_HEARTBEAT = "After a PENTAPAD hello, repeat the buttons four times a second, or they are released."
SWITCHES = {"0": 0, "1": 1, "2": 2}
WRONG_ROOM_HELD_MS = 20_000
DOUBT_MS = (SUSPEND_AFTER + 1) * SWEEP_MS  # by then a connection that died in a reboot counts as silent


def install(app: web.Application, hub: Hub) -> None:
    waiting: WeakKeyDictionary[Room, WaitingList] = WeakKeyDictionary()

    async def line(request: web.Request) -> web.StreamResponse:
        def begin(socket: PlainSocket) -> Visit:
            try:
                room = hub.room_for(request)
                return LinePad(socket, hub, room, request.query, waiting.setdefault(room, WaitingList(hub.clock)))
            except Refused as refusal:
                return _AtTheDoor(socket, refusal)

        return await hub.serve_socket(request, begin)

    app.router.add_get("/line", line)


def _say(socket: PlainSocket, *words: str) -> None:
    socket.write([Frame(printable(" ".join(words)).encode() + b"\n")])


class _AtTheDoor:
    """Told at once, closed later: simple clients come straight back, and wrong codes count against a shared address."""

    def __init__(self, socket: PlainSocket, refusal: Refused) -> None:
        _say(socket, "ERROR", refusal.message)
        self._timer = socket.clock.after(WRONG_ROOM_HELD_MS, lambda: socket.end(refusal.code))

    def receive(self, data: str | bytes) -> None:
        """There is no room to play it in."""

    def close(self) -> None:
        self._timer.cancel()


class LinePad:
    """It joins at once if the query names it, and otherwise at its first valid line."""

    def __init__(
        self, socket: PlainSocket, hub: Hub, room: Room, query: Mapping[str, str], waiting: WaitingList
    ) -> None:
        self._socket, self._hub, self._clock, self._waiting = socket, hub, hub.clock, waiting
        self._client = socket.pad = Client(room, socket, self._pass_on)
        self._name, self._token = fitted_name(query.get("name", "")), query.get("token")
        self._is_made_up = query.get("madeUpName") == "true"
        self._switches = SWITCHES.get(query.get("switches", ""))
        self._hurried_tries = RateLimit(per_second=0.3, burst=1)
        self._decoder = LineDecoder()
        self._buttons = RELEASED
        self._has_asked_for_seat = self._said_hello = self._has_doubted = self._has_pressed = False
        self._last_line_at = 0.0
        self._refusal = ""
        self._retry: Timer | None = None
        socket.on_pong = self._note_life
        hub.pads[self._client] = None
        if self._name:
            self._sit()

    def receive(self, data: str | bytes) -> None:
        frame = data.encode() if isinstance(data, str) else data
        # Each line counts as a message, however many share a frame.
        if all(self._socket.accept_message() for _ in frame.splitlines()[1:]):
            for message in self._decoder.feed_frame(frame):
                self._hear(message)
            self._note_life()

    def close(self) -> None:
        if self._retry:
            self._retry.cancel()
        self._waiting.discard(self._sit)
        self._socket.pad = None
        del self._hub.pads[self._client]
        self._client.close()

    def _note_life(self) -> None:
        # A relay may go on answering pings for a board that has hung, so a promised heartbeat is checked too.
        if self._said_hello and any(self._buttons) and self._clock.now() - self._last_line_at > HEARTBEAT_MISSED_MS:
            self._press(RELEASED)
            self._client.complain(NO_HEARTBEAT)
        self._client.heard()

    def _hear(self, message: Message) -> None:
        if isinstance(message, Hello):
            self._name, self._said_hello = self._name or fitted_name(message.name), True
        elif isinstance(message, Buttons):
            self._press(message)
        else:
            self._client.complain(f'"{message.text}" was dropped. {message.reason}')
            return
        self._last_line_at = self._clock.now()
        if not self._has_asked_for_seat:
            self._sit()

    def _press(self, buttons: Buttons) -> None:
        self._buttons = buttons
        if self._client.seat:
            self._client.press(buttons)
        elif any(buttons):
            self._has_pressed = True
            # It need not wait its turn, since those who have never pressed give way.
            if self._sit in self._waiting and self._hurried_tries.allow(self._clock.now()):
                self._sit()

    def _sit(self) -> bool:
        self._has_asked_for_seat = True
        self._waiting.discard(self._sit)
        try:
            welcome = self._join_under_a_free_name()
        except NameInDoubt:
            self._has_doubted = True
            self._retry = self._clock.after(DOUBT_MS, lambda: self._waiting.add(self._sit, within_ms=0))
        except Refused as refusal:
            self._waiting.add(self._sit)
            if refusal.message != self._refusal:
                self._refusal = refusal.message
                _say(self._socket, "ERROR", refusal.message)
        else:
            _say(self._socket, "TOKEN", welcome["resumeToken"])
            _say(self._socket, "JOINED", welcome["name"])
            self._press(self._buttons)
            if self._socket.quiet_sweeps >= SUSPEND_AFTER:  # it fell silent while it waited
                self._client.suspend()
        return self._client.seat is not None

    def _join_under_a_free_name(self) -> Json:
        is_made_up, switches = self._is_made_up or not self._name, self._switches
        request = Registration(self._name or "Pad", token=self._token, is_made_up=is_made_up, switches=switches)
        request = request._replace(has_pressed=self._has_pressed)
        try:
            return self._client.join(request)
        except Refused as refusal:
            if refusal.code != "duplicate_name" or (isinstance(refusal, NameInDoubt) and not self._has_doubted):
                raise
        name = numbered_name(self._client.room, request.name, self._token)
        return self._client.join(request._replace(name=name, is_made_up=True))

    def _pass_on(self, event: str, data: Json) -> None:
        if event in FEEDBACK:
            _say(self._socket, FEEDBACK[event])
        elif event == "INPUT_DROPPED":
            _say(self._socket, "ERROR", data["reason"])
        elif event in ("REMOVED", "REPLACED"):
            _say(self._socket, event)
