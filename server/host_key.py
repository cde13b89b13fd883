"""The main room's host key. It outlives a restart, so that an open host page carries on."""

import logging
import secrets

from pentapad.files import save_privately, state_path

log = logging.getLogger(__name__)


def saved_key(port: int) -> str | None:
    try:
        return state_path(f"host-key-{port}").read_text("ascii").strip() or None
    except (OSError, ValueError):
        return None


def key_for(port: int) -> str:
    if key := saved_key(port):
        return key
    key = secrets.token_urlsafe(16)
    try:
        save_privately(state_path(f"host-key-{port}"), key)
    except OSError as error:
        log.warning("Cannot save the host's key (%s), so `pentapad host` will not know it.", error)
    return key


def host_link(base_url: str, key: str) -> str:
    return f"{base_url}/host#key={key}"
