"""One Socket.IO client's connection. With socket_io.py, it reaches into two libraries that pyproject.toml pins.

They still shake hands, poll, keep namespaces and dispatch events. We take over three things: the WebSocket's reads and
writes, so that no task or queue stands between a press and a screen; pings, so that pads and screens can have
different ones; and the usual spelling of INPUT, which is looked up instead of parsed.
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from itertools import product
from typing import Any

import socketio
from aiohttp import web
from engineio import async_socket, exceptions, packet

from pentapad.buttons import Buttons

from ...rooms.clock import Clock
from .connection import NORMAL_CLOSE, SCREEN_PINGS, Connection
from .frames import WORTH_COMPRESSING, Frame
from .limits import MAX_MESSAGE_BYTES

PACKETS_PER_POLL = 16  # python-engineio's own client refuses more
BEHIND_AT = 12  # packets waiting for the next poll
MAX_QUEUED_PACKETS = 2000
UPGRADE_SECONDS = 10
SEND_BUFFER = 65_536  # the kernel would otherwise hide megabytes of old states from us

PING = Frame(b"2")
_ALL_BUTTONS = [Buttons(*held) for held in product((False, True), repeat=5)]
_INPUTS = {Frame.event("/controller", "INPUT", buttons._asdict()).text.decode(): buttons for buttons in _ALL_BUTTONS}

Environ = dict[str, Any]


class Link(Connection, async_socket.AsyncSocket):  # type: ignore[misc]
    """One client's connection, by polling or on a WebSocket."""

    def __init__(self, server: Any, clock: Clock, address: str, hint: Callable[[str], None]) -> None:
        Connection.__init__(self, clock, address, SCREEN_PINGS)
        async_socket.AsyncSocket.__init__(self, server, server.generate_id())
        self.last_ping = None  # turns the library's pings off
        self.hint = hint
        self.can_inflate = False
        self._transport: asyncio.Transport | None = None  # once frames may be written straight to a WebSocket
        self._websocket: Any = None
        self._keeps_context = False  # whether it can inflate one message with the help of the one before
        self._last_deflated = b""
        self._goodbye: asyncio.Future[None] | None = None
        self._ending: asyncio.Future[None] | None = None

    def write(self, frames: list[Frame], compress: bool = False) -> None:
        if self._transport is None:
            for frame in frames:
                self.queue.put_nowait(packet.Packet(int(frame.text[:1]), frame.text[1:].decode()))
        elif frames and not self._transport.is_closing():
            data = b""
            for frame in frames:
                data += self._deflate(frame) if compress and self.can_inflate else frame.plain
            self._transport.write(data)

    def unsent_bytes(self) -> int:
        return self._transport.get_write_buffer_size() if self._transport else 0

    def is_behind(self) -> bool:
        """It is asked of every screen for every state, so it makes no further calls of ours."""
        if len(self.unanswered_pings) > 1:
            return True
        return bool(self._transport.get_write_buffer_size() if self._transport else self.queue.qsize() > BEHIND_AT)

    def is_overflowing(self) -> bool:
        return super().is_overflowing() or self.queue.qsize() > MAX_QUEUED_PACKETS

    def send_ping(self) -> None:
        self.write([PING])

    def complain(self, reason: str) -> None:
        (self.pad.complain if self.pad else self.hint)(reason)

    def end(self, reason: str = "", code: int = NORMAL_CLOSE) -> None:
        """Close without a goodbye, which would stop a stock client from reconnecting, and without waiting."""
        self._ending = self._ending or asyncio.ensure_future(self._end())

    def _deflate(self, frame: Frame) -> bytes:
        if len(frame.text) < WORTH_COMPRESSING:
            return frame.plain
        is_sequel = self._keeps_context and frame.follows is self._last_deflated
        self._last_deflated = frame.text
        return frame.deflated_as_sequel if is_sequel else frame.deflated

    async def _end(self) -> None:
        if not self._transport and not self.queue.empty():
            with suppress(TimeoutError):  # a polling client has a moment to fetch the reason
                await asyncio.wait_for(self.queue.join(), 0.3)
        await self.close()

    async def _take(self, text: object) -> None:
        if self._ending or self.closed or not self.accept_message():
            return
        if self.pad and isinstance(text, str) and (buttons := _INPUTS.get(text)):
            self.pad.press(buttons)
        elif text == "3":
            self.accept_pong()
        elif text == "2":  # the usual Arduino library sends pings of its own
            self.write([Frame(b"3")])
        elif text == "1":
            await self.close()
        elif isinstance(text, str) and _is_socketio_packet(text):
            await self.server._trigger_event("message", self.sid, text[1:], run_async=False)
        else:
            self.complain('A message was not Socket.IO 4 text with valid JSON, such as 42/controller,["INPUT",{...}].')
        if self.pad:
            self.pad.heard()

    # The library calls the rest.

    async def send(self, pkt: Any) -> None:
        self.write([Frame(pkt.encode().encode())])

    async def close(self, **_: object) -> None:
        """The library would wait for ever for a stalled client to read its goodbye."""
        await super().close(wait=False, abort=True)
        self.server.sockets.pop(self.sid, None)
        self.queue.put_nowait(None)  # ends a waiting poll
        if self._transport and not self._goodbye:
            self._goodbye = asyncio.ensure_future(self._websocket.close())
            asyncio.get_running_loop().call_later(1, self._transport.abort)

    async def poll(self) -> list[object]:
        packets: list[object] = await super().poll()
        for later in packets[PACKETS_PER_POLL:]:
            self.queue.put_nowait(later)
        return packets[:PACKETS_PER_POLL]

    async def handle_post_request(self, environ: Environ) -> None:
        """The library would drop a long burst whole, and read only the first part of a body that came in pieces."""
        try:
            body = await environ["aiohttp.request"].read()
        except (web.HTTPRequestEntityTooLarge, OSError):
            self.hint(f"A request was cut short or was over {MAX_MESSAGE_BYTES} bytes, so its connection was closed.")
            raise exceptions.ContentTooLongError from None
        for text in body.decode(errors="replace").split("\x1e"):
            await self._take(text)

    async def _websocket_handler(self, ws: Any) -> None:
        with suppress(OSError):  # how `ws` says that the client has gone
            if self.connected and not await self._upgrade(ws):
                return  # polling carries on
            try:
                self._write_directly(ws)
                while not self.closed:
                    await self._take(await ws.wait())
                    await asyncio.sleep(0)  # a client with a backlog takes turns with the others
            finally:
                await self.close()

    async def _upgrade(self, ws: Any) -> bool:
        """Engine.IO's change from polling to a WebSocket."""
        self.upgrading = True
        try:
            async with asyncio.timeout(UPGRADE_SECONDS):
                if await ws.wait() != "2probe":
                    return False
                await ws.send("3probe")
                self.write([Frame(b"6")])  # says nothing, but ends a waiting poll
                return await ws.wait() == "5" and not self.upgraded and not self.closed
        finally:
            self.upgrading = False

    def _write_directly(self, ws: Any) -> None:
        transport = ws.environ["aiohttp.request"].transport
        if transport is None or transport.is_closing():
            raise ConnectionResetError
        transport.set_write_buffer_limits(0)  # or uvloop holds each write until the end of the loop's turn
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
        self.connected = self.upgraded = True
        self._websocket, self._transport = ws, transport
        self.can_inflate, self._keeps_context = ws._sock.compress == 15, not ws._sock._writer.notakeover
        self.write([Frame(self.queue.get_nowait().encode().encode()) for _ in range(self.queue.qsize())])


def _is_socketio_packet(text: str) -> bool:
    if text[:2] not in ("40", "41", "42", "43"):
        return False
    try:
        data = socketio.packet.Packet(encoded_packet=text[1:]).data
    except (ValueError, RecursionError):
        return False
    is_named = isinstance(data, list) and bool(data) and isinstance(data[0], str)
    # As an event's name, each of these would run a handler that is not meant for it.
    return text[1] != "2" or (is_named and data[0] not in ("connect", "disconnect", "*"))
