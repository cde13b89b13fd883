"""Knowing a pad again when it returns, although twins look alike and people change sockets."""

from itertools import count

from ..device import DeviceId
from .pad import Pad, tidy


class Identities:
    def __init__(self) -> None:
        self._present: set[DeviceId] = set()
        self._away: dict[DeviceId, Pad] = {}  # in the order they left

    def arrive(self, pad: Pad) -> DeviceId:
        """The id of the like pad that left this socket, else of the like pad that left last, else a new one."""
        alike = [known for known, gone in self._away.items() if (gone.model, gone.serial) == (pad.model, pad.serial)]
        same_socket = [known for known in alike if self._away[known].socket == pad.socket]
        device = (same_socket or alike or [self._new_id(pad)])[-1]
        self._away.pop(device, None)
        self._present.add(device)
        return device

    def leave(self, device: DeviceId, pad: Pad) -> None:
        self._present.remove(device)
        self._away[device] = pad

    def _new_id(self, pad: Pad) -> DeviceId:
        """Made of what stays the same across restarts. Twins can share even that, such as a made-up serial number."""
        plain = tidy(f"{pad.vendor:04x}:{pad.product:04x} {pad.serial or pad.socket}")
        candidates = (plain if number == 1 else f"{plain} ({number})" for number in count(1))
        return next(device for device in candidates if device not in self._present and device not in self._away)
