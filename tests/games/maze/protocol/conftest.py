"""The real application on a loopback port, in this process, with a clock that moves only when a test says so."""

import asyncio
import json
from unittest.mock import Mock

import aiohttp
import pytest
from aiohttp.test_utils import TestClient, TestServer

from pentapad.server.config import ServerConfig
from pentapad.server.rooms import hosting
from pentapad.server.rooms.admission import read_registration
from pentapad.server.web.app import make_app
from pentapad.server.web.client import Client as PadClient
from pentapad.server.web.hub import Hub
from tests.games.maze.races import redraw
from tests.rigs.clock import SuppliedClock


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


class Site:
    def __init__(self, run):
        self.run, self.clock = run, SuppliedClock()
        self.hub = Hub(ServerConfig(host="127.0.0.1"), self.clock, "key")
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

    def until(self, condition):
        async def wait():
            async with asyncio.timeout(60):
                while not condition():
                    await asyncio.sleep(0.002)

        self.run(wait())

    def do(self, action, *arguments):
        """Inside the event loop, where the server's code expects to be."""

        async def call():
            return action(*arguments)

        return self.run(call())

    def wait(self, ms):
        self.do(self.clock.run, ms)

    @property
    def time(self):
        return round(self.clock.epoch_seconds() * 1000)


@pytest.fixture
def site(caplog):
    async def finish(awaitable):
        return await awaitable

    with asyncio.Runner() as runner:
        site = Site(lambda awaitable: runner.run(finish(awaitable)))
        site.http = site.do(lambda: TestClient(TestServer(make_app(site.hub)), connector=aiohttp.TCPConnector(limit=0)))
        site.run(site.http.start_server())
        yield site
        site.run(site.http.close())
    assert not [record for record in caplog.get_records("call") if record.exc_info]
