"""What `inputs` cannot ask of a device: its ranges, its present state, and rumble that does not wear out.

The numbers and structures are those of linux/input.h. Each call raises OSError if the device refuses or has gone.
"""

import fcntl
import struct
import sys
from io import FileIO
from typing import NamedTuple

from .linux_sysfs import FF_RUMBLE

assert sys.platform == "linux"

_WRITE, _READ = 1, 2
_EV_FF = 0x15
_KEY_BYTES = 0x300 // 8
_ABSINFO = struct.Struct("6i")
_INPUT_EVENT = struct.Struct("llHHi")
# struct ff_effect: type, id, direction, trigger, replay; then a union that is as big as its member with a pointer.
_FF_EFFECT = struct.Struct("HhH2H2H0P" + "2H14xIP")


class Axis(NamedTuple):
    value: int
    least: int
    most: int

    def scaled(self, value: int) -> float:
        """From -1 to 1. On a cheap pad a raw 0 is fully left; on an Xbox pad it is the centre."""
        span = self.most - self.least
        return max(-1, min(1, (2 * value - self.least - self.most) / span)) if span else 0


def read_axis(file: FileIO, code: int) -> Axis:
    answer = fcntl.ioctl(file, _request(_READ, 0x40 + code, _ABSINFO.size), bytes(_ABSINFO.size))  # EVIOCGABS
    return Axis._make(_ABSINFO.unpack(answer)[:3])


def held_keys(file: FileIO) -> list[int]:
    bits = int.from_bytes(
        fcntl.ioctl(file, _request(_READ, 0x18, _KEY_BYTES), bytes(_KEY_BYTES)), "little"
    )  # EVIOCGKEY
    return [code for code in range(bits.bit_length()) if bits >> code & 1]


def grab(file: FileIO) -> None:
    """Keep the device's events from every other reader, until the file is closed."""
    fcntl.ioctl(file, _request(_WRITE, 0x90, 4), 1)  # EVIOCGRAB


def revoke(file: FileIO) -> None:
    """Give the device up. Unlike closing the file, this wakes a thread that is waiting on it."""
    fcntl.ioctl(file, _request(_WRITE, 0x91, 4), 0)  # EVIOCREVOKE


def upload_rumble(file: FileIO, milliseconds: int) -> int:
    """Put an effect in one of the device's few slots, until the file is closed, and return its id."""
    effect = bytearray(_FF_EFFECT.pack(FF_RUMBLE, -1, 0, 0, 0, milliseconds, 0, 0xFFFF, 0xFFFF, 0, 0))
    fcntl.ioctl(file, _request(_WRITE, 0x80, len(effect)), effect)  # EVIOCSFF
    return int(_FF_EFFECT.unpack(effect)[1])


def play_effect(file: FileIO, effect: int, times: int) -> None:
    file.write(_INPUT_EVENT.pack(0, 0, _EV_FF, effect, times))


def _request(direction: int, number: int, size: int) -> int:
    return direction << 30 | size << 16 | ord("E") << 8 | number
