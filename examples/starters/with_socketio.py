# pip install "python-socketio[asyncio_client]"
# python with_socketio.py
import asyncio
import random
from urllib.parse import urlsplit

import socketio

SERVER = "http://127.0.0.1:3000"
ROOM = ""
INVITE = ""
# No two players may share a name. With one of your own, write: {"name": "Ann"}
user = {"name": f"Python {random.randint(100, 999)}", "madeUpName": True}

RELEASED = {"up": False, "down": False, "left": False, "right": False, "fire": False}
client = socketio.AsyncClient(handle_sigint=False)


async def send(event, data, callback=None):
    if "/controller" in client.namespaces:  # while the server is away, there is nobody to tell
        await client.emit(event, data, namespace="/controller", callback=callback)


def keep_token(answer):
    if "resumeToken" in answer:  # brings us back as the same player
        user["resumeToken"] = answer["resumeToken"]


@client.on("connect", namespace="/controller")
async def join():
    await send("REGISTER_USER", user, keep_token)


@client.on("*", namespace="/controller")
def show(event, data):
    print(event, data)  # YOU_HIT, YOU_DIED, and INPUT_DROPPED with the reason


async def main():
    url, path = f"{SERVER}?room={ROOM}&invite={INVITE}", urlsplit(SERVER).path + "/socket.io"
    await client.connect(url, namespaces="/controller", transports="websocket", socketio_path=path, wait_timeout=10)
    while True:
        # Your idea goes here. Every INPUT has all five buttons, each True or False.
        for direction in ("up", "right", "down", "left"):
            await send("INPUT", {**RELEASED, direction: True, "fire": True})
            await asyncio.sleep(0.5)


asyncio.run(main())
