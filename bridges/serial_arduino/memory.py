"""Which USB ports are pads and which must be left alone, from one run to the next."""

import json
import threading
from typing import NamedTuple

from pentapad.errors import Problem
from pentapad.files import save_privately, state_path

from .conversation import SPEEDS
from .ports import Port

FILE = "serial-ports.json"
_saving = threading.Lock()


class Known(NamedTuple):
    is_pad: bool
    baud: int = SPEEDS[0]
    may_be_quiet: bool = False  # it has played without a hello, so it may speak only on change


def recall(port: Port) -> Known | None:
    match _load().get(port.key):
        case {"is_pad": bool(is_pad), "baud": int(baud), "may_be_quiet": bool(may_be_quiet)} if baud > 1200:
            return Known(is_pad, baud, may_be_quiet)
    return None


def remember(port: Port, known: Known | None) -> None:
    """None forgets the port. Raises Problem if the file cannot be saved."""
    with _saving:
        if not port.usb_id or known == recall(port):
            return
        ports = {key: entry for key, entry in _load().items() if key != port.key}
        if known:
            ports[port.key] = known._asdict()
        try:
            save_privately(state_path(FILE), json.dumps(ports, indent=2))
        except OSError as error:
            raise Problem(
                f"Cannot remember the serial ports in {state_path(FILE)}: {error.strerror}.",
                "You will be asked about them again. Set PENTAPAD_STATE_DIR to a folder you can write to.",
            ) from None


def _load() -> dict[str, object]:
    """A damaged file counts as empty: at worst, the user is asked about a port again."""
    try:
        ports = json.loads(state_path(FILE).read_bytes())
    except (OSError, ValueError):
        return {}
    return ports if isinstance(ports, dict) else {}
