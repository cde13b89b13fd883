"""Maze Race's own protocol, on a plain WebSocket: what a client may ask."""

import json
import math
from contextlib import suppress
from typing import NoReturn

from pentapad.codes import normal_code
from pentapad.server.games.dialect import Client, Dialect, Observer, Room, Session
from pentapad.server.games.game import Json, PlayerId, Refused

from .messages import new_id, short_name
from .relay import Relay


class MazeSession(Session):
    def __init__(self, client: Client) -> None:
        self._client = client
        self._is_seated = False

    def receive(self, data: str | bytes) -> None:
        request = _read(data)
        try:
            match request.get("type"):
                case "createSession":
                    self._create(request)
                case "joinSession":
                    self._join(request)
                case "move" | "fire":
                    self._client.command(request)
                case "ping":
                    self._reply({"type": "pong"} | ({"t": request["t"]} if "t" in request else {}))
        except Refused as refusal:
            code = "NOT_FOUND" if refusal.code == "unknown_room" else refusal.code.upper()
            self._reply({"type": "sessionError", "code": code})

    def _create(self, request: Json) -> None:
        self._refuse_if_seated()
        room = self._client.create()
        room.observers.append(_GoesWithItsLastPlayer(room))
        self._enter(room, request, "sessionCreated")

    def _join(self, request: Json) -> None:
        self._refuse_if_seated()
        code = request.get("code")
        if not isinstance(code, str) or not normal_code(code):
            raise Refused("bad_request", "A room code is two letters and four digits.")
        self._enter(self._client.find(code), request, "sessionJoined")

    def _refuse_if_seated(self) -> None:
        if self._is_seated:
            raise Refused("already_in_session", "The only way to leave a room is to close the connection.")

    def _enter(self, room: Room, request: Json, answer: str) -> None:
        if not (relay := Relay.of(room)):
            raise Refused("unknown_room", "That room is playing another game.")
        alias_id = new_id()
        relay.seat(self._client, alias_id, short_name(request.get("name"), alias_id), answer)
        self._is_seated = True

    def _reply(self, message: Json) -> None:
        # Not as_text, which refuses some of what a ping may carry, such as a huge number or half an emoji.
        with suppress(RecursionError):
            self._client.send(json.dumps(message, separators=(",", ":")))


class _GoesWithItsLastPlayer(Observer):
    """Closes a room made over the WebSocket, even under a TV's eyes, once no pad can come back to it."""

    def __init__(self, room: Room) -> None:
        self._room = room

    def left(self, player: PlayerId) -> None:
        self.beat()

    def beat(self) -> None:
        """With no TV there is no beat either, and the room closes as any empty one does."""
        if self._room.is_vacant:
            self._room.close()


def _read(data: str | bytes) -> Json:
    """Anything but a JSON object reads as an empty one, which asks for nothing."""
    text = data if isinstance(data, str) else data.decode(errors="replace")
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


DIALECT = Dialect("/ws", MazeSession, claims=lambda first: "type" in _read(first))
