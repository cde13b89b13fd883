"""/line: the serial line format on a plain WebSocket, for boards and scripts that have no Socket.IO."""

import itertools
from collections.abc import Mapping

from aiohttp import web

from pentapad.buttons import RELEASED, Buttons
from pentapad.feedback import FEEDBACK
from pentapad.line import Hello, LineDecoder, Message
from pentapad.names import numbered, printable
from pentapad.player_name import fitted_name

from ..games.game import Json, Refused
from ..rooms.clock import Timer
from ..rooms.room import Room
from .doors import TOO_FAST, message_allowance
from .frames import Frame
from .heartbeat import SUSPEND_AFTER, Heartbeat
from .hub import Hub
from .pads import PadSession
from .plain_socket import PlainSocket, Visit, serve

HEARTBEAT_MISSED_MS = 1000
SEAT_RETRY_MS = 3000
WRONG_ROOM_HELD_MS = 20_000


def install(app: web.Application, hub: Hub) -> None:
    heartbeat = Heartbeat(hub.clock)

    async def line(request: web.Request) -> web.StreamResponse:
        def begin(socket: PlainSocket) -> Visit:
            try:
                return LinePad(socket, hub, hub.room_for(request), request.query, heartbeat)
            except Refused as refusal:
                return TurnedAway(socket, hub, refusal)

        return await serve(request, hub, begin)

    app.router.add_get("/line", line)


def _line(*words: str) -> Frame:
    return Frame(printable(" ".join(words)).encode() + b"\n")


class TurnedAway:
    """Told at once, closed later: simple clients come straight back, and wrong codes count against a shared address."""

    def __init__(self, socket: PlainSocket, hub: Hub, refusal: Refused) -> None:
        socket.send(_line("ERROR", refusal.message))
        self._timer = hub.clock.after(WRONG_ROOM_HELD_MS, lambda: socket.hang_up(refusal.code))

    def receive(self, text: str) -> None:
        """There is no room to play it in."""

    def close(self) -> None:
        self._timer.cancel()


class LinePad:
    """It joins at once if the query names it, and otherwise at its first valid line."""

    def __init__(self, socket: PlainSocket, hub: Hub, room: Room, query: Mapping[str, str], heartbeat: Heartbeat):
        self.pad = PadSession(hub, room, self._pass_on, self.end)
        self.quiet_sweeps = 0
        self._socket, self._clock, self._heartbeat = socket, hub.clock, heartbeat
        self._name, self._token = fitted_name(query.get("name", "")), query.get("token")
        self._decoder, self._allowance = LineDecoder(), message_allowance()
        self._buttons = RELEASED
        self._has_asked_for_seat = self._said_hello = False
        self._last_line_at = 0.0
        self._pinged_at: float | None = None
        self._refusal = ""
        self._retry: Timer | None = None
        socket.on_pong = self._pong
        heartbeat.add(self)
        if self._name:
            self._sit()

    def receive(self, text: str) -> None:
        # Each line counts as a message, however many share a frame.
        if not all(self._allowance.take(self._clock.now()) for _ in text.splitlines()):
            self.pad.complain(TOO_FAST)
            self.end()
            return
        for message in self._decoder.feed_frame(text.encode()):
            self._hear(message)
        self._note_life()

    def close(self) -> None:
        if self._retry:
            self._retry.cancel()
        del self._heartbeat.links[self]
        self.pad.close()

    # The heartbeat calls these three.

    def ping(self) -> None:
        self._pinged_at = self._pinged_at or self._clock.now()
        self._socket.ping()

    def is_overflowing(self) -> bool:
        return False  # the socket sees to that itself

    def end(self) -> None:
        self._socket.hang_up("")

    def _pong(self) -> None:
        if self._pinged_at:
            self.pad.round_trip_ms, self._pinged_at = self._clock.now() - self._pinged_at, None
        self._note_life()

    def _note_life(self) -> None:
        self.quiet_sweeps = 0
        # A relay may go on answering pings for a board that has hung, so a promised heartbeat is checked too.
        if self._said_hello and any(self._buttons) and self._clock.now() - self._last_line_at > HEARTBEAT_MISSED_MS:
            self._press(RELEASED)
            self.pad.complain("After a PENTAPAD hello, repeat the buttons four times a second, or they are released.")
        self.pad.heard()

    def _hear(self, message: Message) -> None:
        if isinstance(message, Hello):
            self._name, self._said_hello = self._name or fitted_name(message.name), True
        elif isinstance(message, Buttons):
            self._press(message)
        else:
            self.pad.complain(f'"{message.text}" was dropped. {message.reason}')
            return
        self._last_line_at = self._clock.now()
        if not self._has_asked_for_seat:
            self._sit()

    def _press(self, buttons: Buttons) -> None:
        self._buttons = buttons
        if self.pad.seat:
            self.pad.press(buttons)

    def _sit(self) -> None:
        self._has_asked_for_seat = True
        chosen = self._name or "Pad"
        for number in itertools.count(1):
            name = numbered(chosen, number) if number > 1 else chosen
            answer = self.pad.register({"name": name, "resumeToken": self._token})
            if answer.get("code") != "duplicate_name":
                break
        if answer["ok"]:
            self._press(self._buttons)
            if self.quiet_sweeps >= SUSPEND_AFTER:  # it fell silent while it waited
                self.pad.suspend()
            return
        self._retry = self._clock.after(SEAT_RETRY_MS, self._sit)
        if answer["message"] != self._refusal:
            self._refusal = answer["message"]
            self._socket.send(_line("ERROR", self._refusal))

    def _pass_on(self, event: str, data: Json) -> None:
        if event in FEEDBACK:
            self._socket.send(_line(FEEDBACK[event]))
        elif event == "REGISTERED":
            self._socket.send(_line("TOKEN", data["resumeToken"]))
            self._socket.send(_line("JOINED", data["name"]))
        elif event == "INPUT_DROPPED":
            self._socket.send(_line("ERROR", data["reason"]))
        elif event in ("REMOVED", "REPLACED"):
            self._socket.send(_line(event))
