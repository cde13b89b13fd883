"""Devices as a back end would describe them, for tests of the logic above the back ends."""

from dataclasses import replace

from pentapad.bridges.gamepad.layout import Layout, both_ends, stick
from pentapad.bridges.gamepad.pad import Pad

BUTTONS = [f"BTN_{number}" for number in range(10)]

ENCODER = Pad(
    vendor=0x79,
    product=6,
    name="DragonRise Inc.   Generic   USB  Joystick  ",
    address="/dev/input/event4",
    socket="usb-1/input0",
    serial="",
    controls=frozenset(BUTTONS) | both_ends(["ABS_X", "ABS_Y", "ABS_Z"]),
    usual_layouts=(Layout((stick("ABS_X", "ABS_Y"),), tuple(BUTTONS)),),
)
TWIN = replace(ENCODER, address="/dev/input/event5", socket="usb-2/input0")
KEYBOARD = Pad(
    vendor=0xD209,
    product=0x301,
    name="Clavier d'arcade é",
    address="/dev/input/event6",
    socket="usb-3/input0",
    serial="",
    controls=frozenset(f"KEY_{letter}" for letter in "WSADFIKJLH"),
    usual_layouts=(),
    is_gamepad=False,
    types_or_points=True,
)
WASD = ["KEY_W", "KEY_S", "KEY_A", "KEY_D", "KEY_F"]
