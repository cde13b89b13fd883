"""Just enough of each protocol for games.py, so that it times the server and not a client library."""

import asyncio
import contextlib

import orjson


async def open_room(http, **settings):
    """A private room's code."""
    async with http.post("/api/rooms", json={}, raise_for_status=True) as response:
        room = await response.json()
    key = {"Authorization": f"Bearer {room['hostKey']}"}
    async with http.post(f"/api/host?room={room['code']}", json=settings, headers=key, raise_for_status=True):
        return room["code"]


@contextlib.asynccontextmanager
async def running(coroutine):
    task = asyncio.create_task(coroutine)
    try:
        yield
    finally:
        task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await task


class Socket:
    """One Socket.IO namespace. `send` and the packets that it listens to are the transport's."""

    def __init__(self, namespace, send, receive):
        self.send = send
        self.connected, self.answers = asyncio.Event(), asyncio.Queue()
        self._namespace, self._receive = namespace, receive

    async def emit(self, event, data, ack=""):
        await self.send(f"42{self._namespace},{ack}{orjson.dumps([event, data]).decode()}")

    async def listen(self, packets):
        async for packet in packets:
            if packet == "2":
                await self.send("3")
            elif packet.startswith("40"):
                self.connected.set()
            elif packet.startswith("43"):
                self.answers.put_nowait(orjson.loads(packet[packet.index("[") :])[0])
            elif self._receive and packet.startswith("42"):
                self._receive(*orjson.loads(packet[packet.index("[") :]))


@contextlib.asynccontextmanager
async def open_socket(http, transport, namespace, code, receive=None):
    connect = _polling if transport == "polling" else _websocket
    async with connect(http, f"/socket.io/?EIO=4&transport={transport}&room={code}") as (send, packets):
        socket = Socket(namespace, send, receive)
        async with running(socket.listen(packets)):
            await send(f"40{namespace},")
            await asyncio.wait_for(socket.connected.wait(), 60)
            yield socket
            await send("1")


async def register(socket, name):
    await socket.emit("REGISTER_USER", {"name": name}, ack=1)
    answer = await socket.answers.get()
    if not answer["ok"]:
        raise SystemExit(answer["message"])


@contextlib.asynccontextmanager
async def _websocket(http, path):
    async with http.ws_connect(path) as ws:
        await ws.receive()
        yield ws.send_str, (message.data async for message in ws)


@contextlib.asynccontextmanager
async def _polling(http, path):
    async def request(method, body=None):
        async with http.request(method, path, data=body, raise_for_status=True) as response:
            return await response.text("utf-8")

    async def packets():
        while True:
            for packet in (await request("GET")).split("\x1e"):
                if packet in ("1", "6"):  # the server has closed the session
                    return
                yield packet

    path += "&sid=" + orjson.loads((await request("GET"))[1:])["sid"]
    yield lambda packet: request("POST", packet), packets()


@contextlib.asynccontextmanager
async def maze_player(http, code, name):
    """Joins by Maze Race's own protocol, and gives a function that moves."""

    async def discard():
        async for _ in ws:
            pass

    async with http.ws_connect("/ws") as ws, running(discard()):
        await ws.send_json({"type": "joinSession", "code": code, "name": name})
        yield lambda direction: ws.send_json({"type": "move", "dir": direction})
