"""Clients of Maze Race's own protocol, on a server in this process."""

import json
from unittest.mock import Mock

import aiohttp
import pytest

from pentapad.server.config import ServerConfig
from pentapad.server.rooms import hosting
from pentapad.server.rooms.admission import read_registration
from pentapad.server.web.client import Client as PadClient
from tests.games.maze.races import redraw
from tests.rigs.site import Site


class Client:
    def __init__(self, site, websocket):
        self.run, self.websocket = site.run, websocket
        self.code = self.id = self.init = None

    def receive(self):
        return self.run(self.websocket.receive(timeout=60))

    def send(self, *texts):
        """Returns all that has arrived since the last call. A ping of our own marks the end of it."""
        for text in (*texts, '{"type": "ping", "t": "end"}'):
            self.run(self.websocket.send_bytes(text) if isinstance(text, bytes) else self.websocket.send_str(text))
        messages = []
        while True:
            frame = self.receive()
            assert frame.type is aiohttp.WSMsgType.TEXT, frame
            if frame.json() == {"type": "pong", "t": "end"}:
                return messages
            messages.append(frame.json())

    def ask(self, type, **fields):
        return self.send(json.dumps({"type": type, **fields}))

    def news(self):
        return self.send()

    def closing(self):
        """The code and the reason with which the server hangs up."""
        while (frame := self.receive()).type is aiohttp.WSMsgType.TEXT:
            pass
        return frame.data, frame.extra

    def enter(self, type, **fields):
        answer, self.init = self.ask(type, **fields)
        self.code, self.id = answer["code"], self.init["you"]["id"]
        return self


class MazeSite(Site):
    def __init__(self):
        super().__init__(ServerConfig(host="127.0.0.1"))
        self._clients = []  # a client that is let go of closes

    def connect(self, **options):
        self._clients.append(Client(self, self.run(self.http.ws_connect("/ws", **options))))
        return self._clients[-1]

    def create(self, picture=None, **fields):
        client = self.connect().enter("createSession", **fields)
        if picture:
            redraw(self.room(client).game.rules.race, picture)
        return client

    def join(self, code, **fields):
        return self.connect().enter("joinSession", code=code, **fields)

    def room(self, client):
        return self.hub.directory.rooms[client.code]

    def hosted_room(self, **settings):
        room, _ = self.hub.open_hosted_room("127.0.0.1", "maze")
        hosting.carry_out(room, settings)
        return room

    def pad(self, room, name, **fields):
        pad = PadClient(room, Mock(address="a phone"), send=lambda event, data: None)
        pad.token = pad.join(read_registration({"name": name, **fields}))["resumeToken"]
        return pad

    def close(self, client):
        seated = sum(len(room.seats) for room in self.hub.screens)
        self.run(client.websocket.close())
        self.until(lambda: sum(len(room.seats) for room in self.hub.screens) < seated)


@pytest.fixture
def site(caplog):
    with MazeSite() as site:
        yield site
    assert not [record for record in caplog.get_records("call") if record.exc_info]
