"""Running every check. Those that wait for a board or a server do so at the same time."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pentapad.errors import Problem
from pentapad.settings import Settings, default_path, load_settings

from ..finding import Finding
from ..gamepad import checks as gamepad
from ..raspi_gpio import checks as gpio
from ..serial_arduino import checks as serial
from . import network, wifi
from .report import Sections


def examine(config: Path | None, server: str | None, room: str | None, port: int) -> Sections:
    settings, about_settings = _read_settings(config)
    about_gpio = gpio.check(settings)  # before any thread starts: it changes the working directory for a moment
    pool = ThreadPoolExecutor()
    about_serial = pool.submit(serial.check, settings)
    about_network = pool.submit(lambda: network.check(settings, server, room, port) + wifi.check())
    about_gamepads = gamepad.check(settings)  # SDL needs the main thread
    return {
        "settings": [about_settings],
        "serial": about_serial.result(),
        "gamepads": about_gamepads,
        "gpio": about_gpio,
        "network": about_network.result(),
    }


def _read_settings(config: Path | None) -> tuple[Settings, Finding]:
    """After a mistake the other checks go on, as if the file were empty."""
    try:
        settings = load_settings(config)
    except Problem as problem:
        return Settings(config or default_path(), ""), Finding("file", problem)
    if not settings.path.exists():
        return settings, Finding("file", f"There is none, and none is needed. It would be {settings.path}.")
    return settings, Finding("file", f"Read {settings.path}.")
