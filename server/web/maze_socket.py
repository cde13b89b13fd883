"""Maze Race's own protocol, on a plain WebSocket: what a client may ask. See docs/maze-protocol.md."""

import json
import math
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from aiohttp import web

from pentapad.buttons import DIRECTIONS
from pentapad.codes import normal_code

from ..games.game import Game, Json, PlayerId, Refused
from ..games.maze.play import MazeGame
from ..games.maze.race import Race
from ..rooms.admission import Registration, admit
from ..rooms.allowance import Allowance
from ..rooms.feature import Feature
from ..rooms.room import Room
from ..rooms.seats import Seat
from ..rooms.settings import Settings
from .frames import Frame
from .hub import Hub
from .maze_messages import short_name
from .maze_relay import Guest, Relay
from .plain_socket import PlainSocket, serve


def install(app: web.Application, hub: Hub) -> None:
    async def connect(request: web.Request) -> web.StreamResponse:
        return await serve(request, hub, lambda socket: MazeVisit(hub, hub.address_of(request), socket))

    app.router.add_get(hub.ws_path, connect)


class MazeVisit:
    def __init__(self, hub: Hub, address: str, socket: PlainSocket) -> None:
        self._hub, self._address, self._guest = hub, address, Guest(socket)
        self._place: tuple[Room, Seat] | None = None
        # As for a pad: more requests than thumbs can make still count, but the TV shows them with its next state.
        self._hurry = Allowance(per_second=60, burst=30)

    def receive(self, text: str) -> None:
        request = _read(text)
        try:
            match request.get("type"):
                case "createSession":
                    self._create(request)
                case "joinSession":
                    self._join(request)
                case "move":
                    direction = request.get("dir")
                    self._play(lambda race, me: race.move(me, direction) if direction in DIRECTIONS else None)
                case "fire":
                    self._play(Race.fire)
                case "ping":
                    self._reply({"type": "pong"} | ({"t": request["t"]} if "t" in request else {}))
        except Refused as refusal:
            code = "NOT_FOUND" if refusal.code == "unknown_room" else refusal.code.upper()
            self._reply({"type": "sessionError", "code": code})

    def close(self) -> None:
        if self._place:
            room, seat = self._place
            if seat.id in room.seats.present:
                room.remove(seat, may_return=False)
                room.screens.publish_soon()

    def _create(self, request: Json) -> None:
        self._refuse_if_seated()
        settings = Settings(game="maze", options=self._hub.config.settings.options)
        room = self._hub.open_room(self._address, settings, hosted=False)
        room.features.append(_GoesWithItsLastPlayer(room, lambda: self._hub.directory.close(room)))
        self._enter(room, request, "sessionCreated")

    def _join(self, request: Json) -> None:
        self._refuse_if_seated()
        code = request.get("code")
        if not isinstance(code, str) or not normal_code(code):
            raise Refused("bad_request", "A room code is two letters and four digits.")
        self._enter(self._hub.directory.find(code, self._address), request, "sessionJoined")

    def _refuse_if_seated(self) -> None:
        if self._place:
            raise Refused("already_in_session", "The only way to leave a room is to close the connection.")

    def _enter(self, room: Room, request: Json, answer: str) -> None:
        if not (relay := Relay.of(room)):
            raise Refused("unknown_room", "That room is playing another game.")
        name = short_name(request.get("name"), self._guest.id)
        seat = admit(room, self._guest, Registration(name), unique_name=False)
        seat.never_rests = True
        self._place = room, seat
        self._reply({"type": answer, "code": room.about["code"]})
        relay.welcome(seat, self._guest)
        room.screens.publish_soon()

    def _play(self, action: Callable[[Race, PlayerId], None]) -> None:
        if not self._place:
            raise Refused("not_in_session", "Create or join a room first.")
        room, seat = self._place

        def act(game: Game) -> None:
            if isinstance(game, MazeGame) and seat.playing and room.running:
                action(game.race, seat.id)

        room.act(act, urgent=self._hurry.take(room.clock.now()))

    def _reply(self, message: Json) -> None:
        # Not to_json, which refuses some of what a ping may carry, such as a huge number or half an emoji.
        with suppress(RecursionError):
            self._guest.socket.send(Frame(json.dumps(message, separators=(",", ":")).encode()))


class _GoesWithItsLastPlayer(Feature):
    """Closes a room made over the WebSocket, even under a TV's eyes, once no pad can come back to it."""

    def __init__(self, room: Room, close: Callable[[], None]) -> None:
        super().__init__(room)
        self._close = close

    def left(self, seat: Seat) -> None:
        self.beat(self.room.clock.now())

    def beat(self, now: float) -> None:
        """With no TV there is no beat either, and the directory's own timer does this."""
        seats = self.room.seats
        seats.forget_expired(now)
        if not seats.present and not seats.away:
            self._close()


def _read(text: str) -> Json:
    """Anything but a JSON object reads as an empty one, which asks for nothing."""
    try:
        request = json.loads(text, parse_float=_finite, parse_constant=_not_json)
    except (ValueError, RecursionError):
        return {}
    return request if isinstance(request, dict) else {}


def _finite(text: str) -> float | None:
    """JSON has no infinity in which to echo 1e999; JavaScript writes null."""
    return number if math.isfinite(number := float(text)) else None


def _not_json(text: str) -> NoReturn:
    raise ValueError(f"{text} is not JSON")
