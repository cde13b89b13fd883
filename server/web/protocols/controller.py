"""/controller on Socket.IO: REGISTER_USER and INPUT, and the few other things that a pad may say."""

from collections.abc import Callable
from functools import partial

from pentapad.buttons import DIRECTIONS, describe, parse_input
from pentapad.errors import BadInput

from ...games.game import Json, Refused
from ...rooms.admission import read_registration
from ...rooms.switches import set_mode
from ..client import Client
from ..hub import Hub
from ..transport.frames import Frame
from ..transport.link import Environ, Link
from ..transport.socket_io import NO_ACK, SocketServer
from .renderer import Renderers

NAMESPACE = "/controller"


class Controllers:
    def __init__(self, server: SocketServer, hub: Hub, renderers: Renderers) -> None:
        self._hub, self._renderers = hub, renderers
        self._clients: dict[str, Client] = {}
        self._gamepads: set[str] = set()  # those that are a gamepad bridge's
        server.on("connect", self.connect, NAMESPACE)
        server.on("disconnect", self.disconnect, NAMESPACE)
        server.on("REGISTER_USER", self.register, NAMESPACE)
        server.on("INPUT", self.input, NAMESPACE)
        for event, carry_out in {"COMMAND": _command, "VOTE": _vote, "SWITCHES": _set_switches}.items():
            server.on(event, partial(self.order, event, carry_out), NAMESPACE)
        server.on("PING", lambda *_: None, NAMESPACE)
        server.on("*", self.unknown, NAMESPACE)

    def connect(self, sid: str, environ: Environ, auth: object) -> None:
        link: Link = environ["link"]
        request = environ["aiohttp.request"]

        def send(event: str, data: Json) -> None:
            link.write([Frame.event(NAMESPACE, event, data)])

        link.pad = client = self._clients[sid] = Client(self._hub.room_for(request), link, send)
        self._hub.pads[client] = None
        if request.query.get("kind") == "gamepad":
            self._gamepads.add(sid)
            self._renderers.count_gamepad(link.address, +1)

    def disconnect(self, sid: str, reason: str) -> None:
        client = self._clients.pop(sid)
        client.connection.pad = None
        del self._hub.pads[client]
        client.close()
        if sid in self._gamepads:
            self._gamepads.remove(sid)
            self._renderers.count_gamepad(client.connection.address, -1)

    def register(self, sid: str, message: object = None, *_: object) -> Json:
        """Answers with an event, and returns the acknowledgement."""
        client = self._clients[sid]
        try:
            welcome = client.join(read_registration(message))
        except Refused as refusal:
            answer = {"code": refusal.code, "message": refusal.message, **refusal.details}
            client.complaint = refusal.message
            client.send("REGISTER_REJECTED", answer)
            return {"ok": False, **answer}
        client.send("REGISTERED", welcome)
        return {"ok": True, **welcome}

    def input(self, sid: str, message: object = None, *_: object) -> None:
        try:
            self._clients[sid].press(parse_input(message))
        except BadInput as fault:
            self._clients[sid].complain(str(fault))

    def order(
        self, event: str, carry_out: Callable[[Client, Json], None], sid: str, message: object = None, *_: object
    ) -> None:
        client = self._clients[sid]
        try:
            if not isinstance(message, dict):
                raise Refused("invalid_payload", f"{event} is {describe(message)}; it must be one object.")
            carry_out(client, message)
        except Refused as refusal:
            client.complain(refusal.message)

    def unknown(self, event: str, sid: str, *_: object) -> object:
        self._clients[sid].complain(f"There is no event {event!a:.40}. A controller sends REGISTER_USER and INPUT.")
        return NO_ACK


def _command(client: Client, message: Json) -> None:
    if not client.room.game.takes_commands:
        raise Refused("invalid_payload", "This game takes no COMMAND. Send the buttons with INPUT.")
    client.command(message)


def _vote(client: Client, message: Json) -> None:
    seat = client.seat_for("VOTE")
    if message.get("button") not in DIRECTIONS:
        raise Refused("invalid_payload", f"VOTE's `button` must be one of: {', '.join(DIRECTIONS)}.")
    for feature in client.room.features:
        feature.voted(seat, message["button"])


def _set_switches(client: Client, message: Json) -> None:
    set_mode(client.room, client.seat_for("SWITCHES").guest, message)
