"""A server's secrets, kept by port so that open pages carry on after a restart."""

import hmac
import logging
import secrets
from typing import Literal

from .files import save_privately, state_path

Kind = Literal["host-key", "invite"]
INVITE_VARIABLE = "PENTAPAD_INVITE"  # how `play` tells its bridges: other users can read a command line

log = logging.getLogger(__name__)


def saved_key(port: int, kind: Kind = "host-key") -> str | None:
    try:
        return state_path(f"{kind}-{port}").read_text("ascii").strip() or None
    except (OSError, ValueError):
        return None


def new_key(port: int, kind: Kind) -> str:
    key = secrets.token_hex(16)  # letters and digits alone, which no messenger takes for the end of a link
    try:
        save_privately(state_path(f"{kind}-{port}"), key)
    except OSError as error:
        log.warning("Cannot save the server's %s (%s), so a restart will change it.", kind.replace("-", " "), error)
    return key


def key_for(port: int, kind: Kind = "host-key") -> str:
    return saved_key(port, kind) or new_key(port, kind)


def own_invite(host_key: str) -> str:
    """An invitation for the host's own TV and bridges. It stays good when the guests' one is changed."""
    return hmac.new(host_key.encode(), b"invite", "sha256").hexdigest()[:32]


def host_link(base_url: str, key: str) -> str:
    return f"{base_url}/host#key={key}"
