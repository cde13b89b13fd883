"""A WebSocket with no Socket.IO on it."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Protocol

from aiohttp import WSMsgType, web

from ...rooms.clock import Clock
from .connection import NORMAL_CLOSE, RARE_PINGS, Connection, Connections
from .frames import Frame
from .limits import MAX_MESSAGE_BYTES

GOODBYE_SECONDS = 2
MAX_REASON_BYTES = 123  # RFC 6455, 5.5


class Visit(Protocol):
    """What one protocol does with one connection."""

    def receive(self, data: str | bytes) -> object: ...

    def close(self) -> None:
        """The connection has ended."""


class PlainSocket(Connection):
    def __init__(self, clock: Clock, address: str, transport: asyncio.Transport) -> None:
        super().__init__(clock, address, RARE_PINGS)
        self._transport = transport
        self._websocket = web.WebSocketResponse(
            timeout=GOODBYE_SECONDS,
            autoping=False,
            compress=False,
            max_msg_size=MAX_MESSAGE_BYTES,
            protocols=["arduino"],  # the usual Arduino library asks for it
        )
        self._goodbye: asyncio.Future[bool] | None = None
        self._pinging: Awaitable[object] | None = None
        self.on_pong: Callable[[], None] = lambda: None

    def write(self, frames: list[Frame]) -> None:
        if self._is_open:
            self._transport.write(b"".join(frame.plain for frame in frames))
            if self.is_overflowing():  # a client's own requests can fill it between two sweeps
                self.cut_off()

    def unsent_bytes(self) -> int:
        return self._transport.get_write_buffer_size()

    def send_ping(self) -> None:
        self._pinging = asyncio.gather(self._websocket.ping(), return_exceptions=True)

    def end(self, reason: str = "", code: int = NORMAL_CLOSE) -> None:
        if not self._goodbye:
            message = reason.encode(errors="replace")[:MAX_REASON_BYTES].decode(errors="ignore").encode()
            self._goodbye = asyncio.ensure_future(self._websocket.close(code=code, message=message, drain=False))

    def cut_off(self) -> None:
        self._transport.abort()

    async def serve(
        self, request: web.Request, connections: Connections, begin: Callable[["PlainSocket"], Visit]
    ) -> web.WebSocketResponse:
        """The whole of a route's handler. Past the limit on connections it raises Refused, which answers 503."""
        connections.add(self)
        try:
            await self._websocket.prepare(request)
            await self._listen(begin(self))
            return self._websocket
        finally:
            connections.remove(self)

    async def _listen(self, visit: Visit) -> None:
        try:
            async for message in self._websocket:
                if not (self._is_open and self.accept_message()):
                    break
                if message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                    visit.receive(message.data)
                elif message.type is WSMsgType.PING:
                    await self._websocket.pong(message.data)
                elif message.type is WSMsgType.PONG:
                    self.accept_pong(answers_all=True)  # RFC 6455, 5.5.3
                    self.on_pong()
        finally:
            visit.close()
            if self._goodbye:
                await asyncio.wait([self._goodbye], timeout=GOODBYE_SECONDS)
            if self.unsent_bytes():
                self.cut_off()  # closing would wait for a peer that has stopped reading

    @property
    def _is_open(self) -> bool:
        return not (self._goodbye or self._websocket.closed or self._transport.is_closing())
