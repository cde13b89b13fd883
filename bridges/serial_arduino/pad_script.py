"""The main.py for a MicroPython board: one of the shipped scripts, with its constants filled in."""

import ast
import contextlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from urllib.parse import quote

from pentapad.address import Address
from pentapad.names import valid_name

WIRED_SCRIPTS = {"rp2": "pico.py", "esp32": "pico.py", "microbit": "microbit_pad.py"}  # by the board's sys.platform


@dataclass(frozen=True)
class Wifi:
    ssid: str
    password: str = field(repr=False)
    server: Address


def pad_script(platform: str, name: str, wifi: Wifi | None) -> bytes:
    if wifi is None:
        return _filled("firmware", f"micropython/{WIRED_SCRIPTS[platform]}", {"NAME": name})
    constants = {
        "SERVER": wifi.server.url,
        "ROOM": wifi.server.room or "",
        "INVITE": quote(wifi.server.invite or "", safe=""),
        "NAME": name,
        "WIFI_NAME, WIFI_PASSWORD": (wifi.ssid, wifi.password),
    }
    return _filled("examples", "starters/wifi_board.py", constants)


def name_in(script: bytes) -> str:
    """The player's name in one of our scripts. Empty for any other program."""
    if b"PENTAPAD 1" in script and (line := re.search(rb"(?m)^NAME = (.*)", script)):
        with contextlib.suppress(ValueError, SyntaxError):
            name = ast.literal_eval(line[1].decode())
            return (isinstance(name, str) and valid_name(name)) or ""
    return ""


def _filled(package: str, path: str, constants: Mapping[str, object]) -> bytes:
    lines = files(f"pentapad.{package}").joinpath(path).read_text(encoding="utf-8").splitlines()
    for number, line in enumerate(lines):
        if (constant := line.partition(" = ")[0]) in constants:
            lines[number] = f"{constant} = {constants[constant]!r}"
    return "".join(f"{line}\n" for line in lines).encode()
