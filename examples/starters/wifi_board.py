# MicroPython for a Pico W or an ESP32. Fill in your Wi-Fi, and save this on the board as main.py.
# Wire each switch between its pin and ground.
import binascii
import os
import select
import socket
import sys
import time

import network
from machine import Pin

SERVER = "http://127.0.0.1:3000"
ROOM = ""
INVITE = ""  # for a game that is by invitation: what follows invite= in its link
NAME = ""  # your name. With one, the board keeps its points when it is switched off and on
WIFI_NAME, WIFI_PASSWORD = "your network", "its password"

if sys.platform == "rp2":
    PINS, LED = (2, 3, 4, 5, 6), "LED"  # up, down, left, right, fire
elif sys.implementation._machine.split()[-1].replace("-", "")[:6] in ("ESP32C", "ESP32S"):  # such as the C3
    PINS, LED = (3, 4, 5, 6, 7), 8
else:
    PINS, LED = (4, 5, 18, 19, 21), 2

SETTLE_MS = 5  # a press counts at once, a release when the contact has stayed open this long
TCP = 6
TEXT, CLOSE, PING, PONG = 1, 8, 9, 10  # kinds of WebSocket frame

switches = [Pin(number, Pin.IN, Pin.PULL_UP) for number in PINS]
led = Pin(LED, Pin.OUT)
closed_at = [None] * 5
token = ""  # brings us back as the same player


def read_buttons(now):
    for place, switch in enumerate(switches):
        if switch.value() == 0:
            closed_at[place] = now
        elif closed_at[place] is not None and time.ticks_diff(now, closed_at[place]) > SETTLE_MS:
            closed_at[place] = None
    return "".join("-" if closed_at[place] is None else "UDLRF"[place] for place in range(5))


def open_websocket(link):
    scheme, _, place, folder = (SERVER + "/").split("/", 3)
    host, port = (place + (":443" if scheme == "https:" else ":80")).split(":")[:2]
    link.settimeout(5)
    link.connect(socket.getaddrinfo(host, int(port), socket.AF_INET)[0][-1])
    # Or a change waits until the one before it is acknowledged. Some builds lack the option's name.
    link.setsockopt(TCP, getattr(socket, "TCP_NODELAY", 1), 1)
    if scheme == "https:":
        import ssl

        link = ssl.wrap_socket(link, server_hostname=host)
    key = binascii.b2a_base64(os.urandom(16)).decode().strip()
    query = f"room={ROOM}&invite={INVITE}&token={token}" + ("" if NAME else "&madeUpName=true")
    link.write(
        f"GET /{folder}line?{query} HTTP/1.1\r\nHost: {place}\r\nUpgrade: websocket\r\n"
        + f"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {key}\r\n\r\n"
    )
    status = link.readline()
    if b" 403 " in status:
        print("ERROR This game is by invitation. Take INVITE from its link.")
    if b" 101 " not in status:
        raise OSError("the server did not let us in")
    while link.readline().strip():
        pass
    return link


def send(link, kind, data):
    mask = os.urandom(4)
    link.write(bytes([128 | kind, 128 | len(data)]) + mask + bytes(byte ^ mask[i % 4] for i, byte in enumerate(data)))


def receive(link):
    """The server's next line, or "" if it only asked whether we are here."""
    head = link.read(2)
    if len(head) < 2 or head[0] & 15 == CLOSE:
        raise OSError("the server has gone")
    length = int.from_bytes(link.read(2), "big") if head[1] == 126 else head[1]
    data = link.read(length) if length else b""
    if head[0] & 15 == PING:
        send(link, PONG, data)
        return ""
    return data.decode().strip()


def play(link):
    global token
    send(link, TEXT, ("PENTAPAD 1 " + (NAME or "Wi-Fi board")).encode())
    news = select.poll()
    news.register(link, select.POLLIN)
    sent = None
    sent_at = heard_at = time.ticks_ms()
    while time.ticks_diff(now := time.ticks_ms(), heard_at) < 5000:
        buttons = read_buttons(now)
        if buttons != sent or time.ticks_diff(now, sent_at) > 250:  # the hello promised this heartbeat
            send(link, TEXT, buttons.encode())
            sent, sent_at = buttons, now
        if news.poll(1):
            line, heard_at = receive(link), now
            if line.startswith("TOKEN "):
                token = line[6:]
            elif line:
                print(line)  # JOINED, HIT, DIED, SPAWNED, or ERROR with the reason
                led.value(line == "DIED")
            if line.startswith("REMOVED"):
                sys.exit()


wifi = network.WLAN(network.STA_IF)
wifi.active(True)
wifi.config(pm=wifi.PM_NONE)  # power saving makes a pad lag
while True:
    link = socket.socket()
    try:
        if not wifi.isconnected() and wifi.status() != network.STAT_CONNECTING:
            print("Joining", WIFI_NAME)
            wifi.connect(WIFI_NAME, WIFI_PASSWORD)
        if wifi.isconnected():
            play(open_websocket(link))
    except OSError as error:
        print("No game at " + SERVER if wifi.isconnected() else "No Wi-Fi", "-", error)
    link.close()
    time.sleep(2)
