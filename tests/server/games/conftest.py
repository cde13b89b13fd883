"""A server in this process, started with a command line's words, and clients that read all that it has sent."""

import contextlib
import json

import aiohttp
import pytest

from pentapad.buttons import Buttons
from pentapad.server.rooms import hosting
from tests.rigs.own_games import config_for
from tests.rigs.site import Site


class Socket:
    def __init__(self, site, path, **options):
        self._run = site.run
        self._socket = site.run(site.http.ws_connect(path, autoping=False, **options))
        self.closing = None  # the code and the reason with which the server hung up

    def send(self, *messages):
        """Returns all that has arrived since the last call."""
        for message in messages:
            self._run(
                self._socket.send_bytes(message) if isinstance(message, bytes) else self._socket.send_str(message)
            )
        with contextlib.suppress(ConnectionError):
            self._run(self._mark())
        arrived = []
        while not self.closing:
            frame = self._run(self._socket.receive(timeout=60))
            if self._is_mark(frame):
                break
            if frame.type in (aiohttp.WSMsgType.TEXT, aiohttp.WSMsgType.BINARY):
                arrived.append(frame.data)
            elif frame.type is not aiohttp.WSMsgType.PING:
                self.closing = frame.data, frame.extra
        return arrived

    def close(self):
        self._run(self._socket.close())

    def _mark(self):
        return self._socket.ping()

    def _is_mark(self, frame):
        return frame.type is aiohttp.WSMsgType.PONG


class SocketIo(Socket):
    def __init__(self, site, namespace, auth=None, query=""):
        super().__init__(site, f"/socket.io/?EIO=4&transport=websocket&{query}")
        self.namespace, self._events = namespace, []
        _, self.answer, *rest = self.send(f"40{namespace},{json.dumps(auth or {})}")
        self._keep(rest)

    def emit(self, *event):
        """Returns the acknowledgement's arguments."""
        arrived = self.send(f"42{self.namespace},1{json.dumps(event)}")
        self._keep(arrived)
        return next((json.loads(text.partition(",1")[2]) for text in arrived if text.startswith("43")), None)

    def hold(self, *buttons):
        self.emit("INPUT", Buttons(**dict.fromkeys(buttons, True))._asdict())

    def events(self):
        self._keep(self.send())
        return self._events

    def all(self, name):
        return [event[1] for event in self.events() if event[0] == name]

    def _keep(self, texts):
        self._events += [json.loads(text.partition(",")[2]) for text in texts if text.startswith("42")]

    def _mark(self):
        return self._socket.send_str("2")

    def _is_mark(self, frame):
        return frame.data == "3"


class GameSite(Site):
    def __init__(self, config):
        super().__init__(config)
        self._sockets = []  # one that is let go of closes

    def socket(self, path, **options):
        self._sockets.append(Socket(self, path, **options))
        return self._sockets[-1]

    def socket_io(self, namespace, auth=None, query=""):
        self._sockets.append(SocketIo(self, namespace, auth, query))
        return self._sockets[-1]

    def screen(self, token=None):
        return self.socket_io("/renderer", token and {"resumeToken": token})

    def pad(self, name, **more):
        pad = self.socket_io("/controller")
        [welcome] = pad.emit("REGISTER_USER", {"name": name, **more})
        pad.id, pad.token = welcome["playerId"], welcome["resumeToken"]
        return pad

    def host(self, **order):
        self.do(hosting.carry_out, self.hub.main, order)

    def fetch(self, path, method="GET", **options):
        response = self.run(self.http.request(method, path, **options))
        response.content_bytes = self.run(response.read())
        return response


@pytest.fixture
def serve(caplog):
    """`serve("--game", folder)`. A traceback in the log fails the test."""
    with contextlib.ExitStack() as sites:
        yield lambda *arguments: sites.enter_context(GameSite(config_for(*arguments)))
    assert not [record.exc_info for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "mine"
