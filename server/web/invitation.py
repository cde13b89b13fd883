"""--invite-only. Every route and socket is behind this one check, wherever the request comes from."""

import asyncio
import re
import secrets
from collections.abc import Callable

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from pentapad.keys import key_for, new_key, own_invite

from ..games.game import Refused
from ..rooms.guests import hashed

# These are the same on every server, and a page must load to say what is wrong.
_OPEN_TO_ALL = re.compile(r"/(?i:pad|host|build|results)?/?|/static/.*")
NOT_INVITED = "This game is by invitation. Scan the code on the TV, or ask the host for the link."
WRONG_KEY = "That is not the host's key. For the right link, run this on the server's computer: pentapad host"


class Invitation:
    """`secret` is the guests', and is empty when no invitation is needed."""

    def __init__(self, is_needed: bool, port: int, host_key: str) -> None:
        self.secret = key_for(port, "invite") if is_needed else ""
        self.own = own_invite(host_key) if is_needed else ""
        self._port, self._host_key = port, host_key
        self._guests: set[asyncio.Transport] = set()  # with a request open that the secret let in

    def change(self) -> None:
        if not self.secret:
            raise Refused("bad_order", "This server has no invitation. Start it with --invite-only.")
        self.secret = new_key(self._port, "invite")
        for transport in list(self._guests):
            transport.abort()

    def middleware(self, is_a_games_page: Callable[[web.Request], object]) -> Middleware:
        @web.middleware
        async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
            if not self.secret or _OPEN_TO_ALL.fullmatch(request.path) or self._is_from_the_host(request):
                return await handler(request)
            if _is_one_of(request.query.get("invite", ""), self.secret) and (transport := request.transport):
                self._guests.add(transport)  # a connection serves one request at a time
                try:
                    return await handler(request)
                finally:
                    self._guests.discard(transport)
            if is_a_games_page(request):
                return await handler(request)
            if request.path == "/healthz":  # the kiosk and the doctor only ask whether anyone is there
                return web.json_response({"status": "ok", "ok": True, "inviteOnly": True})
            if request.path == "/api/host" and not request.query.get("room"):
                raise Refused("wrong_key", WRONG_KEY)
            raise Refused("not_invited", NOT_INVITED)

        return check

    def _is_from_the_host(self, request: web.Request) -> bool:
        bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
        invite = request.query.get("invite", "")
        return _is_one_of(invite, self.own, self._host_key) or _is_one_of(bearer, self._host_key)


def _is_one_of(given: str, *keys: str) -> bool:
    return any(secrets.compare_digest(hashed(given), hashed(key)) for key in keys)
