"""/build/live: what the workshop shows of each controller. It holds no tokens and no addresses."""

import itertools
import time
from dataclasses import dataclass

from aiohttp import web

from pentapad.buttons import Buttons
from pentapad.line import encode_buttons
from pentapad.names import printable

from ..games.encoding import to_json, without_blanks
from ..games.game import Json, Refused
from ..rooms.room import Room
from .client import Client
from .hub import Hub
from .transport.frames import Frame
from .transport.plain_socket import PlainSocket

REFRESH_MS = 100
REFRESH_MS_PER_WATCHER = 5  # a crowd of watchers sees less, and costs the game no more
MAX_ROWS = 200
MAX_GONE_ROWS = 10
GONE_SHOWN_SECONDS = 30  # a first script often exits before its author has read the reason
HINT_SHOWN_MS = 300_000


def install(app: web.Application, hub: Hub) -> None:
    view = LiveView(hub)

    async def live(request: web.Request) -> web.StreamResponse:
        return await hub.serve_socket(request, lambda socket: view.admit(socket, request))

    app.router.add_get("/build/live", live)


@dataclass(eq=False)
class Watcher:
    socket: PlainSocket
    room: Room | None = None  # None once it has gone, or if it was refused
    last_sent: bytes = b""

    def receive(self, data: str | bytes) -> None:
        """A watcher has nothing to say."""

    def close(self) -> None:
        self.room = None


class Table:
    """One room's rows."""

    def __init__(self) -> None:
        self._ids = itertools.count()
        self._rows: dict[Client, Json] = {}
        self._gone: list[tuple[float, Json]] = []
        self._drawn_at = time.monotonic()

    def rows(self, pads: list[Client]) -> list[Json]:
        now = time.monotonic()
        earlier, self._rows = self._rows, {pad: self._row(pad) for pad in pads[:MAX_ROWS]}
        self._gone += [
            (now, row | {"complaint": printable(pad.complaint), "buttons": "-----", "gone": True})
            for pad, row in earlier.items()
            if pad.complaint and pad not in self._rows
        ]
        self._gone = [(left, row) for left, row in self._gone[-MAX_GONE_ROWS:] if now - left < GONE_SHOWN_SECONDS]
        self._drawn_at = now
        return [*self._rows.values(), *(row for _, row in self._gone)]

    def _row(self, pad: Client) -> Json:
        # A tap that fell between two refreshes shows for one.
        tapped = {name: True for name, when in pad.pressed_at.items() if when >= self._drawn_at}
        round_trip_ms = pad.connection.round_trip_ms
        row = {
            "id": self._rows[pad]["id"] if pad in self._rows else next(self._ids),
            "name": pad.seat and pad.seat.name,
            "buttons": encode_buttons(Buttons(**pad.buttons._asdict() | tapped)).decode().strip(),
            "roundTripMs": None if round_trip_ms is None else max(1, round(round_trip_ms)),
            "complaint": pad.complaint and printable(pad.complaint),
        }
        return without_blanks(row)


class LiveView:
    """One timer for all who watch, and none when nobody does."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._watchers: list[Watcher] = []
        self._tables: dict[Room, Table] = {}

    def admit(self, socket: PlainSocket, request: web.Request) -> Watcher:
        try:
            watcher = Watcher(socket, self._hub.room_for(request))
        except Refused as refusal:
            socket.write([Frame(to_json({"error": refusal.message}))])
            socket.end(refusal.code)
            return Watcher(socket)
        self._watchers.append(watcher)
        if len(self._watchers) == 1:
            self._refresh()
        return watcher

    def _refresh(self) -> None:
        self._watchers = [watcher for watcher in self._watchers if watcher.room]
        if self._watchers:
            self._hub.clock.after(max(REFRESH_MS, REFRESH_MS_PER_WATCHER * len(self._watchers)), self._refresh)
        pictures = self._draw({watcher.room for watcher in self._watchers if watcher.room in self._hub.screens})
        for watcher in self._watchers:
            picture = pictures.get(watcher.room)
            if not picture:
                watcher.socket.end("The room has closed.")
            elif picture.text != watcher.last_sent and not watcher.socket.unsent_bytes():
                watcher.socket.write([picture])
                watcher.last_sent = picture.text

    def _draw(self, rooms: set[Room | None]) -> dict[Room | None, Frame]:
        hub = self._hub
        pads: dict[Room, list[Client]] = {room: [] for room in rooms if room}
        for pad in hub.pads:
            pads.get(pad.room, []).append(pad)
        self._tables = {room: self._tables.get(room) or Table() for room in pads}
        hints = [text for when, text in hub.hints if hub.clock.now() - when < HINT_SHOWN_MS]
        return {room: Frame(to_json({"pads": self._tables[room].rows(pads[room]), "hints": hints})) for room in pads}
