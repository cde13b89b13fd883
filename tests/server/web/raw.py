"""Socket.IO spoken by hand on a bare socket, so that a test decides what is sent, read and answered."""

import contextlib
import json
import socket
import time
import urllib.error
import urllib.request

from wsproto import ConnectionType, WSConnection, events
from wsproto.extensions import PerMessageDeflate

IDLE = dict.fromkeys(("up", "down", "left", "right", "fire"), False)


def http(url, body=None, headers=None, method=None):
    """(status, body, headers), whatever the status."""
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    request = urllib.request.Request(url, data, headers or {}, method=method)
    try:
        reply = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30)
    except urllib.error.HTTPError as error:
        reply = error
    with reply:
        return reply.status, reply.read(), reply.headers


class Raw(contextlib.AbstractContextManager):
    """It reads, and answers pings, only when asked to."""

    def __init__(self, server, namespace="/controller", query="", headers=(), deflate=False, keeps_context=True):
        self.namespace, self.bytes_read, self._texts, self._part = namespace, 0, [], ""
        self.socket = socket.create_connection(("127.0.0.1", server.port), timeout=30)
        self._protocol = WSConnection(ConnectionType.CLIENT)
        target = f"/socket.io/?EIO=4&transport=websocket&{query}"
        extensions = [PerMessageDeflate(server_no_context_takeover=not keeps_context)] * deflate
        self.socket.sendall(self._protocol.send(events.Request("localhost", target, extensions, list(headers))))
        self.answer = None
        if self.receive():
            self.send(f"40{namespace},")
            self.answer = self.receive()

    def __exit__(self, *_):
        self.socket.close()

    def send(self, *messages):
        self.socket.sendall(b"".join(self._protocol.send(events.Message(message)) for message in messages))

    def emit(self, event, *data):
        self.send(f"42{self.namespace},{json.dumps([event, *data])}")

    def hold(self, *buttons):
        self.emit("INPUT", IDLE | dict.fromkeys(buttons, True))

    def register(self, name, **more):
        self.emit("REGISTER_USER", {"name": name, **more})
        return self.expect("REGISTERED")

    def receive(self):
        """The next message that is not a ping, or None once the server has closed."""
        while not self._texts:
            self._read_once()
        return self._texts.pop(0)

    def read(self):
        """The messages that one read of the socket completes."""
        self._read_once()
        texts, self._texts = self._texts, []
        return texts

    def next_event(self):
        while (text := self.receive()) is not None:
            if text.startswith("42"):
                return json.loads(text.partition(",")[2])
        raise ConnectionError("closed")

    def expect(self, name, matching=lambda data: True):
        deadline = time.monotonic() + 30
        while time.monotonic() < deadline:
            event, data = self.next_event()
            if event == name and matching(data):
                return data
        raise TimeoutError(name)

    def is_closed_soon(self):
        deadline = time.monotonic() + 30
        while time.monotonic() < deadline:
            if self.receive() is None:
                return True
        return False

    def _read_once(self):
        try:
            data = self.socket.recv(65536)
        except ConnectionError:
            data = b""
        self.bytes_read += len(data)
        self._protocol.receive_data(data or None)
        for event in self._protocol.events():
            if isinstance(event, events.CloseConnection | events.RejectConnection):
                self._texts.append(None)
            elif isinstance(event, events.TextMessage):
                self._collect(event)

    def _collect(self, event):
        self._part += event.data
        if event.message_finished:
            text, self._part = self._part, ""
            if text != "2":
                self._texts.append(text)
                return
            with contextlib.suppress(OSError):
                self.send("3")
