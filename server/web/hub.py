"""What every route and protocol shares: the rooms, the connections and the store."""

import dataclasses
import logging
import secrets
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from urllib.parse import urlencode

from aiohttp import web

from pentapad.names import printable
from pentapad.rate_limit import RateLimit

from ..config import ServerConfig
from ..games.faults import FaultLog
from ..games.game import Json, Refused
from ..rooms import carry_on, ration
from ..rooms.assemble import new_room
from ..rooms.bests import Bests
from ..rooms.clock import Clock
from ..rooms.directory import Directory
from ..rooms.event import EventRecord, Particulars, Store
from ..rooms.feature import Feature
from ..rooms.guests import hashed
from ..rooms.room import Room
from ..rooms.seats import Seat
from ..rooms.settings import Settings
from ..rooms.store import Stored
from ..rooms.store_file import StoredEvent
from .addresses import base_urls, origin_of
from .client import Client
from .invitation import Invitation
from .screens import Screens
from .transport.connection import Connections
from .transport.plain_socket import PlainSocket, Visit

ADDRESS_IS_GOOD_FOR_MS = 5000  # a cabinet starts before its Wi-Fi does, and a laptop changes networks
NOTHING_STORED = Stored()

log = logging.getLogger(__name__)


class Hub:
    def __init__(
        self,
        config: ServerConfig,
        clock: Clock,
        host_key: str,
        store: Store | None = None,
        stored: Stored = NOTHING_STORED,
    ) -> None:
        self.config, self.clock, self.games = config, clock, config.settings.games
        self.connections = Connections(clock)
        self.directory = Directory(clock)
        self.faults = FaultLog()
        self.invitation = Invitation(config.invite_only, config.port, host_key)
        self._ration = ration.Ration(clock)
        self.pads: dict[Client, None] = {}  # an ordered set of the controllers, seated or not
        self.screens: dict[Room, Screens] = {}
        self.hints: deque[tuple[float, str]] = deque(maxlen=10)  # (clock time, text), the newest last
        self._store, self._main_key_hash = store, hashed(host_key)
        self._hints_logged = RateLimit(per_second=0.2, burst=10)
        self._base_url, self._base_url_found_at = "", float("-inf")

        main = carry_on.main_event(stored, config.event, clock.epoch_seconds())
        main = main or StoredEvent(self._new_particulars(config.event), [], [])
        main.particulars.port, main.particulars.title = config.port, config.title or main.particulars.title
        self.main = self._resume(main)
        self.bests = Bests(self.main, store, stored.bests)
        self.main.features.append(self.bests)
        for event in stored.recent:
            if event.particulars.code:
                with suppress(Refused):  # they are turned off, or too many, so the oldest stay closed
                    self._reopen(event)

    def __iter__(self) -> Iterator[Room]:
        return iter(list(self.screens))

    def address_of(self, request: web.Request) -> str:
        return origin_of(request, behind_proxy=bool(self.config.public_url))

    def room_for(self, request: web.Request) -> Room:
        """The room that the request's query names. Raises Refused."""
        typed = request.query.get("room", "").strip() or request.query.get("code", "").strip()
        return self.directory.find(typed, self.address_of(request)) if typed else self.main

    def is_host_key(self, room: Room, key: str) -> bool:
        expected = self._main_key_hash if room is self.main else room.event.particulars.key_hash
        return expected is not None and secrets.compare_digest(hashed(key), expected)

    def open_hosted_room(self, address: str, game: str) -> tuple[Room, str]:
        """A private room with the server's options, and its host's key. Raises Refused."""
        key = secrets.token_urlsafe(16)
        about = dataclasses.replace(self._new_particulars(), first_game=game, key_hash=hashed(key), maker=address)
        room = self._reopen(StoredEvent(about, [], []))
        room.event.save()
        return room, key

    def open_hostless_room(self, address: str, game: str, options: Json) -> Room:
        """For a game's own protocol. It is not stored, since what that protocol keeps of it is not. Raises Refused."""
        start = self.config.settings
        settings = Settings(game, games=start.games, options=start.options, seed=start.seed, made_with=options)

        def build(code: str) -> Room:
            return self._build(settings, EventRecord(Particulars(code=code), self.clock.epoch_seconds))

        return self._open(address, build)

    async def serve_socket(self, request: web.Request, begin: Callable[[PlainSocket], Visit]) -> web.StreamResponse:
        if not request.transport:
            raise web.HTTPBadRequest  # the client has already gone
        socket = PlainSocket(self.clock, self.address_of(request), request.transport)
        return await socket.serve(request, self.connections, begin)

    def base_url(self) -> str:
        if self.clock.now() - self._base_url_found_at > ADDRESS_IS_GOOD_FOR_MS:
            self._base_url = base_urls(self.config.host, self.config.port, self.config.public_url)[0]
            self._base_url_found_at = self.clock.now()
        return self._base_url

    def join_url(self, code: str | None) -> str:
        query = {key: value for key, value in {"room": code, "invite": self.invitation.secret}.items() if value}
        return f"{self.base_url()}/pad?{urlencode(query)}" if query else f"{self.base_url()}/pad"

    def emblems(self, event: Particulars) -> Json:
        """The event's title and logo, where it has them."""
        title, logo = event.title or event.name, self.config.logo
        return ({"title": title} if title else {}) | ({"logo": f"logo?v={logo.edition}"} if logo else {})

    def about(self, event: Particulars) -> Json:
        """What does not depend on a room's settings, in its ROOM message."""
        about = {"joinUrl": self.join_url(event.code), "showSkins": self.config.show_skins, **self.emblems(event)}
        return about | ({"code": event.code} if event.code else {})

    def hint(self, text: str) -> None:
        """Advice for a client that has no way to hear it. It goes to the workshop page, and once to the log."""
        text = printable(text)
        earlier = [hint for hint in self.hints if hint[1] == text]
        if earlier:
            self.hints.remove(earlier[0])
        elif self._hints_logged.allow(self.clock.now()):
            log.warning("%s", text)
        self.hints.append((self.clock.now(), text))

    def _new_particulars(self, name: str = "") -> Particulars:
        return Particulars(port=self.config.port, command=self.config.command, name=name)

    def _open(self, address: str, build: Callable[[str], Room], code: str | None = None) -> Room:
        if not self.main.settings.private_rooms:
            raise Refused("no_private_rooms", "The host has turned private rooms off.")
        if address in self.main.event.particulars.kept_out:
            raise Refused("kept_out", "The host is keeping out players from this connection.")
        return self.directory.open(address, build, code)

    def _reopen(self, event: StoredEvent) -> Room:
        def build(code: str) -> Room:
            event.particulars.code = code
            return self._resume(event)

        return self._open(event.particulars.maker or "", build, event.particulars.code)

    def _resume(self, event: StoredEvent) -> Room:
        config, now = self.config, self.clock.epoch_seconds
        settings = carry_on.resume(event, config.settings, config.command, config.flags, now())
        return self._build(settings, EventRecord(event.particulars, now, self._store, event.guests, event.results))

    def _build(self, settings: Settings, event: EventRecord) -> Room:
        screens, rationed = Screens(), self._ration.new_clock() if event.particulars.code else None
        room = new_room(settings, rationed or self.clock, screens, self.about(event.particulars), event, self.faults)
        if rationed:
            room.is_starved, room.longest_catch_up_ms = rationed.is_starved, ration.LONGEST_CATCH_UP_MS
        screens.terrain, self.screens[room] = room.publisher.terrain_messages, screens
        screens.owner_of = lambda token: guest.id if (guest := room.guests.with_token(token)) else None
        room.features.append(_Upkeep(room, self))
        return room


class _Upkeep(Feature):
    """Keeps the hub's side of a room in step with it."""

    def __init__(self, room: Room, hub: Hub) -> None:
        self.room, self.hub = room, hub

    def beat(self, now: float) -> None:
        if (about := self.hub.about(self.room.event.particulars)) != self.room.about:
            self.room.about = about
            self.room.publisher.tell(self.room.publisher.room_message())

    def connected(self, seat: Seat) -> None:
        if seat.is_returning:  # an older token revokes the newer
            self.hub.screens[self.room].check_tokens()

    def closed(self) -> None:
        screens = self.hub.screens.pop(self.room)
        pads = [pad.connection for pad in self.hub.pads if pad.room is self.room]
        for connection in [*screens.links, *pads]:
            connection.end()
        for watcher in screens.watchers:
            watcher.close("The room has closed.")
