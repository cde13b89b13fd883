"""The only module of the server that reaches into python-socketio and python-engineio; pyproject.toml pins both.

They still shake hands, poll, keep namespaces and dispatch events. We take over three things: the WebSocket's reads and
writes, so that no task or queue stands between a press and a screen; pings, so that pads and screens can have
different ones; and the usual spelling of INPUT, which is looked up instead of parsed.
"""

import asyncio
import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import product
from typing import Any, Protocol

import socketio
from aiohttp import web
from engineio import async_socket, exceptions, packet

from pentapad.buttons import Buttons

from .doors import MAX_MESSAGE_BYTES, MAX_UNSENT_BYTES, TOO_FAST, message_allowance
from .frames import WORTH_COMPRESSING, Frame

PACKETS_PER_POLL = 16  # python-engineio's own client refuses more
MAX_QUEUED_PACKETS = 2000
UPGRADE_SECONDS = 10
SEND_BUFFER = 65_536  # the kernel would otherwise hide megabytes of old states from us

NO_ACK = object()  # a handler returns this to send no acknowledgement
PING = Frame(b"2")
_ALL_BUTTONS = [Buttons(*held) for held in product((False, True), repeat=5)]
_INPUTS = {Frame.event("/controller", "INPUT", buttons._asdict()).text.decode(): buttons for buttons in _ALL_BUTTONS}


class Listener(Protocol):
    """The controller on a link, if there is one."""

    round_trip_ms: float | None

    def press(self, buttons: Buttons) -> None: ...
    def complain(self, reason: str) -> None: ...
    def suspend(self) -> None: ...
    def heard(self) -> None: ...


class Link(async_socket.AsyncSocket):  # type: ignore[misc]
    """One client's connection, over either transport."""

    def __init__(self, server: Any, sid: str) -> None:
        super().__init__(server, sid)
        self.last_ping = None  # turns the library's pings off; heartbeat.py sends ours
        self.address = ""
        self.pad: Listener | None = None
        self.hint: Callable[[str], None] = lambda text: None
        self.now: Callable[[], float] = float
        self.can_inflate = False
        self.quiet_sweeps = 0
        self.unanswered_pings: deque[float] = deque(maxlen=8)
        self._allowance = message_allowance()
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
        elif not self._transport.is_closing():
            data = b""
            for frame in frames:
                data += self._deflate(frame) if compress and self.can_inflate else frame.plain
            self._transport.write(data)

    def is_behind(self) -> bool:
        if len(self.unanswered_pings) > 1:
            return True
        return bool(self._transport.get_write_buffer_size() if self._transport else self.queue.qsize() > 12)

    def is_overflowing(self) -> bool:
        unsent = self._transport.get_write_buffer_size() if self._transport else 0
        return bool(unsent > MAX_UNSENT_BYTES or self.queue.qsize() > MAX_QUEUED_PACKETS)

    def ping(self) -> None:
        self.unanswered_pings.append(self.now())
        self.write([PING])

    def complain(self, reason: str) -> None:
        (self.pad.complain if self.pad else self.hint)(reason)

    def end(self) -> None:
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
        if self._ending or self.closed:
            return
        self.quiet_sweeps = 0
        if not self._allowance.take(self.now()):
            self.complain(TOO_FAST)
            self.end()
        elif self.pad and isinstance(text, str) and (buttons := _INPUTS.get(text)):
            self.pad.press(buttons)
        elif text == "3":
            sent_at = self.unanswered_pings.popleft() if self.unanswered_pings else None
            if self.pad and sent_at is not None:
                self.pad.round_trip_ms = self.now() - sent_at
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

    async def handle_post_request(self, environ: dict[str, Any]) -> None:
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


async_socket.AsyncSocket = Link


class SocketServer(socketio.AsyncServer):  # type: ignore[misc]
    """`opened(link, request)` may raise ConnectionRefusedError. Handlers find the link in `environ["link"]`."""

    def __init__(self, opened: Callable[[Link, web.Request], None], closed: Callable[[Link], None], **options: Any):
        super().__init__(async_mode="aiohttp", async_handlers=False, monitor_clients=False, **options)
        self._opened, self._closed, self.not_handled = opened, closed, NO_ACK

    async def _handle_eio_connect(self, eio_sid: str, environ: dict[str, Any]) -> object:
        link = environ["link"] = self.eio.sockets[eio_sid]
        try:
            self._opened(link, environ["aiohttp.request"])
        except ConnectionRefusedError as refusal:
            return str(refusal)
        await super()._handle_eio_connect(eio_sid, environ)
        return None

    async def _handle_eio_disconnect(self, eio_sid: str, reason: str) -> None:
        link = self.environ[eio_sid]["link"]
        await super()._handle_eio_disconnect(eio_sid, reason)
        self._closed(link)

    async def _handle_connect(self, eio_sid: str, namespace: str | None, data: object) -> None:
        if (namespace or "/") in self.handlers:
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
