"""Fuzz targets for the server. An input is a script that some guests follow while a TV and an honest pad look on.

The first byte picks the game. Each further line is one step:
    a... b... c...   that guest sends the rest of the line; in upper case, as a binary frame
    q...             the query for the connections that follow
    t...             time passes: more for a longer line
    p                with the host's API: one more pad joins, and presses
    r                with the host's API: a short round's worth of play passes
    x                the guest who spoke last hangs up, and will connect again to speak
$TOKEN, $CODE and $ID stand for the latest resume token, room code and player id that a guest was given, and $FIRST
for the first player id.
"""

import asyncio
import contextlib
import json
import re
from urllib.parse import quote

from pentapad.server.rooms.settings import Settings

from .memory_server import BINARY, HOST_KEY, SOCKET_IO, TEXT, memory_server
from .parser_targets import check_printable

GAMES = [("tanks", "classic"), ("tanks", "party"), ("maze", "party"), ("standing", "party"), ("flow", "party")]
MOST_STEPS = 24
LEARNED = {
    b"$TOKEN": rb'(?:"(?:resumeToken|token)": ?"|TOKEN )([\w-]+)',
    b"$CODE": rb'"code": ?"([A-Z]{2}\d{4})"',
    b"$ID": rb'"playerId": ?"([^"]+)"',
    b"$FIRST": rb'(?s)"playerId": ?"([^"]+)".*',
}
HOLD_UP = b'42/controller,["INPUT",{"up":true,"down":false,"left":false,"right":false,"fire":false}]'


def socket_io(script):
    """Guests a and b use a WebSocket, and c uses long polling."""
    asyncio.run(_party(script, _SocketIoGuests))


def maze_socket(script):
    asyncio.run(_party(script, lambda server: _Guests(server, "/ws?")))


def line_socket(script):
    asyncio.run(_party(script, lambda server: _Guests(server, "/line?")))


def host_api(script):
    """Guest a has the key and posts to /api/host; b makes rooms, and c asks for a match."""
    asyncio.run(_party(script, _HttpGuests, may_remove_players=True))


class _Guests:
    def __init__(self, server, path):
        self.server, self.path, self.query, self.connections = server, path, "", {}

    async def say(self, who, message, kind):
        if who not in self.connections or self.connections[who].is_closing():
            self.connections[who] = await self.server.websocket(self.path + self.query)
        await self.connections[who].send(message, kind)

    def hang_up(self, who):
        if who in self.connections:
            self.connections[who].close()


class _SocketIoGuests(_Guests):
    def __init__(self, server):
        super().__init__(server, SOCKET_IO + "websocket&")
        self.polling_path = None

    async def say(self, who, message, kind):
        if who != b"c":
            await super().say(who, message, kind)
            return
        self.polling_path = self.polling_path or await self.server.polling_path()
        await self.server.request("POST", self.polling_path, message)


class _HttpGuests(_Guests):
    def __init__(self, server):
        super().__init__(server, None)

    async def say(self, who, message, kind):
        path = {b"a": "/api/host", b"b": "/api/rooms", b"c": "/api/lobbies/match"}[who]
        await self.server.request("POST", f"{path}?{self.query}", message, f"Authorization: Bearer {HOST_KEY}\r\n")
        for path in ("/api/results", "/results.csv"):
            await self.server.request("GET", f"{path}?{self.query}")

    async def add_pad(self):
        register = b'42/controller,["REGISTER_USER",{"name":"Pad %d"}]' % len(self.connections)
        self.connections[len(self.connections)] = await self.server.socket_io(b"40/controller,", register, HOLD_UP)

    async def play_a_round(self):
        for _ in range(32):  # a room catches up a second at a time, and reads its clock at every other beat
            await self.server.wait(1000)
            for pad in self.connections.values():
                await pad.send(b"3")


async def _party(script, make_guests, may_remove_players=False):
    game, rules = GAMES[sum(script[:1]) % len(GAMES)]
    async with memory_server(Settings(game=game, rules=rules)) as server:
        tv = await server.socket_io(b"40/renderer,")
        honest = await server.socket_io(b"40/controller,", b'42/controller,["REGISTER_USER",{"name":"Honest"}]')
        guests = make_guests(server)
        await _follow(script[1:].split(b"\n")[:MOST_STEPS], server, guests, (tv, honest))
        await honest.send(HOLD_UP)
        for who in guests.connections:
            guests.hang_up(who)
        await server.wait(50)

        people = {seat.name: seat for room in server.hub for seat in room.seats.people() if seat.pad}
        if not may_remove_players:
            assert people["Honest"].buttons.up and not tv.is_closing(), "a guest disturbed somebody else"
            assert len(people) <= 1 + bool(getattr(guests, "polling_path", None)), "a guest's player stayed behind"
        _check_what_was_sent(server, tv)


async def _follow(steps, server, guests, onlookers):
    who = b"a"
    for step in steps:
        if step[:1] == b"t":
            await server.wait(min(2 ** (len(step) + 3), 200_000))
            for onlooker in onlookers:
                await onlooker.send(b"3")  # a pong
        elif step[:1] in (b"p", b"r") and isinstance(guests, _HttpGuests):
            await (guests.add_pad() if step[:1] == b"p" else guests.play_a_round())
        elif step[:1] == b"q":
            guests.query = quote(_filled_in(step[1:], server)[:2000], safe="=&%+")
        elif step[:1] == b"x":
            guests.hang_up(who)
            await server.wait(0)
        elif step[:1].lower() in (b"a", b"b", b"c"):
            who = step[:1].lower()
            await guests.say(who, _filled_in(step[1:], server), TEXT if step[:1].islower() else BINARY)


def _filled_in(message, server):
    for placeholder, pattern in LEARNED.items():
        if placeholder in message:
            heard = re.findall(pattern, b"".join(connection.received for connection in server.connections[2:]))
            message = message.replace(placeholder, heard[-1] if heard else b"")
    return message


def _check_what_was_sent(server, tv):
    for connection in server.connections:
        for text in connection.texts():
            with contextlib.suppress(RecursionError):  # /ws echoes whatever a ping carries
                if found := re.fullmatch(r"(4[2-4](/\w+,)?\d*)?(?P<json>[\[{].*)", text, re.DOTALL):
                    json.loads(found["json"], parse_constant=_refuse)
    heard = b"".join(connection.received for connection in server.connections)
    tokens = [token.decode() for token in re.findall(rb'(?:"(?:resumeToken|token)":"|TOKEN )([\w-]{22})', heard)]
    assert tokens
    log = " ".join(record.getMessage() for record in server.log.records if record.name.startswith("pentapad"))
    check_printable(log)
    for secret in (HOST_KEY, *tokens):
        assert secret.encode() not in tv.received and secret not in log, "a secret got out"


def _refuse(word):
    raise AssertionError(f"the server sent {word}, which a browser cannot parse")
