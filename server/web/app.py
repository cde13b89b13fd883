"""The web application: each part adds its own routes."""

from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from . import api, game_files, host, pages, results, workshop
from .hub import Hub
from .protocols import dialects, line
from .protocols.controller import Controllers
from .protocols.renderer import Renderers
from .transport.limits import MAX_MESSAGE_BYTES
from .transport.socket_io import NO_ACK, SocketServer


def make_app(hub: Hub) -> web.Application:
    middlewares = [api.refusals_as_json, hub.invitation.middleware(partial(game_files.page_for, hub)), _cors]
    app = web.Application(middlewares=middlewares, client_max_size=MAX_MESSAGE_BYTES)
    server = SocketServer(hub.clock, hub.connections, hub.address_of, hub.hint)
    server.attach(app)
    Controllers(server, hub, Renderers(server, hub))
    dialects.Namespaces(server, hub)
    for namespace in ("/", "/renderer"):
        server.on("*", partial(_misdirected, hub, namespace), namespace)
    for part in (api, host, results, workshop, line, pages, dialects):
        part.install(app, hub)
    return app


def _misdirected(hub: Hub, namespace: str, event: str, *_: object) -> object:
    if event in ("REGISTER_USER", "INPUT"):
        hub.hint(f"A client sent {event} on the namespace {namespace}. Connect to /controller instead.")
    return NO_ACK


@web.middleware
async def _cors(request: web.Request, handler: Handler) -> web.StreamResponse:
    """python-engineio echoes the origin and answers a preflight with 200; the protocol says `*` and 204."""
    response = await handler(request)
    if request.path == "/socket.io/" and not response.prepared:
        if request.method == "OPTIONS":
            allowed = {name: value for name, value in response.headers.items() if name.startswith("Access-Control")}
            response = web.Response(status=204, headers=allowed)
        response.headers["Access-Control-Allow-Origin"] = "*"
    return response
