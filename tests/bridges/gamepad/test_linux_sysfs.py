"""Devices that pads.json lacks. Those in it are tested under the real kernel, in tests/guest."""

import struct

import pytest

from pentapad.bridges.gamepad import linux_sysfs
from pentapad.bridges.gamepad.layout import both_ends
from pentapad.bridges.gamepad.linux_codes import key_name
from pentapad.bridges.gamepad.linux_sysfs import DPAD_BUTTONS, HAT, LEFT_STICK, XPAD_ARROWS
from pentapad.bridges.gamepad.mappings import CONTROL

BTN_0, BTN_LEFT, BTN_TRIGGER, BTN_SOUTH, BTN_STYLUS = 0x100, 0x110, 0x120, 0x130, 0x14B
DPAD, TRIGGER_HAPPY = set(range(0x220, 0x224)), set(range(0x2C0, 0x2C4))
LETTERS, X_AND_Y = set(range(16, 51)), {0, 1}


@pytest.mark.parametrize(
    ("keys", "axes", "plays"),
    [
        pytest.param({BTN_SOUTH} | LETTERS, X_AND_Y, True, id="Bluetooth pad that also claims keys"),
        pytest.param({BTN_TRIGGER}, set(), True, id="dance mat with no axes"),
        pytest.param({BTN_TRIGGER} | LETTERS, X_AND_Y, False, id="keyboard that claims a joystick"),
        pytest.param({BTN_0, BTN_LEFT}, set(), False, id="mouse with many buttons"),
        pytest.param({BTN_0, BTN_STYLUS}, X_AND_Y, False, id="drawing tablet's buttons"),
        pytest.param(set(), X_AND_Y, False, id="laptop's tilt sensor"),
    ],
)
def test_what_counts_as_a_pad(keys, axes, plays):
    assert linux_sysfs.is_pad(keys, axes, properties=set()) == plays


@pytest.mark.parametrize(
    ("keys", "axes", "crosses"),
    [
        pytest.param({BTN_SOUTH} | DPAD, ["ABS_X", "ABS_Y"], (DPAD_BUTTONS, LEFT_STICK), id="DualShock 3"),
        pytest.param({BTN_SOUTH} | TRIGGER_HAPPY, [], (XPAD_ARROWS,), id="Xbox dance mat"),
        pytest.param({BTN_SOUTH} | TRIGGER_HAPPY, ["ABS_HAT0X", "ABS_HAT0Y"], (HAT,), id="pad with paddles"),
        pytest.param({BTN_TRIGGER} | TRIGGER_HAPPY, ["ABS_X", "ABS_Y"], (LEFT_STICK,), id="joystick with 20 buttons"),
    ],
)
def test_what_steers(keys, axes, crosses):
    (layout,) = linux_sysfs.usual_layouts(keys, set(map(key_name, keys)) | both_ends(axes))
    assert layout.crosses == crosses


@pytest.mark.parametrize(
    ("keys", "axes", "can"),
    [
        pytest.param(set(range(163, 168)), set(), True, id="media remote"),
        pytest.param(set(range(0x110, 0x115)), set(), True, id="mouse with five buttons"),
        pytest.param({28}, X_AND_Y, True, id="stick with one key"),
        pytest.param(set(range(0x110, 0x113)), X_AND_Y, False, id="mouse with three"),
        pytest.param({BTN_LEFT, 0x145, 0x14A, 0x14D, 0x14E, 0x14F}, X_AND_Y, False, id="touchpad"),
        pytest.param(set(), {0, 1, 2}, False, id="tilt sensor"),
        pytest.param({116}, set(), False, id="power button"),
    ],
)
def test_what_can_be_learned(keys, axes, can):
    assert linux_sysfs.can_be_learned(keys, axes) == can


def test_every_key_has_a_name_of_its_own_that_the_settings_take():
    names = [key_name(code) for code in range(1, 0x300)]
    assert len(set(names)) == len(names)
    assert [name for name in names if not CONTROL.fullmatch(name)] == []


@pytest.mark.parametrize(("word_bytes", "bitmap"), [(8, "1000000000000 0 0 0 2"), (4, "10000 0 0 0 0 0 0 0 0 2")])
def test_bitmap_is_read_on_64_and_32_bits(monkeypatch, word_bytes, bitmap):
    with monkeypatch.context() as patch:
        patch.setattr(struct, "calcsize", lambda _: word_bytes)
        bits = linux_sysfs.set_bits(bitmap)
    assert bits == {1, BTN_SOUTH}
