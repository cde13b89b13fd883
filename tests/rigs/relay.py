"""One device's link to the server, with the faults that Wi-Fi has."""

import asyncio
import contextlib
import socket

from pentapad.client.loop_thread import LoopThread

BUFFER_BYTES = 4096  # as small as a real link's, so that the server feels a stall at once


class Relay:
    def __init__(self, server_port):
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.connections = 0
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._writers = set()
        self._dead = set()
        self._thread = LoopThread(self._serve)

    def stall(self):
        """Nothing passes and nothing is lost, until `resume`."""
        self._thread.call(self._flowing.clear)

    def resume(self):
        self._thread.call(self._flowing.set)

    def cut(self):
        """Both ends hear that their connection is gone. New ones work."""
        self._thread.call(_abort, self._writers)

    def go_dead(self):
        """Neither end is told, as when a router forgets a connection. New ones work."""
        self._thread.call(lambda: self._dead.update(self._writers))

    def cut_the_dead(self):
        self._thread.call(_abort, self._dead)

    def close(self):
        self._thread.close()

    async def _serve(self):
        server = await asyncio.start_server(self._accept, sock=self._listener)
        try:
            await asyncio.Event().wait()
        finally:
            server.close()
            _abort(self._writers)

    async def _accept(self, near_reader, near_writer):
        self.connections += 1
        with (
            contextlib.suppress(OSError, asyncio.CancelledError),
            contextlib.closing(near_writer),
            socket.socket() as far,
        ):
            await self._flowing.wait()
            far.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, BUFFER_BYTES)
            far.connect(("127.0.0.1", self._server_port))
            far_reader, far_writer = await asyncio.open_connection(sock=far.dup(), limit=BUFFER_BYTES)
            far.close()
            pair = {near_writer, far_writer}
            self._writers |= pair
            with contextlib.closing(far_writer):
                await asyncio.gather(self._copy(near_reader, far_writer), self._copy(far_reader, near_writer))
            self._writers -= pair
            self._dead -= pair

    async def _copy(self, reader, writer):
        with contextlib.suppress(OSError):
            while data := await reader.read(BUFFER_BYTES):
                await self._flowing.wait()
                if writer not in self._dead and not writer.is_closing():
                    writer.write(data)
        await self._flowing.wait()
        if writer not in self._dead:
            writer.close()


def _abort(writers):
    for writer in writers:
        writer.transport.abort()
