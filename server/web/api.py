"""The JSON routes: health, the event's title, and making a room."""

import json

from aiohttp import web
from aiohttp.typedefs import Handler

from ..games.game import Json, Refused
from .hub import Hub

STATUSES = {
    **dict.fromkeys(("wrong_key", "not_invited", "no_private_rooms", "kept_out"), 403),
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

    async def about(request: web.Request) -> web.Response:
        event = hub.room_for(request).event.particulars
        answer = hub.emblems(event) | ({"code": event.code} if event.code else {})
        return web.json_response(answer, headers={"Cache-Control": "no-store"})

    app.router.add_get("/healthz", health)
    app.router.add_get("/api/about", about)
    app.router.add_post("/api/rooms", make_room)
