"""A joypad on a Pico or an ESP32. Save it on the board as main.py. Each switch goes between its pin and GND."""

import select
import sys
import time

from machine import Pin

NAME = ""  # the player's name, if you like
SETTLE_MS = 5  # how long a switch must stay open to count as released
GLOW_MS = {b"HIT": 160, b"DIED": 800, b"SPAWNED": 60}

if sys.platform != "esp32":
    PINS, LED = (2, 3, 4, 5, 6), "LED"  # up, down, left, right, fire
elif sys.implementation._machine.split()[-1].replace("-", "")[:6] in ("ESP32C", "ESP32S"):  # such as the C3
    PINS, LED = (3, 4, 5, 6, 7), 8
else:
    PINS, LED = (4, 5, 18, 19, 21), 2

switches = [Pin(number, Pin.IN, Pin.PULL_UP) for number in PINS]
led = Pin(LED, Pin.OUT)
incoming = select.poll()
incoming.register(sys.stdin, select.POLLIN)
closed_at = [None] * 5  # when each held switch was last seen closed
heard, sent = b"?", ""  # begin as if asked for the hello
sent_at = dark_at = time.ticks_ms()

while True:
    now = time.ticks_ms()
    state = ""
    for place, switch in enumerate(switches):
        if not switch.value():
            time.sleep_us(24)  # a spike of noise is over by the second look
            if not switch.value():
                closed_at[place] = now
        elif closed_at[place] is not None and time.ticks_diff(now, closed_at[place]) > SETTLE_MS:
            closed_at[place] = None
        state += "-" if closed_at[place] is None else "UDLRF"[place]

    if heard == b"?":
        print("\nPENTAPAD 1", NAME)
        heard, sent = b"", ""
    if state != sent or time.ticks_diff(now, sent_at) >= 250:
        print(state)
        sent, sent_at = state, now

    byte = sys.stdin.buffer.read(1) if incoming.poll(0) else b""
    if byte in (b"\n", b"\r"):
        if heard in GLOW_MS:
            led.value(1)
            dark_at = time.ticks_add(now, GLOW_MS[heard])
        heard = b""
    elif len(heard) < 10:
        heard += byte.upper()
    if time.ticks_diff(now, dark_at) >= 0:
        led.value(0)
