"""The usual home-made bridge, as a yardstick: read a line, send it on. Usage: bridge.py PORT URL"""

import asyncio
import sys

import serial
import socketio


async def main(port, url):
    client = socketio.AsyncClient(handle_sigint=False)
    await client.connect(url, namespaces=["/controller"], transports=["websocket"])
    await client.call("REGISTER_USER", {"name": "Ann"}, namespace="/controller")
    board = serial.Serial(port, 9600)
    while True:
        values = (await asyncio.to_thread(board.readline)).strip().split(b",")
        if len(values) == 5:
            buttons = zip(("up", "down", "left", "right", "fire"), (value == b"1" for value in values), strict=True)
            await client.emit("INPUT", dict(buttons), namespace="/controller")


asyncio.run(main(*sys.argv[1:]))
