"""Knowing a device again when it returns, although twins look alike and people change sockets."""

import threading
from collections.abc import Hashable
from itertools import count
from typing import NamedTuple

from .device import DeviceId


class Fingerprint(NamedTuple):
    """All that a device shows of who it is."""

    model: Hashable  # the same in any socket; twins share it
    socket: str
    first_id: DeviceId  # for a device that is new to us; made of what stays the same across restarts


class Identities:
    """May be used from any thread."""

    def __init__(self) -> None:
        self._present: dict[DeviceId, Fingerprint] = {}
        self._away: dict[DeviceId, Fingerprint] = {}  # in the order they left
        self._lock = threading.Lock()

    def arrive(self, seen: Fingerprint) -> DeviceId:
        """The id of the like device that left this socket, else of the like one that left last, else a new id."""
        with self._lock:
            alike = [device for device, gone in self._away.items() if gone.model == seen.model]
            same_socket = [device for device in alike if self._away[device].socket == seen.socket]
            device = (same_socket or alike or [self._unused(seen.first_id)])[-1]
            self._away.pop(device, None)
            self._present[device] = seen
            return device

    def leave(self, device: DeviceId) -> None:
        with self._lock:
            self._away[device] = self._present.pop(device)

    def _unused(self, first_id: DeviceId) -> DeviceId:
        """Twins can share even their first id, as when a maker gives them all one serial number."""
        candidates = (first_id if number == 1 else f"{first_id} ({number})" for number in count(1))
        return next(device for device in candidates if device not in self._present and device not in self._away)
