"""/static/NAME@EDITION/: a game's drawing and what it draws with, and nothing else from its folder. And its pages."""

import html
import json
import os
from pathlib import Path
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler

from .hub import Hub

LARGE_FILE_BYTES = 200_000  # reading a smaller one holds the game up less than a worker thread would
CONTENT_TYPES = {
    **dict.fromkeys((".js", ".mjs"), "text/javascript; charset=utf-8"),
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".jpg": "image/jpeg",
    ".mp3": "audio/mpeg",
    ".m4a": "audio/mp4",
    ".opus": "audio/ogg",
    **{f".{kind}": f"image/{kind}" for kind in ("png", "jpeg", "gif", "webp", "avif")},
    **{f".{kind}": f"audio/{kind}" for kind in ("ogg", "wav", "flac")},
    **{f".{kind}": f"font/{kind}" for kind in ("woff", "woff2", "ttf", "otf")},
}

# The pages keep to ES2017, which has no import(). So the TV runs this script, which imports the drawing for it.
OFFER = 'import * as drawing from {file};\nimport {{ offer }} from "../tv/drawings.js";\noffer({edition}, drawing);\n'

# A folder's own HTML is never served, so the game's script builds its page in this.
PAGE = """<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="static/shared/icon.svg">
<script type="module" src="{script}"></script>
"""


def install(app: web.Application, hub: Hub, headers: dict[str, str]) -> None:
    async def game_file(request: web.Request) -> web.StreamResponse:
        kind, name = hub.games.get(request.match_info["game"]), request.match_info["name"]
        path = served_file(kind.folder, name) if kind and kind.folder else None
        if not path:
            raise web.HTTPNotFound
        typed = headers | {"Content-Type": CONTENT_TYPES[path.suffix.lower()]}
        if "offer" in request.query:
            script = OFFER.format(file=json.dumps(f"./{name}"), edition=json.dumps(request.query["offer"]))
            return web.Response(body=script.encode(), headers=headers | {"Content-Type": CONTENT_TYPES[".js"]})
        if path.stat().st_size > LARGE_FILE_BYTES:
            return web.FileResponse(path, headers=typed)
        return web.Response(body=path.read_bytes(), headers=typed)

    @web.middleware
    async def game_page(request: web.Request, handler: Handler) -> web.StreamResponse:
        page = page_for(hub, request)
        return web.Response(text=page, content_type="text/html", headers=headers) if page else await handler(request)

    app.middlewares.append(game_page)
    app.router.add_get(r"/static/{game:[^/@]+}@{edition:\w+}/{name:.+}", game_file)


def page_for(hub: Hub, request: web.Request) -> str | None:
    if request.method == "GET" and isinstance(request.match_info.http_exception, web.HTTPNotFound):
        for kind in hub.games.values():
            if name := kind.pages.get(request.path):
                script = f"static/{quote(kind.name)}@{kind.edition}/{quote(name)}"
                return PAGE.format(title=html.escape(kind.title), script=script)
    return None


def served_file(folder: Path, name: str) -> Path | None:
    """Both the name that was asked for and whatever it links to must be fit to serve."""
    try:
        folder = folder.resolve()
        # Checked before it touches the disk: on Windows, even to look at \\host\share is to contact that host.
        asked = (folder / name).relative_to(folder)
        is_fit = _is_public(asked) and _is_public((real := (folder / asked).resolve()).relative_to(folder))
        return real if is_fit and real.is_file() and os.access(real, os.R_OK) else None
    except (OSError, ValueError, RuntimeError):
        return None


def _is_public(inside: Path) -> bool:
    return inside.suffix.lower() in CONTENT_TYPES and not any(part.startswith(".") for part in inside.parts)
