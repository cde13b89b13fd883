"""The real server, aiohttp and Socket.IO included, with memory for its sockets and a clock that is wound by hand."""

import asyncio
import contextlib
import gc
import json
import logging
import socket
import struct
from unittest.mock import NonCallableMock, patch

from aiohttp import web

from pentapad.server.config import ServerConfig
from pentapad.server.web import pages
from pentapad.server.web.app import make_app
from pentapad.server.web.hub import Hub
from tests.rigs.clock import SuppliedClock

HOST_KEY = "the-host-key"
SOCKET_IO = "/socket.io/?EIO=4&transport="
TEXT, BINARY = 1, 2
_UPGRADE = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: " + "A" * 22
_SOCKET = NonCallableMock(socket.socket, family=socket.AF_INET, setsockopt=lambda *_: None)


async def settle():
    """Let the server finish with what it has been given."""
    for _ in range(8):
        await asyncio.sleep(0)


class Connection(asyncio.Transport):
    """The server writes to this as to a socket."""

    def __init__(self, protocol):
        super().__init__({"peername": ("127.0.0.1", 1), "sockname": ("127.0.0.1", 3000), "socket": _SOCKET})
        self.received = b""
        self._protocol, self._is_closed = protocol, False
        protocol.connection_made(self)

    @property
    def status(self):
        return int(self.received[9:12] or 0)

    @property
    def body(self):
        return self.received.partition(b"\r\n\r\n")[2]

    def texts(self):
        """Every WebSocket text frame so far. Decoding them is itself a check."""
        texts, rest = [], self.body if self.status == 101 else b""
        while rest:
            size, start = rest[1], {126: 4, 127: 10}.get(rest[1], 2)
            end = start + (int.from_bytes(rest[2:start]) or size)
            if rest[0] == 0x80 | TEXT:
                texts.append(rest[start:end].decode())
            rest = rest[end:]
        return texts

    async def feed(self, data):
        if not self._is_closed:
            self._protocol.data_received(data)
        await settle()

    async def send(self, payload, kind=TEXT):
        payload = payload[:60_000]
        size = bytes([0x80 | len(payload)]) if len(payload) < 126 else struct.pack("!BH", 0xFE, len(payload))
        await self.feed(bytes([0x80 | kind]) + size + bytes(4) + payload)  # a mask of zeros changes nothing

    def write(self, data):
        self.received += data

    def close(self):
        if not self._is_closed:
            self._is_closed = True
            asyncio.get_running_loop().call_soon(self._protocol.connection_lost, None)

    abort = close

    def is_closing(self):
        return self._is_closed

    def get_write_buffer_size(self):
        return 0

    def set_write_buffer_limits(self, high=None, low=None):
        pass

    def pause_reading(self):
        pass

    resume_reading = pause_reading


class Log(logging.Handler):
    def __init__(self):
        super().__init__()
        self.records = []

    def emit(self, record):
        self.records.append(record)


class MemoryServer:
    def __init__(self, settings):
        self.log = Log()
        self.clock = SuppliedClock()
        self.hub = Hub(ServerConfig(host="127.0.0.1", settings=settings), self.clock, HOST_KEY)
        with patch.object(pages, "install"):  # listing the pages' files would take a quarter of each run
            self.runner = web.AppRunner(make_app(self.hub), access_log=None, shutdown_timeout=0.001)
        self.connections = []

    async def request(self, method, path, body=b"", headers=""):
        connection = Connection(self.runner.server())
        self.connections.append(connection)
        head = f"{method} {path} HTTP/1.1\r\nHost: here\r\nContent-Length: {len(body)}\r\n{headers}\r\n"
        await connection.feed(head.encode() + body)
        assert connection.status != 500, connection.received
        return connection

    async def websocket(self, path):
        connection = await self.request("GET", path, headers=f"{_UPGRADE}==\r\n")
        if connection.status != 101:
            connection.close()
        return connection

    async def socket_io(self, *packets):
        connection = await self.websocket(SOCKET_IO + "websocket")
        for packet in packets:
            await connection.send(packet)
        return connection

    async def polling_path(self):
        """Open a long-polling session, and return where to POST its packets."""
        handshake = await self.request("GET", SOCKET_IO + "polling")
        return f"{SOCKET_IO}polling&sid={json.loads(handshake.body[1:])['sid']}"

    async def wait(self, ms):
        """As if the server had been held up that long: each alarm that is due rings once."""
        self.clock.time += ms
        self.clock.run(0)
        await settle()


@contextlib.asynccontextmanager
async def memory_server(settings):
    server, ours = MemoryServer(settings), logging.getLogger("pentapad")
    logging.getLogger().addHandler(server.log)
    ours.setLevel(logging.INFO)
    await server.runner.setup()
    try:
        yield server
    finally:
        for connection in server.connections:
            connection.close()
        await settle()
        await server.runner.cleanup()
        gc.collect(0)  # a task's unread exception is logged only when the task is freed
        logging.getLogger().removeHandler(server.log)
        ours.setLevel(logging.NOTSET)
        # The server, aiohttp and asyncio each catch an exception and log it, so the log is where crashes show.
        for record in server.log.records:
            if record.exc_info and record.exc_info[1]:
                raise record.exc_info[1]
            assert not record.getMessage().startswith("A bug in"), record.getMessage()
