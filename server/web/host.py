"""/api/host. A room's own orders are in rooms/hosting.py; the main room's host also has the whole server's."""

import asyncio
from collections.abc import Callable

from aiohttp import web

from ..games.game import Json, Refused
from ..rooms import hosting
from ..rooms.overview import overview
from ..rooms.room import Room
from .api import read_object
from .hub import Hub
from .invitation import WRONG_KEY


def install(app: web.Application, hub: Hub) -> None:
    async def hosted_room(request: web.Request) -> Room:
        room = hub.room_for(request)
        scheme, _, key = request.headers.get("Authorization", "").partition(" ")
        if scheme != "Bearer" or not hub.is_host_key(room, key):
            for_private_room = "That is not the key of this room's host. Use the link that came with the room."
            raise Refused("wrong_key", WRONG_KEY if room is hub.main else for_private_room)
        if room is not hub.main:
            await _its_turn(room)
        return hub.room_for(request)  # unless it has closed meanwhile

    def answer(request: web.Request, room: Room) -> web.Response:
        report = overview(room, request.query.get("find", "")) | (_whole_server(hub) if room is hub.main else {})
        return web.json_response(report, headers={"Cache-Control": "no-store"})

    async def look(request: web.Request) -> web.Response:
        return answer(request, await hosted_room(request))

    async def carry_out(request: web.Request) -> web.Response:
        order = await read_object(request)
        room = await hosted_room(request)
        action = next((key for key in order if key in SERVER_ACTIONS), None)
        if room is not hub.main and (action or "privateRooms" in order):
            raise Refused("bad_order", "Only the server's own host can do that.")
        if action:
            SERVER_ACTIONS[action](hub, order[action])
        else:
            hosting.carry_out(room, order)
        for closed in [] if hub.main.settings.private_rooms else list(hub.directory.rooms.values()):
            hub.directory.close(closed)
        return answer(request, room)

    app.router.add_get("/api/host", look)
    app.router.add_post("/api/host", carry_out)


async def _its_turn(room: Room) -> None:
    """A private room's orders wait for its share of the processor too."""
    turn = asyncio.Event()
    room.clock.after(0, turn.set)
    await turn.wait()


def _whole_server(hub: Hub) -> Json:
    rooms = [
        {"code": code, "game": room.settings.game, "screens": len(hub.screens[room])}
        | {"people": len(room.seats.people()), "bots": len(room.seats) - len(room.seats.people())}
        for code, room in hub.directory.rooms.items()
    ]
    invitation = {"joinUrl": hub.join_url(None), "screenInvite": hub.invitation.own} if hub.invitation.secret else {}
    return {"rooms": rooms, "records": sum(len(hub.bests.standing(game)) for game in hub.games), **invitation}


def _close_room(hub: Hub, code: object) -> None:
    if not isinstance(code, str) or code not in hub.directory.rooms:
        raise Refused("bad_order", "That room has already closed.")
    hub.directory.close(hub.directory.rooms[code])


def _if_true(action: Callable[[Hub], None]) -> Callable[[Hub, object], None]:
    return lambda hub, value: action(hub) if value is True else None


SERVER_ACTIONS: dict[str, Callable[[Hub, object], None]] = {
    "closeRoom": _close_room,
    "forgetRecords": _if_true(lambda hub: hub.bests.forget()),
    "newInvite": _if_true(lambda hub: hub.invitation.change()),
}
