"""A Socket.IO server whose connections are Links. Other servers in the same process are left as they are."""

import logging
from collections.abc import Callable
from typing import Any

import engineio
import socketio
from aiohttp import web
from engineio import packet
from socketio.exceptions import ConnectionRefusedError as RefusedNamespace

from pentapad.errors import Refused

from ...rooms.clock import Clock
from .connection import SCREEN_PINGS, SWEEP_MS, Connections
from .limits import MAX_MESSAGE_BYTES
from .link import Environ, Link

NO_ACK = object()  # a handler returns this to send no acknowledgement


class _Engine(engineio.AsyncServer):  # type: ignore[misc]
    new_link: Callable[[web.Request], Link]

    async def _handle_connect(self, environ: Environ, transport: str) -> object:
        """Engine.IO's handshake. The library's own has no way to choose the socket's class."""
        try:
            link = environ["link"] = self.new_link(environ["aiohttp.request"])
        except Refused as refusal:
            return self._unauthorized(refusal.message)
        self.sockets[link.sid] = link
        terms = {"sid": link.sid, "upgrades": self._upgrades(link.sid, transport), "maxPayload": MAX_MESSAGE_BYTES}
        terms |= {"pingInterval": SCREEN_PINGS.every * SWEEP_MS, "pingTimeout": SCREEN_PINGS.drop_after * SWEEP_MS}
        await link.send(packet.Packet(packet.OPEN, terms))
        await self._trigger_event("connect", link.sid, environ, run_async=False)
        if transport == "websocket":
            return await link.handle_get_request(environ)
        link.connected = True
        return self._ok(await link.poll())


class SocketServer(socketio.AsyncServer):  # type: ignore[misc]
    """Handlers find the link in `environ["link"]`, and one for `connect` may raise Refused."""

    def __init__(
        self,
        clock: Clock,
        connections: Connections,
        address_of: Callable[[web.Request], str],
        hint: Callable[[str], None],
    ) -> None:
        super().__init__(
            async_mode="aiohttp",
            async_handlers=False,
            monitor_clients=False,
            namespaces="*",  # `_handle_connect` decides
            # Any page anywhere may be a controller: there is no login here for another site to borrow.
            cors_allowed_origins="*",
            cors_credentials=False,
            ping_interval=SCREEN_PINGS.every * SWEEP_MS / 1000,
            ping_timeout=SCREEN_PINGS.drop_after * SWEEP_MS / 1000,
            max_http_buffer_size=MAX_MESSAGE_BYTES,
            logger=logging.getLogger("socketio"),
            engineio_logger=logging.getLogger("engineio"),
        )
        self.not_handled, self._connections = NO_ACK, connections
        self.is_a_games: Callable[[str], bool] = lambda namespace: False  # those go to the handlers for "*"

        def new_link(request: web.Request) -> Link:
            link = Link(self.eio, clock, address_of(request), hint)
            connections.add(link)
            return link

        self.eio.new_link = new_link

    def _engineio_server_class(self) -> type[_Engine]:
        return _Engine

    def _get_event_handler(self, event: str, namespace: str, args: tuple[object, ...]) -> tuple[Any, Any]:
        """The library would hand a connection to "/", which has no handler for that, to the games' handlers."""
        if namespace in self.handlers and event in self.reserved_events:
            return self.handlers[namespace].get(event), args
        handler_and_args: tuple[Any, Any] = super()._get_event_handler(event, namespace, args)
        return handler_and_args

    async def _trigger_event(self, event: str, namespace: str, *args: object) -> object:
        try:
            return await super()._trigger_event(event, namespace, *args)
        except Refused as refusal:
            raise RefusedNamespace(refusal.message, {"code": refusal.code}) from None

    async def _handle_eio_disconnect(self, eio_sid: str, reason: str) -> None:
        link = self.environ[eio_sid]["link"]
        try:
            await super()._handle_eio_disconnect(eio_sid, reason)
        finally:
            self._connections.remove(link)

    async def _handle_connect(self, eio_sid: str, namespace: str | None, data: object) -> None:
        name = namespace or "/"
        if name.startswith("/") and (name in self.handlers or self.is_a_games(name)):
            await super()._handle_connect(eio_sid, namespace, data)
            return
        link = self.environ[eio_sid]["link"]
        link.hint(f"A client asked for the namespace {namespace!a:.40}. Use /controller to play, /renderer to watch.")
        refusal = self.packet_class(socketio.packet.CONNECT_ERROR, {"message": "Invalid namespace"}, namespace)
        await self._send_packet(eio_sid, refusal)

    async def _handle_event(self, eio_sid: str, namespace: str | None, id: int | None, data: list[object]) -> None:
        if self.manager.sid_from_eio_sid(eio_sid, namespace or "/"):
            await super()._handle_event(eio_sid, namespace, id, data)
        else:
            advice = "Send 40/controller, first, and start each event with 42/controller,"
            self.environ[eio_sid]["link"].complain(f"An event came on a namespace that was not joined. {advice}")
