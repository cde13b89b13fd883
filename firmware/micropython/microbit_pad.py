"""A joypad on a micro:bit. A and B steer left and right; switches from 0, 1 and 2 to GND are up, down and fire."""

from time import sleep_us, ticks_diff, ticks_ms

from microbit import Image, button_a, button_b, display, pin0, pin1, pin2, uart

NAME = ""  # the player's name, if you like
SETTLE_MS = 5  # how long a switch must stay open to count as released
FACES = {b"HIT": Image.SURPRISED, b"DIED": Image.SKULL, b"SPAWNED": Image.HAPPY}


def switch_on(pin):
    pin.read_digital()  # makes it an input, which set_pull() needs
    pin.set_pull(pin.PULL_UP)
    return lambda: not pin.read_digital()


def confirmed(is_closed):
    sleep_us(24)  # a spike of noise is over by the second look
    return is_closed()


BUTTONS = (switch_on(pin0), switch_on(pin1), button_a.is_pressed, button_b.is_pressed, switch_on(pin2))
uart.init(115200)
held = {}  # for the place of each held button, when it was last seen closed
command, reported, reported_at, face_at = b"?", None, 0, None  # begin as if asked for the hello

while True:
    now = ticks_ms()
    for place, is_closed in enumerate(BUTTONS):
        if is_closed() and confirmed(is_closed):
            held[place] = now
        elif place in held and ticks_diff(now, held[place]) > SETTLE_MS:
            del held[place]
    line = "".join("UDLRF"[place] if place in held else "-" for place in range(5))

    if command == b"?":
        uart.write("\nPENTAPAD 1 " + NAME + "\n")
        command, reported = b"", None
    if line != reported or ticks_diff(now, reported_at) >= 250:
        uart.write(line + "\n")
        reported, reported_at = line, now

    if uart.any():
        command = command[:10] + uart.read(1).upper()
        if command[-1] in (10, 13):  # the end of a line
            if command[:-1] in FACES:
                display.show(FACES[command[:-1]])
                face_at = now
            command = b""
    if face_at is not None and ticks_diff(now, face_at) > 800:
        display.clear()
        face_at = None
