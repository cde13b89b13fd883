"""Last Standing's matchmaking, over HTTP. docs/last-standing.md describes it."""

from functools import partial

from aiohttp import web

from pentapad.buttons import describe

from ..games.game import Refused
from ..games.standing.game import DEFAULT_SIZE, SIZES
from ..rooms.lobbies import Lobbies
from .api import read_object
from .hub import Hub


def install(app: web.Application, hub: Hub) -> None:
    lobbies = Lobbies()

    async def match(request: web.Request) -> web.Response:
        size = (await read_object(request)).get("maxPlayers", DEFAULT_SIZE)
        if size not in SIZES:
            allowed = f"a whole number from {SIZES[0]} to {SIZES[-1]}, without quotes"
            raise Refused("bad_request", f"`maxPlayers` is {describe(size)}; it must be {allowed}.")
        open_room = partial(hub.open_room, hub.address_of(request), hosted=False)
        try:
            return web.json_response(lobbies.match(int(size), open_room))
        except Refused:
            return web.json_response({"error": "no capacity"}, status=503)

    async def listing(request: web.Request) -> web.Response:
        return web.json_response(lobbies.describe(), headers={"Cache-Control": "no-store"})

    app.router.add_post("/api/lobbies/match", match)
    app.router.add_get("/api/lobbies", listing)
