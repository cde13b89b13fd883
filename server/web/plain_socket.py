"""A WebSocket with no Socket.IO on it, held to the same limits as every other connection."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Protocol

from aiohttp import WSCloseCode, WSMsgType, web

from .doors import MAX_MESSAGE_BYTES, MAX_UNSENT_BYTES, TOO_FAST, message_allowance
from .frames import Frame
from .hub import Hub

PING_MS = 30_000
GOODBYE_SECONDS = 2


class Visit(Protocol):
    """What one protocol does with one connection."""

    def receive(self, text: str) -> None: ...

    def close(self) -> None:
        """The connection has ended."""


class PlainSocket:
    """Sending never waits: a peer that does not read is cut off instead."""

    def __init__(self, hub: Hub, websocket: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self._clock, self._websocket, self._transport = hub.clock, websocket, transport
        self.on_pong: Callable[[], None] = lambda: None
        self._unsent: list[bytes] = []
        self._goodbye: asyncio.Future[bool] | None = None
        self._answered = True
        self._pinging: Awaitable[object] | None = None
        self._timer = self._clock.after(PING_MS, self._ping)

    def send(self, frame: Frame) -> None:
        self.queue(frame)
        self.flush()

    def queue(self, frame: Frame) -> None:
        """It goes with the next `send` or `flush`."""
        self._unsent.append(frame.plain)

    def flush(self) -> None:
        unsent, self._unsent = self._unsent, []
        if unsent and self._is_open:
            self._transport.write(b"".join(unsent))
            if self._transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
                self._transport.abort()

    def ping(self) -> None:
        self._pinging = asyncio.gather(self._websocket.ping(), return_exceptions=True)

    def is_behind(self) -> bool:
        return bool(self._transport.get_write_buffer_size())

    def hang_up(self, reason: str, code: int = WSCloseCode.OK) -> None:
        self.flush()
        closing = self._websocket.close
        self._goodbye = self._goodbye or asyncio.ensure_future(closing(code=code, message=reason.encode(), drain=False))

    async def listen(self, visit: Visit) -> None:
        allowance = message_allowance()
        try:
            async for message in self._websocket:
                if not allowance.take(self._clock.now()):
                    self.hang_up(TOO_FAST, WSCloseCode.POLICY_VIOLATION)
                if not self._is_open:
                    break
                if message.type is WSMsgType.TEXT:
                    visit.receive(message.data)
                elif message.type is WSMsgType.BINARY:
                    visit.receive(message.data.decode(errors="replace"))
                elif message.type is WSMsgType.PING:
                    await self._websocket.pong(message.data)
                elif message.type is WSMsgType.PONG:
                    self._answered = True
                    self.on_pong()
        finally:
            self._timer.cancel()
            visit.close()
            if self._goodbye:
                await asyncio.wait([self._goodbye], timeout=GOODBYE_SECONDS)
            if self._transport.get_write_buffer_size():
                self._transport.abort()  # closing would wait for a peer that has stopped reading

    @property
    def _is_open(self) -> bool:
        return not (self._goodbye or self._websocket.closed or self._transport.is_closing())

    def _ping(self) -> None:
        if not self._answered:
            self._transport.abort()
            return
        self._answered = False
        self.ping()
        self._timer = self._clock.after(PING_MS, self._ping)


async def serve(request: web.Request, hub: Hub, begin: Callable[[PlainSocket], Visit]) -> web.WebSocketResponse:
    """The whole of a route's handler. Past the limit on connections it raises Refused, which answers 503."""
    address = hub.address_of(request)
    hub.doors.enter(address)
    try:
        websocket = web.WebSocketResponse(
            timeout=GOODBYE_SECONDS,
            autoping=False,
            compress=False,
            max_msg_size=MAX_MESSAGE_BYTES,
            protocols=["arduino"],  # the usual Arduino library asks for it
        )
        await websocket.prepare(request)
        if request.transport:
            socket = PlainSocket(hub, websocket, request.transport)
            await socket.listen(begin(socket))
        return websocket
    finally:
        hub.doors.leave(address)
