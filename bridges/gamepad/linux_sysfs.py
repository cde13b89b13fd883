"""Finding all that has five buttons, by what Linux says it can do. This needs no permission and opens no device."""

import contextlib
import struct
from dataclasses import dataclass
from pathlib import Path

from . import buzz
from .layout import Cross, Layout, both_ends, stick
from .linux_codes import axis_name, key_name
from .pad import Pad

SYSFS = Path("/sys/class/input")
DEVICES = Path("/dev/input")

# From linux/input-event-codes.h.
TYPING_KEYS = set(range(1, 112))  # Esc to Delete
NUMBERED_BUTTONS = set(range(0x100, 0x10A))
JOYSTICK_BUTTONS = set(range(0x120, 0x130))
FACE_BUTTONS = set(range(0x130, 0x136))
ABXY_BUTTONS = FACE_BUTTONS - {0x132, 0x135}  # less C and Z, which drivers also give to odd ones such as Capture
SHOULDER_BUTTONS = set(range(0x136, 0x13A))
GAMEPAD_BUTTONS = set(range(0x130, 0x13F)) | set(range(0x220, 0x224))
EXTRA_BUTTONS = set(range(0x2C0, 0x2E8))  # BTN_TRIGGER_HAPPY1 to 40
TOUCHES = set(range(0x140, 0x150))  # they tell which tool or how many fingers, and are not buttons
POINTER_BUTTONS = {0x110, 0x140, 0x145, 0x14A, 0x14B}  # a mouse's left, pen, finger, touch, stylus
INPUT_PROP_ACCELEROMETER = 6
FF_RUMBLE = 0x50

HAT = stick("ABS_HAT0X", "ABS_HAT0Y")
LEFT_STICK = stick("ABS_X", "ABS_Y")
RIGHT_STICK = stick("ABS_RX", "ABS_RY")
DPAD_BUTTONS: Cross = ("BTN_DPAD_UP", "BTN_DPAD_DOWN", "BTN_DPAD_LEFT", "BTN_DPAD_RIGHT")
# How the xpad driver reports the arrows of dance mats and fight sticks.
XPAD_ARROWS: Cross = ("BTN_TRIGGER_HAPPY3", "BTN_TRIGGER_HAPPY4", "BTN_TRIGGER_HAPPY1", "BTN_TRIGGER_HAPPY2")

SHOULDERS_FIRE = "It has no A, B, X or Y, so hold it upright and fire with a shoulder button."


@dataclass(frozen=True)
class Node:
    """One /dev/input/event file. A DualShock has three, of which one is the pad."""

    pad: Pad
    keys: frozenset[int]
    axes: frozenset[int]


def listing() -> set[str]:
    """Cheap to get, and different after any plugging, since the `input` numbers in it are never used again."""
    try:
        return {entry.name for entry in SYSFS.iterdir()}
    except FileNotFoundError:
        return set()


def find_nodes() -> list[Node]:
    """Everything that could play, in the kernel's order."""
    nodes = []
    for event in sorted((name for name in listing() if name.startswith("event")), key=lambda name: int(name[5:])):
        with contextlib.suppress(OSError):  # unplugged while we looked
            if node := _describe(event):
                nodes.append(node)
    return nodes


def is_pad(keys: set[int], axes: set[int], properties: set[int]) -> bool:
    if INPUT_PROP_ACCELEROMETER in properties:
        return False
    if keys & FACE_BUTTONS and axes:  # some Bluetooth pads also claim to be a keyboard or a mouse
        return True
    has_buttons = bool(keys & (NUMBERED_BUTTONS | JOYSTICK_BUTTONS | GAMEPAD_BUTTONS | EXTRA_BUTTONS))
    return has_buttons and not keys & POINTER_BUTTONS and not is_keyboard(keys)


def is_keyboard(keys: set[int]) -> bool:
    """Five keys are enough, as on an arcade board that is wired to a Pi's pins. A power button has fewer."""
    return len(keys & TYPING_KEYS) >= 5


def can_be_learned(keys: set[int], axes: set[int]) -> bool:
    """Whether it has five controls. Where a mouse or a finger is does not count, and nor does a sensor's tilt."""
    buttons = len(keys - TOUCHES)
    return buttons > 0 and buttons + (0 if keys & POINTER_BUTTONS else 2 * len(axes)) >= 5


def fires_with_shoulders(keys: set[int]) -> bool:
    """As a lone left Joy-Con must."""
    return bool(keys & SHOULDER_BUTTONS) and not keys & (ABXY_BUTTONS | JOYSTICK_BUTTONS)


def usual_layouts(keys: set[int], controls: set[str]) -> tuple[Layout, ...]:
    crosses = [cross for cross in (HAT, DPAD_BUTTONS, LEFT_STICK) if controls.issuperset(cross)]
    if keys & FACE_BUTTONS and HAT not in crosses and controls.issuperset(XPAD_ARROWS):
        crosses.append(XPAD_ARROWS)
    # A cheap pad does not say which of its buttons are on its face, so they all fire.
    fire = keys & FACE_BUTTONS or keys & (JOYSTICK_BUTTONS | NUMBERED_BUTTONS)
    if fires_with_shoulders(keys):
        fire |= keys & SHOULDER_BUTTONS
    return (Layout(tuple(crosses), tuple(map(key_name, sorted(fire)))),) if crosses and fire else ()


def set_bits(bitmap: str) -> set[int]:
    """sysfs prints a bitmap as hexadecimal words the size of the reader's C long, the highest first."""
    bits = 0
    for word in bitmap.split():
        bits = bits << 8 * struct.calcsize("l") | int(word, 16)
    return {bit for bit in range(bits.bit_length()) if bits >> bit & 1}


def _describe(event: str) -> Node | None:
    def read(name: str) -> str:
        return (SYSFS / event / "device" / name).read_text("utf-8", "replace").strip()

    keys, axes = set_bits(read("capabilities/key")), set_bits(read("capabilities/abs"))
    plays = is_pad(keys, axes, set_bits(read("properties")))
    if not plays and not can_be_learned(keys, axes):
        return None
    vendor, product = int(read("id/vendor"), 16), int(read("id/product"), 16)
    controls = set(map(key_name, keys)) | both_ends(map(axis_name, axes))
    layouts = buzz.handsets(vendor, product, list(map(key_name, sorted(keys)))) or usual_layouts(keys, controls)
    pad = Pad(
        vendor=vendor,
        product=product,
        name=read("name"),
        address=str(DEVICES / event),
        socket=read("phys"),
        serial=read("uniq"),
        controls=frozenset(controls),
        usual_layouts=layouts if plays else (),
        can_rumble=FF_RUMBLE in set_bits(read("capabilities/ff")),
        is_gamepad=plays,
        types_or_points=not plays and (is_keyboard(keys) or bool(keys & POINTER_BUTTONS)),
        # Only a driver that knows the pad gives it these, while any wheel or pedal may be called ABS_Y.
        has_known_stick=controls.issuperset(DPAD_BUTTONS) or controls.issuperset([*RIGHT_STICK, "BTN_THUMBL"]),
        oddity=SHOULDERS_FIRE if fires_with_shoulders(keys) else "",
    )
    return Node(pad, frozenset(keys), frozenset(axes))
