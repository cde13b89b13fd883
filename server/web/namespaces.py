"""The Socket.IO side of the protocol: /controller and /renderer."""

import asyncio
import logging
from collections import Counter
from functools import partial
from typing import Any

from aiohttp import web
from socketio.exceptions import ConnectionRefusedError as RefusedNamespace

from ..games.game import Json, Refused
from ..rooms.room import Room
from .doors import MAX_MESSAGE_BYTES
from .frames import Frame
from .heartbeat import DROP_AFTER, PING_OTHERS_EVERY, SWEEP_MS, Heartbeat
from .hub import Hub
from .pads import PadSession
from .screens import Screens, frames
from .wire import NO_ACK, Link, SocketServer

Environ = dict[str, Any]


def install(app: web.Application, hub: Hub) -> None:
    heartbeat = Heartbeat(hub.clock)

    def opened(link: Link, request: web.Request) -> None:
        link.address, link.hint, link.now = hub.address_of(request), hub.hint, hub.clock.now
        try:
            hub.doors.enter(link.address)
        except Refused as refusal:
            raise ConnectionRefusedError(refusal.message) from None
        heartbeat.add(link)

    def closed(link: Link) -> None:
        hub.doors.leave(link.address)
        del heartbeat.links[link]

    server = SocketServer(
        opened,
        closed,
        # Any page anywhere may be a controller: there is no login here for another site to borrow.
        cors_allowed_origins="*",
        cors_credentials=False,
        ping_interval=PING_OTHERS_EVERY * SWEEP_MS // 1000,
        ping_timeout=DROP_AFTER * SWEEP_MS // 1000,
        max_http_buffer_size=MAX_MESSAGE_BYTES,
        logger=logging.getLogger("socketio"),
        engineio_logger=logging.getLogger("engineio"),
    )
    server.attach(app)
    renderers = Renderers(hub)
    controllers = Controllers(hub, renderers)
    server.on("connect", renderers.connect, "/renderer")
    server.on("disconnect", renderers.disconnect, "/renderer")
    server.on("connect", controllers.connect, "/controller")
    server.on("disconnect", controllers.disconnect, "/controller")
    server.on("REGISTER_USER", controllers.register, "/controller")
    server.on("INPUT", controllers.input, "/controller")
    server.on("PING", lambda *_: None, "/controller")
    server.on("*", controllers.unknown, "/controller")
    for namespace in ("/", "/renderer"):
        server.on("*", partial(_misdirected, hub, namespace), namespace)


def _room_for(hub: Hub, environ: Environ) -> Room:
    try:
        return hub.room_for(environ["aiohttp.request"])
    except Refused as refusal:
        raise RefusedNamespace(refusal.message, {"code": refusal.code}) from None


def _misdirected(hub: Hub, namespace: str, event: str, *_: object) -> object:
    if event in ("REGISTER_USER", "INPUT"):
        hub.hint(f"A client sent {event} on the namespace {namespace}. Connect to /controller instead.")
    return NO_ACK


class Renderers:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self._watching: dict[str, tuple[Link, Screens]] = {}
        self._bridged_gamepads: Counter[str] = Counter()  # by address

    def connect(self, sid: str, environ: Environ, auth: object) -> None:
        room = _room_for(self.hub, environ)
        self._watching[sid] = environ["link"], self.hub.screens[room]
        # The library answers the connection when we return, and nothing may go ahead of that answer.
        asyncio.get_running_loop().call_soon(self._greet, sid, room)

    def disconnect(self, sid: str, reason: str) -> None:
        link, screens = self._watching.pop(sid)
        if link in screens.links:
            screens.remove(link)

    def count_gamepad(self, address: str, change: int) -> None:
        was_served = address in self._bridged_gamepads
        self._bridged_gamepads += Counter({address: change})
        if was_served != (address in self._bridged_gamepads):
            for link, screens in self._watching.values():
                if link.address == address and link in screens.links:
                    link.write(frames([("GAMEPADS_SERVED", {"served": not was_served})]))

    def _greet(self, sid: str, room: Room) -> None:
        if sid in self._watching:
            link, screens = self._watching[sid]
            room.wake()
            served = ("GAMEPADS_SERVED", {"served": link.address in self._bridged_gamepads})
            link.write(frames([*room.screens.greeting(), served]))
            screens.links.append(link)
            room.screens.publish_soon()


class Controllers:
    def __init__(self, hub: Hub, renderers: Renderers) -> None:
        self.hub, self.renderers = hub, renderers
        self._pads: dict[str, PadSession] = {}
        self._links: dict[str, tuple[Link, bool]] = {}  # and whether it is a gamepad bridge's

    def connect(self, sid: str, environ: Environ, auth: object) -> None:
        link: Link = environ["link"]

        def send(event: str, data: Json) -> None:
            link.write([Frame.event("/controller", event, data)])

        link.pad = self._pads[sid] = PadSession(self.hub, _room_for(self.hub, environ), send, link.end)
        is_gamepad = environ["aiohttp.request"].query.get("kind") == "gamepad"
        self._links[sid] = link, is_gamepad
        self.renderers.count_gamepad(link.address, is_gamepad)

    def disconnect(self, sid: str, reason: str) -> None:
        link, is_gamepad = self._links.pop(sid)
        link.pad = None
        self._pads.pop(sid).close()
        self.renderers.count_gamepad(link.address, -is_gamepad)

    def register(self, sid: str, message: object = None, *_: object) -> Json:
        return self._pads[sid].register(message)

    def input(self, sid: str, message: object = None, *_: object) -> None:
        self._pads[sid].input(message)

    def unknown(self, event: str, sid: str, *_: object) -> object:
        self._pads[sid].complain(f"There is no event {event!a:.40}. The two events are REGISTER_USER and INPUT.")
        return NO_ACK
