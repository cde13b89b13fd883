"""The workshop's routes: starters with this server's address filled in, the live view, and hints for the lost."""

import io
import json
import posixpath
import re
import zipfile
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from pentapad.address import DEFAULT_SERVER, parse_address
from pentapad.errors import Problem

from . import live_view
from .hub import Hub
from .protocols.dialects import offers_at

STARTERS = ("with_pentapad.py", "with_socketio.py", "with_socketio.mjs", "one_page.html", "wifi_board.py")
SERIAL_PAGE = "arduino.html"
WIRED_SCRIPTS = ("pico.py", "microbit_pad.py")
LIBRARY = "Pentapad.zip"

_IMPORT = re.compile(r'^import .* from "\./(.*)";\n', re.MULTILINE)


def install(app: web.Application, hub: Hub) -> None:
    async def download(request: web.Request) -> web.StreamResponse:
        name = request.match_info["name"]
        headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-cache"}
        if name == LIBRARY:
            return web.Response(body=_library_zip(), content_type="application/zip", headers=headers)
        if name in WIRED_SCRIPTS:
            return web.Response(text=_read("firmware", f"micropython/{name}"), headers=headers)
        if name not in (*STARTERS, SERIAL_PAGE):
            raise web.HTTPNotFound
        text = _serial_page() if name == SERIAL_PAGE else _read("examples", f"starters/{name}")
        text = _fill(text, "SERVER", DEFAULT_SERVER, _server_url(request, hub))
        text = _fill(text, "ROOM", "", hub.room_for(request).about.get("code", ""))
        text = _fill(text, "INVITE", "", hub.invitation.secret)  # the guests' own, even if the host is asking
        return web.Response(text=text, content_type="text/html" if name.endswith("html") else None, headers=headers)

    live_view.install(app, hub)
    app.router.add_get("/build/{name}", download)
    app.middlewares.append(_hints_for(hub))


def _read(package: str, path: str) -> str:
    return files(f"pentapad.{package}").joinpath(path).read_text(encoding="utf-8")


@cache
def _library_zip() -> bytes:
    """As the Arduino IDE wants it: one folder, which has library.properties in it."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        _add_folder(zipped, files("pentapad.firmware") / "Pentapad", "Pentapad")
    return archive.getvalue()


def _add_folder(zipped: zipfile.ZipFile, folder: Traversable, path: str) -> None:
    zipped.mkdir(path, mode=0o755)
    for entry in folder.iterdir():
        if entry.is_dir():
            _add_folder(zipped, entry, f"{path}/{entry.name}")
        else:
            zipped.writestr(f"{path}/{entry.name}", entry.read_bytes())


def _fill(text: str, constant: str, blank: str, value: str) -> str:
    literal = json.dumps(value).replace("<", "\\u003c")  # the same in Python and JavaScript, and safe in a <script>
    return text.replace(f'{constant} = "{blank}"', f"{constant} = {literal}", 1)


def _server_url(request: web.Request, hub: Hub) -> str:
    """The address that this visitor came by, unless it would be useless on another device."""
    for_guests = hub.base_url()
    try:
        visited = parse_address(f"http://{request.host}")
    except Problem:
        return for_guests
    return for_guests if hub.config.public_url or visited.is_this_computer else visited.url


def _serial_page() -> str:
    """One file, since a page opened from file:// may import nothing."""

    def style(link: re.Match[str]) -> str:
        return f"<style>\n{_read('renderer', posixpath.normpath(f'build/{link[1]}'))}</style>"

    page = re.sub(r'<link rel="stylesheet" href="(.*)">', style, _read("renderer", "build/serial.html"))
    return page.replace(' src="serial.js">', ">\n" + "\n".join(_with_imports("serial.js").values()))


def _with_imports(module: str) -> dict[str, str]:
    """The text of the module and of all that it imports, each once and after what it needs."""
    text = _read("renderer", f"build/{module}")
    needed = {name: body for imported in _IMPORT.findall(text) for name, body in _with_imports(imported).items()}
    return needed | {module: _IMPORT.sub("", text)}


def _hints_for(hub: Hub) -> Middleware:
    @web.middleware
    async def hint(request: web.Request, handler: Handler) -> web.StreamResponse:
        if advice := _advice(request, hub):
            hub.hint(advice)
        return await handler(request)

    return hint


def _advice(request: web.Request, hub: Hub) -> str | None:
    """For a client that is about to be turned away before it can be told anything."""
    version = request.query.get("EIO")
    is_websocket = request.headers.get("Upgrade", "").lower() == "websocket"
    if request.path == "/socket.io/":
        if version == "4" or not (version or is_websocket):
            return None
        return (
            f"A client asked for EIO={version or 'nothing'!s:.8}, and this server speaks only EIO=4. Use a Socket.IO 4 "
            "client. With the Arduino WebSockets library, set the path to /socket.io/?EIO=4, or use /line."
        )
    if version:
        return f"A Socket.IO client used the path {request.path:.40}. Use /socket.io/; /controller is the namespace."
    if is_websocket and request.path not in ("/line", "/build/live") and not offers_at(hub, request.path):
        return f"A plain WebSocket asked for {request.path:.40}. Use /line, or a Socket.IO client for /controller."
    return None
