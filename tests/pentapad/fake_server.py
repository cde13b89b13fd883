"""A Socket.IO server that only registers players. As under party rules, an absent guest's name stays taken."""

import asyncio
import functools
import socket

import socketio
from aiohttp import web

from pentapad.client.loop_thread import LoopThread

NAMESPACE = "/controller"


class FakeServer:
    def __init__(self):
        self.asked = []  # every REGISTER_USER
        self.seated = []  # those that were accepted
        self.names = {}  # by token
        self.repeats_tokens = True
        self._sockets = {}  # by token
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._io = socketio.AsyncServer()
        self._io.on("REGISTER_USER", self._register, NAMESPACE)
        self._orders = asyncio.Queue()
        self._thread = LoopThread(self._serve)

    def tell(self, token, event, **data):
        emit = functools.partial(self._io.emit, event, data, self._sockets[token], namespace=NAMESPACE)
        self._thread.call(self._orders.put_nowait, emit)

    def drop(self, token):
        """Cut the connection with no goodbye, once all that it was told has been written."""

        async def cut():
            environ = self._io.get_environ(self._sockets[token], NAMESPACE)
            await self._io.eio.sockets[self._io.manager.eio_sid_from_sid(self._sockets[token], NAMESPACE)].queue.join()
            environ["aiohttp.request"].transport.close()

        self._thread.call(self._orders.put_nowait, cut)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._thread.close()

    def _register(self, sid, user):
        self.asked.append(user)
        returning = user.get("resumeToken") in self.names
        token = user["resumeToken"] if returning else f"token {len(self.names) + 1}"
        if any(name == user["name"] for other, name in self.names.items() if other != token):
            return {"ok": False, "code": "duplicate_name"}
        self.names[token], self._sockets[token] = user["name"], sid
        self.seated.append(user)
        answer = {"ok": True, "playerId": token.replace("token", "player"), "name": user["name"]}
        return answer if returning and not self.repeats_tokens else answer | {"resumeToken": token}

    async def _serve(self):
        app = web.Application()
        self._io.attach(app)
        runner = web.AppRunner(app, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.SockSite(runner, self._listener).start()
            while True:
                order = await self._orders.get()
                await order()
        finally:
            await runner.cleanup()
