"""Which USB ports are pads and which must be left alone, from one run to the next."""

import json
import threading
from typing import NamedTuple

from pentapad.errors import Problem
from pentapad.files import save_privately, state_path
from pentapad.settings import folded_id

from .ports import Port, plugging_of
from .speed import SPEEDS

FILE = "serial-ports.json"
_saving = threading.Lock()


class Known(NamedTuple):
    is_pad: bool
    baud: int = SPEEDS[0]
    may_be_quiet: bool = False  # it has played without a hello, so it may speak only on change


def recall(port: Port) -> Known | None:
    """What was last in its place. To know that a pad is this very device, ask `is_known_pad`."""
    match _entry(port):
        case {"is_pad": bool(is_pad), "baud": int(baud), "may_be_quiet": bool(may_be_quiet)} if baud > 1200:
            return Known(is_pad, baud, may_be_quiet)
    return None


def is_known_pad(port: Port) -> bool:
    """Without a serial number, a pad that has been unplugged cannot be told from a printer in its socket."""
    known = recall(port)
    plugging = plugging_of(port)
    has_stayed = plugging and plugging == _entry(port).get("plugging")
    return bool(known and known.is_pad and (port.serial or has_stayed))


def remember(port: Port, known: Known | None) -> None:
    """None forgets the port. Raises Problem if the file cannot be saved."""
    with _saving:
        entry = known._asdict() | {"plugging": plugging_of(port)} if known else {}
        if not port.usb_id or entry == _entry(port):
            return
        ports = {key: other for key, other in _load().items() if folded_id(key) != folded_id(port.key)}
        if known:
            ports[port.key] = entry
        try:
            save_privately(state_path(FILE), json.dumps(ports, indent=2))
        except OSError as error:
            raise Problem(
                f"Cannot remember the serial ports in {state_path(FILE)}: {error.strerror}.",
                "You will be asked about them again. Set PENTAPAD_STATE_DIR to a folder you can write to.",
            ) from None


def _entry(port: Port) -> dict[str, object]:
    """A file from Windows may have one port under two spellings, and then a refusal wins."""
    found = [it for key, it in _load().items() if folded_id(key) == folded_id(port.key) and isinstance(it, dict)]
    return min(found, key=lambda entry: entry.get("is_pad") is not False, default={})


def _load() -> dict[str, object]:
    """A damaged file counts as empty: at worst, the user is asked about a port again."""
    try:
        ports = json.loads(state_path(FILE).read_bytes())
    except (OSError, ValueError):
        return {}
    return ports if isinstance(ports, dict) else {}
