"""The `inputs` library, tamed: it is to read and name events, and do nothing else."""

import glob
from io import FileIO

# Importing it scans every device and LED, and raises for a stale link or for a wired Xbox pad that came after a
# Bluetooth one (zeth/inputs#64, #72). So it is shown none.
_real_glob, glob.glob = glob.glob, lambda *_, **__: []
try:
    import inputs
finally:
    glob.glob = _real_glob

EVENTS_AT_ONCE = 64


class _Manager(inputs.DeviceManager):  # type: ignore[misc]
    def _post_init(self) -> None:
        """Look for no devices and no LEDs."""

    def get_event_string(self, evtype: str, code: int) -> str:
        try:
            return str(super().get_event_string(evtype, code))
        except inputs.UnknownEventCode:  # such as a joystick's thirteenth button, or the echo of a rumble
            return f"ABS_{code}" if evtype == "Absolute" else f"BTN_{code}"


_MANAGER = _Manager()


def key_name(code: int) -> str:
    return _MANAGER.get_event_string("Key", code)


def axis_name(code: int) -> str:
    return _MANAGER.get_event_string("Absolute", code)


class EventStream(inputs.GamePad):  # type: ignore[misc]
    """Iterating blocks, and gives lists of events. It raises OSError once the device has gone."""

    def __init__(self, file: FileIO) -> None:
        # The library wants a udev link to take apart, which a Bluetooth pad does not have.
        super().__init__(_MANAGER, "/dev/input/by-id/x-x-event-joystick", char_path_override=str(file.name))
        # Its own file would be buffered, and events left in a buffer would undo the state fetched after an overflow.
        self._character_file = file
        self.read_size = EVENTS_AT_ONCE

    def _set_name(self) -> None:
        """The name is known already, and the file it is in may have gone."""
