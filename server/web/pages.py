"""The pages, their files, and the QR code."""

import io
from collections.abc import Awaitable, Callable
from functools import lru_cache
from importlib.resources import files
from pathlib import Path

from aiohttp import web

from ..rooms.directory import MAX_ROOMS
from . import game_files
from .hub import Hub

PAGES = {"/": "tv", "/pad": "pad", "/host": "host", "/build": "build", "/results": "results"}
CONTENT_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def install(app: web.Application, hub: Hub) -> None:
    folder = Path(str(files("pentapad.renderer")))
    # A request is looked up in this list and never becomes a path, so it cannot lead outside the pages.
    served = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.suffix in CONTENT_TYPES}
    pictures = "'self' data: http: https:" if hub.config.show_skins else "'self' data:"
    headers = {
        "Cache-Control": "no-cache",  # so that an upgrade never mixes old and new modules
        "Content-Security-Policy": f"default-src 'self'; connect-src 'self' ws: wss:; img-src {pictures}",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }

    def respond(name: str) -> web.StreamResponse:
        if name not in served:
            raise web.HTTPNotFound
        # The files are small. Reading one here holds the game up less than a worker thread would.
        body, content_type = served[name].read_bytes(), CONTENT_TYPES[served[name].suffix]
        return web.Response(body=body, content_type=content_type, charset="utf-8", headers=headers)

    async def page(request: web.Request) -> web.StreamResponse:
        return respond(f"{PAGES[request.path]}/index.html")

    async def static(request: web.Request) -> web.StreamResponse:
        return respond(request.match_info["name"])

    async def as_typed(request: web.Request) -> web.StreamResponse:
        """/Pad and /pad/ lead to /pad. The answer is relative, since a proxy may have added a prefix."""
        target = ("../" if request.path.endswith("/") else "") + request.match_info["page"].lower()
        raise web.HTTPFound(request.rel_url.with_path(target).with_query(request.query).raw_path_qs.lstrip("/"))

    async def qr_code(request: web.Request) -> web.StreamResponse:
        url = hub.join_url(hub.room_for(request).about.get("code"))
        return web.Response(body=_qr_picture(url), content_type="image/svg+xml", headers=headers)

    async def logo(request: web.Request) -> web.StreamResponse:
        if not (picture := hub.config.logo):
            raise web.HTTPNotFound
        # Opened by itself, an SVG could otherwise run scripts as if it were one of our pages.
        own = {"Content-Security-Policy": "sandbox", "Cache-Control": "private, max-age=86400"}
        return web.Response(body=picture.content, content_type=picture.content_type, headers=headers | own)

    game_files.install(app, hub, headers)
    routes: dict[str, Callable[[web.Request], Awaitable[web.StreamResponse]]] = dict.fromkeys(PAGES, page)
    routes |= {"/static/{name:.+}": static, "/qr.svg": qr_code, "/logo": logo}
    routes["/{page:(?i:pad|host|build|results)}{slash:/?}"] = as_typed
    app.add_routes(web.get(path, handler) for path, handler in routes.items())


@lru_cache(MAX_ROOMS + 1)  # drawing one takes milliseconds, and anyone may ask again and again
def _qr_picture(url: str) -> bytes:
    import segno

    picture = io.BytesIO()
    segno.make_qr(url, error="m").save(picture, kind="svg", scale=8, light="#fff")
    return picture.getvalue()
