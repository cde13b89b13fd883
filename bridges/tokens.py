"""Resume tokens, kept so that players outlive a bridge's restart."""

import contextlib
import hashlib
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pentapad.address import Address
from pentapad.errors import Problem
from pentapad.files import save_privately, state_path

from .device import DeviceId

FORGOTTEN_AFTER_SECONDS = 400 * 24 * 3600  # without use; an event may carry on after the summer, or a year later
_OUR_FILES = "[0-9a-f]" * 32


class Tokens:
    """One private file for each server, room and device, so bridges that run side by side need no lock."""

    def __init__(self, address: Address, kind: str, notice: Callable[[str, Problem | None], None]) -> None:
        self._folder = state_path("tokens")
        self._scope = (address.url, address.room, kind)
        self._notice = notice
        self._known: dict[DeviceId, str | None] = {}
        self._saver = ThreadPoolExecutor(1)  # an SD card can take a good while, and no press may wait for it
        self._saver.submit(self._forget_old)

    def get(self, device: DeviceId) -> str | None:
        if device not in self._known:
            try:
                self._known[device] = self._path(device).read_text(encoding="ascii")[:200] or None
            except (OSError, ValueError):
                self._known[device] = None
            if token := self._known[device]:
                self._saver.submit(self._renew, device, token)
        return self._known[device]

    def keep(self, device: DeviceId, token: str | None) -> None:
        if token != self.get(device):
            self._known[device] = token
            if token:  # a lost token's file stays: the bridge that replaced this one may be using it
                self._saver.submit(self._save, device, token)

    def _path(self, device: DeviceId) -> Path:
        return self._folder / hashlib.sha256(ascii((*self._scope, device)).encode()).hexdigest()[:32]

    def _save(self, device: DeviceId, token: str) -> None:
        try:
            save_privately(self._path(device), token)
        except OSError as error:
            problem = Problem(
                f"Cannot remember the players in {self._folder}: {error.strerror}.",
                "They lose their scores if this bridge restarts. Set PENTAPAD_STATE_DIR to a folder you can write to.",
            )
            self._notice("tokens", problem)

    def _renew(self, device: DeviceId, token: str) -> None:
        """An event can go on for a whole term, with the same token."""
        try:
            os.utime(self._path(device))
        except OSError:  # it was just deleted for its age
            self._save(device, token)

    def _forget_old(self) -> None:
        with contextlib.suppress(OSError):
            for path in self._folder.glob(_OUR_FILES):
                if path.is_file() and time.time() - path.stat().st_mtime > FORGOTTEN_AFTER_SECONDS:
                    path.unlink()
