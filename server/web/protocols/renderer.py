"""/renderer on Socket.IO: screens. They listen, and may only say that a drawing has a bug."""

import asyncio
from collections import Counter

from ...games.game import Refused
from ...rooms.room import Room
from ..addresses import THIS_COMPUTER
from ..hub import Hub
from ..screens import NAMESPACE, Screens, frames
from ..transport.link import Environ, Link
from ..transport.socket_io import SocketServer


class Renderers:
    def __init__(self, server: SocketServer, hub: Hub) -> None:
        self._hub = hub
        self._watching: dict[str, tuple[Link, Screens]] = {}
        self._bridged_gamepads: Counter[str] = Counter()  # by address
        server.on("connect", self.connect, NAMESPACE)
        server.on("disconnect", self.disconnect, NAMESPACE)
        server.on("DRAWING_FAULT", self.drawing_fault, NAMESPACE)

    def connect(self, sid: str, environ: Environ, auth: object) -> None:
        room = self._hub.room_for(environ["aiohttp.request"])
        token = _token_in(auth)
        if token is not None and not room.guests.with_token(token):
            raise Refused("wrong_token", "That resumeToken is not one of this room's players'. Join first.")
        self._watching[sid] = environ["link"], self._hub.screens[room]
        # The library answers the connection when we return, and nothing may go ahead of that answer.
        asyncio.get_running_loop().call_soon(self._greet, sid, room, token)

    def disconnect(self, sid: str, reason: str) -> None:
        link, screens = self._watching.pop(sid)
        screens.remove(link)

    def drawing_fault(self, sid: str, report: object = None, *_: object) -> None:
        """Only for an author at work: a TV on this computer, and a game from --game FOLDER."""
        match report:
            case {"game": str(game), "file": str(file), "message": str(message), **rest}:
                line = number if type(number := rest.get("line")) is int else 0
                if game in self._hub.config.folders and self._watching[sid][0].address == THIS_COMPUTER:
                    self._hub.faults.tell_of_drawing(self._hub.games[game], file, line, message)

    def count_gamepad(self, address: str, change: int) -> None:
        was_served = address in self._bridged_gamepads
        self._bridged_gamepads += Counter({address: change})
        if was_served != (address in self._bridged_gamepads):
            for link, screens in self._watching.values():
                if link.address == address and link in screens.links:
                    link.write(frames([("GAMEPADS_SERVED", {"served": not was_served})]))

    def _greet(self, sid: str, room: Room, token: str | None) -> None:
        if sid in self._watching:
            link, screens = self._watching[sid]
            room.wake()
            served = ("GAMEPADS_SERVED", {"served": link.address in self._bridged_gamepads})
            link.write(frames([*room.publisher.greeting(), served]))
            screens.add(link, token)
            room.publisher.publish_soon()


def _token_in(auth: object) -> str | None:
    token = auth.get("resumeToken") if isinstance(auth, dict) else None
    return None if token is None else str(token)
