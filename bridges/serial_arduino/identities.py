"""Tells which board has come back, even under another port name or in another socket."""

import threading

from ..device import DeviceId
from .ports import Port


class Identities:
    def __init__(self) -> None:
        self._last_seen: dict[DeviceId, tuple[Port, str]] = {}
        self._away: list[DeviceId] = []  # the most recently lost first
        self._lock = threading.Lock()

    def claim(self, port: Port, name: str) -> DeviceId:
        """A board that looks just like a lost one is taken for it: the one from this socket, else the latest."""
        with self._lock:
            seen = self._last_seen
            alike = [lost for lost in self._away if (seen[lost][0].model, seen[lost][1]) == (port.model, name)]
            if alike:
                device = next((lost for lost in alike if seen[lost][0].key == port.key), alike[0])
                self._away.remove(device)
            else:
                device = f"{port.model}/{name}" if name else port.key
                while device in seen:
                    device += "+"
            seen[device] = (port, name)
            return device

    def release(self, device: DeviceId) -> None:
        with self._lock:
            self._away.insert(0, device)
