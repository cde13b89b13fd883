"""The ports that the user named, followed when a board comes back under another name."""

from collections import Counter
from collections.abc import Sequence

from .ports import Port, port_at, port_path

LOOKS_FOR_A_LINK = 8  # a name in /dev/serial/by-id appears a moment after its port


class NamedPorts:
    def __init__(self, typed: Sequence[str]) -> None:
        self.withheld: list[Port] = []  # they have a name that was given, but are not the board that was meant
        self._paths = [port_path(name) for name in typed]
        self._followed: dict[Port, str] = {}  # each USB board as last seen, and the name that it came by
        self._bystanders: set[str] = set()  # the keys of ports that were there beside the named ones
        self._looks_unnamed: Counter[str] = Counter()
        self._listed_before: list[Port] | None = None

    def among(self, listed: list[Port]) -> list[Port]:
        """The ports to open. A name with no USB board at present is tried as a plain path."""
        before, self._listed_before = self._listed_before, listed
        # Only a port that has just appeared can be a lost board: a twin that was there all along is not.
        for port in listed:
            if before is not None and port not in before and port not in self._followed:
                self._note_arrival(port, listed)
        at_paths = {path: port_at(path, listed) for path in self._paths}
        # A printer whose link drops can come back under the name that an unplugged pad has left free.
        self.withheld = [port for port in at_paths.values() if port.key in self._bystanders]
        at_paths = {path: port for path, port in at_paths.items() if port not in self.withheld}
        self._followed |= {port: path for path, port in at_paths.items() if port.usb_id}
        unnamed = {port.key for port in listed} - {port.key for port in self._followed}
        self._looks_unnamed.update(unnamed)
        self._bystanders |= {key for key in unnamed if before is None or self._looks_unnamed[key] > LOOKS_FOR_A_LINK}
        present = {port: path for port, path in self._followed.items() if port in listed}
        rest = [port for path, port in at_paths.items() if not port.usb_id and path not in present.values()]
        return [*present, *rest]

    def _note_arrival(self, port: Port, listed: list[Port]) -> None:
        if port.is_printer and all(old.key != port.key or not old.is_printer for old in self._followed):
            self._bystanders.add(port.key)
        lost = next((old for old in self._followed if old not in listed and old.model == port.model), None)
        if lost and port.key not in self._bystanders:
            self._followed[port] = self._followed.pop(lost)
