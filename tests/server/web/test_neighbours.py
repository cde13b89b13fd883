"""Another Socket.IO server in the same process as ours."""

import asyncio

import socketio
from aiohttp import web
from aiohttp.test_utils import TestServer

from pentapad.server.config import ServerConfig
from pentapad.server.web.app import make_app
from pentapad.server.web.hub import Hub
from tests.rigs.clock import SuppliedClock


def test_its_binary_events_go_both_ways():
    async def echo_through_a_stock_server(payload):
        make_app(Hub(ServerConfig(host="127.0.0.1"), SuppliedClock(), "key"))
        app, neighbour, client = web.Application(), socketio.AsyncServer(async_mode="aiohttp"), socketio.AsyncClient()
        neighbour.attach(app)
        neighbour.on("echo", lambda sid, data: data)
        async with TestServer(app) as site:
            await client.connect(str(site.make_url("/")), transports=["websocket"])
            try:
                return await client.call("echo", payload)
            finally:
                await client.disconnect()
                await neighbour.shutdown()

    assert asyncio.run(echo_through_a_stock_server(b"\x00\xff")) == b"\x00\xff"
