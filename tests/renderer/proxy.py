"""An HTTPS proxy on loopback that serves a server under /party/, and whose links can be made to go silent."""

import asyncio
import contextlib
import socket
import ssl
import subprocess

from pentapad.client.loop_thread import LoopThread
from tests.rigs.needs import need_program


class Proxy:
    def __init__(self, folder):
        key, certificate = folder / "key.pem", folder / "certificate.pem"
        request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1"]
        subprocess.run(
            [need_program("openssl"), *request, "-keyout", key, "-out", certificate], check=True, capture_output=True
        )
        self._tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self._tls.load_cert_chain(certificate, key)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._era = 0
        self.url = f"https://127.0.0.1:{self._listener.getsockname()[1]}/party"
        self.server_port = None
        self.strays = []  # requests that left out the prefix

    def go_silent(self):
        """The links made so far carry nothing more, yet stay open, as when a phone loses its Wi-Fi."""
        self._era += 1

    def __enter__(self):
        self._thread = LoopThread(self._serve)
        return self

    def __exit__(self, *exception):
        self._thread.close()

    async def _serve(self):
        with contextlib.closing(await asyncio.start_server(self._relay, sock=self._listener, ssl=self._tls)):
            await asyncio.Event().wait()

    async def _relay(self, reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError, EOFError, asyncio.CancelledError):
            method, path, rest = (await reader.readuntil(b"\r\n\r\n")).split(b" ", 2)
            if not path.startswith(b"/party/"):
                self.strays.append(path)
                return
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.server_port)
            with contextlib.closing(to_server):
                one_request_only = rest.replace(b"Connection: keep-alive", b"Connection: close")
                to_server.write(b" ".join([method, path.removeprefix(b"/party"), one_request_only]))
                await asyncio.gather(self._copy(reader, to_server), self._copy(from_server, writer))

    async def _copy(self, reader, writer):
        era = self._era
        while data := await reader.read(65536):
            if era == self._era:
                writer.write(data)
        if era == self._era:
            writer.close()
