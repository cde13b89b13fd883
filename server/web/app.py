"""The web application: each part adds its own routes."""

from aiohttp import web
from aiohttp.typedefs import Handler

from . import api, line_socket, matchmaking, maze_socket, namespaces, pages, workshop
from .doors import MAX_MESSAGE_BYTES
from .hub import Hub


def make_app(hub: Hub) -> web.Application:
    app = web.Application(middlewares=[api.refusals_as_json, _cors], client_max_size=MAX_MESSAGE_BYTES)
    for part in (namespaces, api, workshop, line_socket, maze_socket, matchmaking, pages):
        part.install(app, hub)
    return app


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
