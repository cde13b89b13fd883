"""A relay to a server on this computer, whose connections can die without a word, as Wi-Fi's do."""

import asyncio
import contextlib
import socket

from pentapad.loop_thread import LoopThread


class FlakyLink:
    def __init__(self, server_port):
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.connections = 0
        self._dead = 0
        self._writers = []
        self._thread = LoopThread(self._serve)

    def go_dead(self):
        """The connections so far stay open at both ends, and carry nothing. New ones work."""
        self._dead = self.connections

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._thread.close()

    async def _serve(self):
        server = await asyncio.start_server(self._accept, sock=self._listener)
        try:
            await asyncio.Event().wait()
        finally:
            server.close()
            for writer in self._writers:
                writer.close()

    async def _accept(self, reader, writer):
        self.connections += 1
        number = self.connections
        with contextlib.suppress(asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._server_port)
            self._writers += [writer, far_writer]
            await asyncio.gather(self._copy(reader, far_writer, number), self._copy(far_reader, writer, number))

    async def _copy(self, reader, writer, number):
        with contextlib.suppress(OSError):
            while data := await reader.read(65536):
                if number > self._dead:
                    writer.write(data)
        if number > self._dead:
            writer.close()
