"""Which ports may be opened without asking. Opening one restarts what is on it, which may be a printer in mid-job."""

from typing import NamedTuple

from .memory import is_known_pad, recall
from .ports import Port
from .sketches import SerialSettings


class Permission(NamedTuple):
    may_open: bool | None  # None if the user must be asked
    is_vouched_for: bool = False  # it is known to be a pad, and not merely worth a try
    refusal: str = ""


def permission_for(port: Port, is_new: bool, settings: SerialSettings) -> Permission:
    """A port `is_new` if it was plugged in while we ran, and is not one that we were keeping shut."""
    known = recall(port)
    if port.is_printer:
        return Permission(False, refusal="its USB id or name says that it is a printer")
    if settings.is_pad_socket(port) or is_known_pad(port):
        return Permission(True, is_vouched_for=True)
    if known and not known.is_pad:
        return Permission(False, refusal="you said that it is not a pad")
    if is_new:
        return Permission(True)
    if port.is_likely or known:
        return Permission(None)
    return Permission(False, refusal="it does not look like a pad")


def how_to_keep(port: Port, settings: SerialSettings) -> str:
    """Advice for a board that cannot be known again, where nobody will be there to answer."""
    if port.serial or not port.usb_id or settings.is_pad_socket(port):
        return ""
    return f' If that socket always holds a pad, put sockets = ["{port.key}"] under [serial] in {settings.path}.'
