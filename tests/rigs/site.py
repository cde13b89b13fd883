"""The real application on a loopback port, in this process, with a clock that moves only when a test says so."""

import asyncio
import contextlib

import aiohttp
from aiohttp.test_utils import TestClient, TestServer

from pentapad.server.web.app import make_app
from pentapad.server.web.hub import Hub

from .clock import SuppliedClock


class Site(contextlib.AbstractContextManager):
    def __init__(self, config):
        self.clock, self._runner = SuppliedClock(), asyncio.Runner()
        self.hub = Hub(config, self.clock, "key")
        self.http = self.do(lambda: TestClient(TestServer(make_app(self.hub)), connector=aiohttp.TCPConnector(limit=0)))
        self.run(self.http.start_server())

    def __exit__(self, *_):
        with self._runner:
            self.run(self.http.close())

    def run(self, awaitable):
        async def finish():
            return await awaitable

        return self._runner.run(finish())

    def do(self, action, *arguments):
        """Inside the event loop, where the server's code expects to be."""

        async def call():
            return action(*arguments)

        return self.run(call())

    def until(self, condition):
        async def wait():
            async with asyncio.timeout(60):
                while not condition():
                    await asyncio.sleep(0.002)

        self.run(wait())

    def wait(self, ms):
        self.do(self.clock.run, ms)

    @property
    def time(self):
        return round(self.clock.epoch_seconds() * 1000)
