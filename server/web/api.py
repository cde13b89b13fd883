"""The JSON routes: health, making a room, and the host's controls."""

import json

from aiohttp import web
from aiohttp.typedefs import Handler

from ..games.game import Json, Refused
from ..rooms import hosting
from ..rooms.room import Room
from .hub import Hub

STATUSES = {
    "wrong_key": 403,
    "unknown_room": 404,
    "slow_down": 429,
    "game_fault": 500,
    "too_many_rooms": 503,
    "too_many_connections": 503,
}


@web.middleware
async def refusals_as_json(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Refused as refusal:
        answer = {"error": refusal.message, "code": refusal.code}
        return web.json_response(answer, status=STATUSES.get(refusal.code, 400))


async def read_object(request: web.Request) -> Json:
    try:
        body = json.loads(await request.read() or "{}")
    except (ValueError, RecursionError, OSError):
        body = None
    if not isinstance(body, dict):
        raise Refused("bad_request", "The request's body must be a JSON object.")
    return body


def install(app: web.Application, hub: Hub) -> None:
    def hosted_room(request: web.Request) -> Room:
        room = hub.room_for(request)
        scheme, _, key = request.headers.get("Authorization", "").partition(" ")
        if scheme != "Bearer" or not hub.is_host_key(room, key):
            raise Refused("wrong_key", "This needs the host's key. On the server's computer, run: pentapad host")
        return room

    async def health(request: web.Request) -> web.Response:
        room = hub.room_for(request)
        counts = {"players": len(room.seats), "renderers": len(hub.screens[room]), "rooms": len(hub.screens)}
        return web.json_response({"status": "ok", "ok": True, "tick": int(hub.clock.now()), **counts})

    async def make_room(request: web.Request) -> web.Response:
        game = (await read_object(request)).get("game", hub.config.settings.game)
        if game not in list(hub.games):
            raise Refused("bad_request", f"`game` must be one of: {', '.join(hub.games)}.")
        room, key = hub.open_hosted_room(hub.address_of(request), game)
        return web.json_response({"code": room.about["code"], "hostKey": key, "joinUrl": room.about["joinUrl"]})

    async def overview(request: web.Request) -> web.Response:
        return web.json_response(hosting.overview(hosted_room(request)), headers={"Cache-Control": "no-store"})

    async def carry_out(request: web.Request) -> web.Response:
        order = await read_object(request)
        room = hosted_room(request)
        hosting.carry_out(room, order)
        return web.json_response(hosting.overview(room))

    app.router.add_get("/healthz", health)
    app.router.add_post("/api/rooms", make_room)
    app.router.add_get("/api/host", overview)
    app.router.add_post("/api/host", carry_out)
