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
    async def look(request: web.Request) -> web.Response:
        return await answer(request, None)

    async def take_order(request: web.Request) -> web.Response:
        return await answer(request, await read_object(request))

    async def answer(request: web.Request, order: Json | None) -> web.Response:
        room = _hosted_room(hub, request)

        def respond() -> web.Response:
            _hosted_room(hub, request)  # it may have closed while this waited
            if order is not None:
                _carry_out(hub, room, order)
            report = overview(room, request.query.get("find", "")) | (_whole_server(hub) if room is hub.main else {})
            return web.json_response(report, headers={"Cache-Control": "no-store"})

        return respond() if room is hub.main else await _in_its_turn(room, respond)

    app.router.add_get("/api/host", look)
    app.router.add_post("/api/host", take_order)


def _hosted_room(hub: Hub, request: web.Request) -> Room:
    room = hub.room_for(request)
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    if scheme != "Bearer" or not hub.is_host_key(room, key):
        for_private_room = "That is not the key of this room's host. Use the link that came with the room."
        raise Refused("wrong_key", WRONG_KEY if room is hub.main else for_private_room)
    return room


def _carry_out(hub: Hub, room: Room, order: Json) -> None:
    action = next((key for key in order if key in SERVER_ACTIONS), None)
    if room is not hub.main and (action or "privateRooms" in order):
        raise Refused("bad_order", "Only the server's own host can do that.")
    if action:
        SERVER_ACTIONS[action](hub, order[action])
    else:
        hosting.carry_out(room, order)
    if not hub.main.settings.private_rooms:
        for private_room in list(hub.directory.rooms.values()):
            hub.directory.close(private_room)


async def _in_its_turn(room: Room, respond: Callable[[], web.Response]) -> web.Response:
    """The work is done on the private room's own clock, so that it is charged to the room's share of the processor."""
    response: asyncio.Future[web.Response] = asyncio.get_running_loop().create_future()

    def work() -> None:
        try:
            response.set_result(respond())
        except Exception as error:  # it is raised again in the request
            response.set_exception(error)

    room.clock.after(0, work)
    return await asyncio.shield(response)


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
