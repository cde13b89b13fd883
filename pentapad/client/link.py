"""One Socket.IO connection to one namespace. It tries once; retrying is for its user."""

import asyncio
import contextlib
import functools
import logging
import socket
from collections.abc import AsyncIterator, Callable
from typing import Any
from urllib.parse import urlencode

import aiohttp
import engineio
import socketio

from ..address import Address
from ..buttons import Buttons
from ..errors import Problem
from ..names import printable

Json = dict[str, Any]

CONNECT_SECONDS = 5
WRONG_ROOM_RETRY_SECONDS = 20  # the server counts wrong codes by address, and a classroom may share one

# The library's own complaints would repeat at every retry. Ours are Problems.
_SILENT_LOG = logging.Logger(__name__, logging.CRITICAL)


class TurnedAway(Problem):
    """A game server is there, but will not let us in."""


class RoomRefused(TurnedAway):
    """Because of the room that we asked for."""


class Link:
    def __init__(self, session: aiohttp.ClientSession, namespace: str, on_event: Callable[[str, Json], None]) -> None:
        self.closed = asyncio.Event()
        self._namespace = namespace
        self._on_event = on_event
        self._refusal: Json = {}
        self._sending: set[asyncio.Task[None]] = set()
        self._client = socketio.AsyncClient(
            reconnection=False,
            handle_sigint=False,
            http_session=session,
            logger=_SILENT_LOG,
            engineio_logger=_SILENT_LOG,
        )
        self._client.on("*", self._receive, namespace)
        self._client.on("connect_error", self._note_refusal, namespace)
        self._client.on("disconnect", lambda reason: self.closed.set(), namespace)

    def send_buttons(self, buttons: Buttons) -> None:
        """Send INPUT without waiting. Order is kept, since tasks start in turn."""
        task = asyncio.create_task(self._write(_input_message(buttons)))
        self._sending.add(task)
        task.add_done_callback(self._sending.discard)

    async def ask(self, event: str, data: Json | None = None) -> Json:
        """Send, and wait for the acknowledgement for as long as it takes."""
        answers: asyncio.Queue[Json] = asyncio.Queue()
        try:
            await self._client.emit(event, data, self._namespace, lambda *answer: answers.put_nowait(_payload(answer)))
        except socketio.exceptions.BadNamespaceError:
            self.closed.set()
        return await answers.get()

    async def _write(self, message: str) -> None:
        # Straight to the WebSocket: `emit` goes through a queue and two more turns of the loop.
        try:
            await self._client.eio.ws.send_str(message)
        except ConnectionError:
            self.closed.set()

    async def _open(self, address: Address, query: dict[str, str]) -> None:
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                await self._client.connect(
                    f"{address.url}?{urlencode(query)}",
                    socketio_path=f"{address.path}/socket.io",
                    namespaces=[self._namespace],
                    transports=["websocket"],
                    wait_timeout=2 * CONNECT_SECONDS,
                )
        except Exception as error:  # whatever is at that address may answer anything
            raise _explain(error, self._refusal, address) from None
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError  # the library's wait_for can swallow it, on Python 3.11

    def _receive(self, event: str, *arguments: object) -> None:
        self._on_event(event, _payload(arguments))

    def _note_refusal(self, *arguments: object) -> None:
        self._refusal = _payload(arguments)


@contextlib.asynccontextmanager
async def connect(
    address: Address, namespace: str, on_event: Callable[[str, Json], None], kind: str | None = None
) -> AsyncIterator[Link]:
    """Connect for the length of the block, or raise Problem."""
    asked = {"room": address.room, "invite": address.invite, "kind": kind}
    query = {key: value for key, value in asked.items() if value}
    # Only the session is closed: the library's own disconnect would hang on a dead link.
    async with aiohttp.ClientSession(middlewares=[_refuse_redirects]) as session:
        link = Link(session, namespace, on_event)
        await link._open(address, query)
        yield link


@functools.cache
def _input_message(buttons: Buttons) -> str:
    event = socketio.packet.Packet(socketio.packet.EVENT, ["INPUT", buttons._asdict()], "/controller")
    return f"{engineio.packet.MESSAGE}{event.encode()}"


async def _refuse_redirects(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """A hotel's sign-in page, say, must not lead us to an address that the user never gave."""
    response = await send(request)
    if 300 <= response.status < 400:
        response.close()
        raise ValueError("redirected")
    return response


def _payload(arguments: tuple[object, ...]) -> Json:
    return arguments[0] if arguments and isinstance(arguments[0], dict) else {}


def _explain(error: BaseException, refusal: Json, address: Address) -> Problem:
    details = refusal.get("data")
    if isinstance(details, dict) and details.get("code") in ("unknown_room", "slow_down"):
        return RoomRefused(
            f"The server at {address.url} has no room {address.room}, or has had too many wrong codes.",
            "Check the code on the TV. A private room closes once it has stood empty for a while.",
        )
    if refusal:
        reason = printable(str(refusal.get("message")))[:200]
        return TurnedAway(
            f"The server at {address.url} refused the connection: {reason}", "Ask the host. Still trying."
        )
    return _explain_failure(error, address)


def _explain_failure(error: BaseException, address: Address) -> Problem:
    chain = [error]
    while earlier := chain[-1].__cause__ or chain[-1].__context__:
        chain.append(earlier)

    def caused_by(*kinds: type[BaseException]) -> bool:
        return any(isinstance(cause, kinds) for cause in chain)

    if any(isinstance(cause, aiohttp.WSServerHandshakeError) and cause.status == 403 for cause in chain):
        return TurnedAway(
            f"The game at {address.url} is by invitation{', and this one is wrong or old' if address.invite else ''}.",
            'Ask the host for the whole link, and give it as the server, between "quotes".',
        )
    if caused_by(socket.gaierror, aiohttp.ClientConnectorDNSError):
        return Problem(
            f"No computer called {address.host} can be found.",
            "Use the numeric address on the TV: guest Wi-Fi and VPNs often hide names.",
        )
    if caused_by(aiohttp.ClientSSLError):
        return Problem(
            f"A secure connection to {address.url} failed.",
            "pentapad itself speaks http://, not https://. Behind a proxy, check the proxy's certificate.",
        )
    if caused_by(ConnectionRefusedError, ConnectionResetError, aiohttp.ServerDisconnectedError):
        return Problem(
            f"Waiting for the server at {address.url}.",
            "Start it with `pentapad play`, or give the address and port that the TV shows.",
        )
    if caused_by(OSError):
        return Problem(
            f"Nothing answers at {address.url}.",
            "Check the address and that computer's firewall. Guest Wi-Fi often keeps devices apart: try a hotspot.",
        )
    return Problem(
        f"What answers at {address.url} is not a game server.",
        "Check the address and port against the TV. A proxy must pass WebSockets on.",
    )
