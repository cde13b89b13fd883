"""The ports that the user named, followed when a board comes back under another name."""

from collections.abc import Sequence

from .ports import Port, port_at, port_path


class NamedPorts:
    def __init__(self, typed: Sequence[str]) -> None:
        self._last_seen = {path: Port(path) for path in map(port_path, typed)}
        self._listed_before: list[Port] = []

    def among(self, listed: list[Port]) -> list[Port]:
        """A port for each name, even one that is missing now."""
        new = [port for port in listed if port not in self._listed_before]
        self._listed_before = listed
        chosen = {path: port for path, port in self._last_seen.items() if port in listed}
        for path, last in self._last_seen.items():
            if path not in chosen:
                # Only a port that has just appeared can be the lost board: a twin that was there all along is not.
                returned = (port for port in new if port.model == last.model and port not in chosen.values())
                chosen[path] = next(returned, None) or port_at(path, listed)
                if chosen[path].usb_id:
                    self._last_seen[path] = chosen[path]
        return list(dict.fromkeys(chosen.values()))
