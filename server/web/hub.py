"""What every route and namespace shares: the rooms, the connected pads and the limits."""

import dataclasses
import logging
import secrets
from collections import deque
from random import Random
from typing import TYPE_CHECKING

from aiohttp import web

from pentapad.names import printable

from ..config import ServerConfig
from ..rooms.allowance import Allowance
from ..rooms.assemble import new_room
from ..rooms.clock import Clock
from ..rooms.directory import Directory
from ..rooms.feature import Feature
from ..rooms.room import Room
from ..rooms.settings import Settings
from .addresses import base_urls, origin_of
from .doors import Doors
from .screens import Screens

if TYPE_CHECKING:
    from .pads import PadSession

ADDRESS_IS_GOOD_FOR_MS = 5000  # a cabinet starts before its Wi-Fi does, and a laptop changes networks

log = logging.getLogger(__name__)


class Hub:
    def __init__(self, config: ServerConfig, clock: Clock, host_key: str) -> None:
        self.config, self.clock, self.ws_path = config, clock, config.ws_path
        self.doors = Doors()
        self.directory = Directory(clock)
        self.pads: dict[PadSession, None] = {}  # an ordered set
        self.screens: dict[Room, Screens] = {}
        self.host_keys: dict[Room, str] = {}
        self.hints: deque[tuple[float, str]] = deque(maxlen=10)  # (clock time, text), the newest last
        self._hints_logged = Allowance(per_second=0.2, burst=10)
        self._base_url, self._base_url_found_at = "", float("-inf")
        self.main = self._build(dataclasses.replace(config.settings), code=None)
        self.host_keys[self.main] = host_key

    def address_of(self, request: web.Request) -> str:
        return origin_of(request, behind_proxy=bool(self.config.public_url))

    def room_for(self, request: web.Request) -> Room:
        """The room that the request's query names. Raises Refused."""
        typed = request.query.get("room", "").strip() or request.query.get("code", "").strip()
        return self.directory.find(typed, self.address_of(request)) if typed else self.main

    def open_room(self, address: str, settings: Settings, hosted: bool) -> Room:
        """A private room; `room.about["code"]` is its code. Raises Refused."""
        room = self.directory.open(address, lambda code: self._build(settings, code))
        if hosted:
            self.host_keys[room] = secrets.token_urlsafe(16)
        return room

    def join_url(self, code: str | None) -> str:
        if self.clock.now() - self._base_url_found_at > ADDRESS_IS_GOOD_FOR_MS:
            self._base_url = base_urls(self.config.host, self.config.port, self.config.public_url)[0]
            self._base_url_found_at = self.clock.now()
        return f"{self._base_url}/pad?room={code}" if code else f"{self._base_url}/pad"

    def hint(self, text: str) -> None:
        """Advice for a client that has no way to hear it. It goes to the workshop page, and once to the log."""
        text = printable(text)
        earlier = [hint for hint in self.hints if hint[1] == text]
        if earlier:
            self.hints.remove(earlier[0])
        elif self._hints_logged.take(self.clock.now()):
            log.warning("%s", text)
        self.hints.append((self.clock.now(), text))

    def _build(self, settings: Settings, code: str | None) -> Room:
        screens = Screens()
        about = {
            "joinUrl": self.join_url(code),
            "showSkins": self.config.show_skins,
            **({"code": code} if code else {}),
        }
        room = new_room(settings, self.clock, screens, Random(), about)
        screens.terrain, self.screens[room] = room.screens.terrain_messages, screens
        room.features.append(_Upkeep(room, self))
        return room


class _Upkeep(Feature):
    """Keeps the hub's side of a room in step with it."""

    def __init__(self, room: Room, hub: Hub) -> None:
        super().__init__(room)
        self.hub = hub

    def beat(self, now: float) -> None:
        url = self.hub.join_url(self.room.about.get("code"))
        if url != self.room.about["joinUrl"]:
            self.room.about["joinUrl"] = url
            self.room.screens.tell(self.room.screens.room_message())

    def closed(self) -> None:
        self.hub.host_keys.pop(self.room, None)
        for link in self.hub.screens.pop(self.room).links:
            link.end()
        for pad in [pad for pad in self.hub.pads if pad.room is self.room]:
            pad.hang_up()
