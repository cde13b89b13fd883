"""Finds which game a request or a socket is for. It looks each time, since a game may have been edited since."""

import asyncio
from collections.abc import Mapping
from fnmatch import fnmatchcase
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from ...games.dialect import Answer, Dialect, Route
from ...games.faults import BadAnswer
from ...games.game import Refused
from ...games.guard import encoded
from ..api import read_object
from ..hub import Hub
from ..transport.connection import POLICY_VIOLATION
from ..transport.link import Environ
from ..transport.plain_socket import PlainSocket
from ..transport.socket_io import SocketServer
from .visitors import SocketVisitor, Visitor

SHARED_PATH = "/ws"  # WS_PATH moves whatever games have put here
STATUSES = range(200, 600)
JSON = "application/json; charset=utf-8"

Offer = tuple[str, Dialect]  # a game's name, and one of its dialects


def offers_at(hub: Hub, path: str, on_socket_io: bool = False) -> list[Offer]:
    def is_here(dialect: Dialect) -> bool:
        pattern = hub.config.ws_path if dialect.path == SHARED_PATH and not on_socket_io else dialect.path
        return dialect.on_socket_io == on_socket_io and fnmatchcase(path, pattern)

    offers = [(game, dialect) for game, kind in hub.games.items() for dialect in kind.dialects if is_here(dialect)]
    # A game from --game FOLDER is asked first, since its messages may look like those of one that is installed.
    return sorted(offers, key=lambda offer: not (offer[0] in hub.config.folders and offer[1].claims))


def install(app: web.Application, hub: Hub) -> None:
    """Games get only what none of the server's own routes has answered."""

    @web.middleware
    async def to_a_game(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not isinstance(request.match_info.http_exception, web.HTTPNotFound):
            return await handler(request)
        routes = [(game, route) for game, kind in hub.games.items() for route in kind.routes]
        routes = [(game, route) for game, route in routes if fnmatchcase(request.path, route.path)]
        for game, route in routes:
            if route.method == request.method:
                return await _answer(Visitor(hub, game, request, request.path), route, request)
        if request.method == "GET" and (offers := offers_at(hub, request.path)):
            return await _open_socket(hub, request, offers)
        if routes:
            raise web.HTTPMethodNotAllowed(request.method, {route.method for _, route in routes})
        return await handler(request)

    app.middlewares.append(to_a_game)


async def _answer(visitor: Visitor, route: Route, request: web.Request) -> web.Response:
    body = await read_object(request)

    def respond() -> web.Response:
        given = route.answer(visitor, body)
        if not (isinstance(given, tuple) and len(given) in (2, 3) and given[0] in STATUSES):
            raise BadAnswer(route.answer, 'A route must return a status and JSON, such as: return 200, {"ok": True}')
        status, answer, headers = Answer(*given)
        if not (isinstance(headers, Mapping) and all(map(_is_one_line, [*headers, *headers.values()]))):
            raise BadAnswer(route.answer, "A route's headers must be a dict of text, with no line breaks.")
        text, headers = encoded(answer, route.answer, "The route's answer"), {"Cache-Control": "no-store", **headers}
        return web.Response(body=text, status=status, headers={"Content-Type": JSON, **headers})

    return visitor.guarded(respond)


def _is_one_line(text: object) -> bool:
    return isinstance(text, str) and text.isprintable()


async def _open_socket(hub: Hub, request: web.Request, offers: list[Offer]) -> web.StreamResponse:
    """On a path that games share, it opens for those whose gates let it through."""
    statuses = [_turned_away(Visitor(hub, game, request, request.path), dialect) for game, dialect in offers]
    willing = [offer for offer, status in zip(offers, statuses, strict=True) if not status]
    if statuses[0] and not willing:
        return web.Response(status=statuses[0])
    return await hub.serve_socket(request, lambda socket: _PlainVisit(hub, request, socket, willing))


def _turned_away(visitor: Visitor, dialect: Dialect) -> int | None:
    def ask_gate() -> int | None:
        status = dialect.gate(visitor) if dialect.gate else None
        if status is not None and status not in STATUSES:
            raise BadAnswer(dialect.gate, "A gate must return None, or an HTTP status such as 403.")
        return status

    return visitor.guarded(ask_gate)


class _PlainVisit:
    """On a path that games share, the connection goes to the first that claims a message. Others are ignored."""

    def __init__(self, hub: Hub, request: web.Request, socket: PlainSocket, offers: list[Offer]) -> None:
        self._offers = [(SocketVisitor(hub, game, request, socket), dialect) for game, dialect in offers]
        self._chosen: SocketVisitor | None = None
        if not self._offers[0][1].claims:
            self._open(*self._offers[0])

    def receive(self, data: str | bytes) -> None:
        for visitor, dialect in self._offers:
            if not self._chosen and _is_claimed(data, visitor, dialect):
                self._open(visitor, dialect)
        if self._chosen:
            self._chosen.receive(data)

    def close(self) -> None:
        if self._chosen:
            self._chosen.ended()

    def _open(self, visitor: SocketVisitor, dialect: Dialect) -> None:
        self._chosen, self._offers = visitor, []
        try:
            visitor.open(dialect)
        except Refused as refusal:
            visitor.close(refusal.code, POLICY_VIOLATION)


def _is_claimed(first: str | bytes, visitor: Visitor, dialect: Dialect) -> bool:
    """A game that trips over another's message must not cost that one its connection."""
    try:
        return not dialect.claims or bool(visitor.guarded(partial(dialect.claims, first)))
    except Refused:
        return False


class Namespaces:
    """The games' own Socket.IO namespaces."""

    def __init__(self, server: SocketServer, hub: Hub) -> None:
        self._hub = hub
        self._visitors: dict[str, SocketVisitor] = {}
        server.is_a_games = lambda namespace: bool(offers_at(hub, namespace, on_socket_io=True))
        server.on("connect", self.connect, "*")
        server.on("disconnect", self.disconnect, "*")
        server.on("*", self.event, "*")

    def connect(self, namespace: str, sid: str, environ: Environ, auth: object) -> None:
        game, dialect = offers_at(self._hub, namespace, on_socket_io=True)[0]
        visitor = SocketVisitor(self._hub, game, environ["aiohttp.request"], environ["link"], namespace)
        # The library answers the connection when we return, and nothing may go ahead of that answer.
        visitor.hold()
        try:
            visitor.open(dialect)
        except Refused:
            visitor.ended()
            raise
        self._visitors[sid] = visitor
        asyncio.get_running_loop().call_soon(visitor.release)

    def disconnect(self, namespace: str, sid: str, reason: str) -> None:
        self._visitors.pop(sid).ended()

    def event(self, event: str, namespace: str, sid: str, data: object = None, *_: object) -> object:
        return self._visitors[sid].receive((event, data))
