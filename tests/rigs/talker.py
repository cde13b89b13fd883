"""A plain WebSocket client that keeps all it is told."""

import asyncio
import contextlib

import aiohttp

from pentapad.client.loop_thread import LoopThread

from .waiting import wait_for


class Talker:
    def __init__(self, url, **options):
        self.heard = []
        self.has_ended = False
        self._outbox = asyncio.Queue()
        self._thread = LoopThread(lambda: self._talk(url, options))

    def say(self, *messages):
        for message in messages:
            self._thread.call(self._outbox.put_nowait, message)

    def wait_for(self, text):
        """The first message that holds it."""
        return wait_for(lambda: [said for said in self.heard if text in said], explain=lambda: self.heard)[0]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._thread.close()

    async def _talk(self, url, options):
        with contextlib.suppress(aiohttp.ClientError):
            async with aiohttp.ClientSession() as session, session.ws_connect(url, **options) as socket:
                self.protocol = socket.protocol
                sender = asyncio.create_task(self._keep_sending(socket))
                async for message in socket:
                    self.heard.append(message.data)
                sender.cancel()
        self.has_ended = True

    async def _keep_sending(self, socket):
        with contextlib.suppress(ConnectionError):
            while True:
                message = await self._outbox.get()
                await (socket.send_bytes if isinstance(message, bytes) else socket.send_str)(message)
