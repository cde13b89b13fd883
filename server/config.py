"""What the server is started with, checked before anything opens."""

import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from pentapad.errors import Problem
from pentapad.names import printable

from .rooms.settings import Settings

LOG_LEVELS = {"trace": 5, "debug": logging.DEBUG, "info": logging.INFO, "warn": logging.WARNING, "error": logging.ERROR}
_OUR_PATHS = r"/((pad|host|build|line|healthz|qr\.svg)?/?|(api|static|socket\.io)(/.*)?)"


@dataclass(frozen=True)
class ServerConfig:
    host: str | None = None  # None is every interface
    port: int = 3000
    public_url: str | None = None
    show_skins: bool = False
    ws_path: str = "/ws"
    log_level: int = logging.INFO
    settings: Settings = field(default_factory=Settings)  # how each new room starts
    command: str = "serve"
    flags: frozenset[str] = frozenset()  # the settings that the command line gave, which win over a host's choices
    folders: tuple[str, ...] = ()  # the names of the games that came from --game FOLDER


def read_port(text: str) -> int:
    if (port := whole_number(text, 1, 65535)) is None:
        advice = "Set PORT or --port to a number from 1 to 65535, such as 3000."
        raise Problem(f'"{printable(text)}" is not a port number.', advice)
    return port


def read_log_level(environ: Mapping[str, str]) -> int:
    text = environ.get("LOG_LEVEL", "").strip() or "info"
    if (level := LOG_LEVELS.get(text.lower().replace("warning", "warn"))) is None:
        raise Problem(f'LOG_LEVEL is "{printable(text)}".', f"Set it to one of: {', '.join(LOG_LEVELS)}.")
    return level


def read_ws_path(environ: Mapping[str, str]) -> str:
    path = "/" + (environ.get("WS_PATH", "").strip() or "ws").removeprefix("/")
    if not re.fullmatch(r"[\w./~-]+", path, re.ASCII) or re.fullmatch(_OUR_PATHS, path, re.IGNORECASE):
        advice = "Choose a path of letters and digits that the server does not already use, such as /ws."
        raise Problem(f'WS_PATH cannot be "{printable(path)}".', advice)
    return path


def read_public_url(text: str) -> str:
    url = text.strip() if "://" in text else f"https://{text.strip()}"
    try:
        parts = urlsplit(url)
        is_good = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_good = False
    if not is_good or not url.isprintable() or re.search(r"[ ?#@]", url) or len(url) > 200:
        advice = "Give the address at which guests reach the TV page, such as https://party.example."
        raise Problem(f'--public-url cannot be "{printable(text)}".', advice)
    return parts.geturl().rstrip("/").removesuffix("/pad")


def whole_number(text: str, least: int, most: int) -> int | None:
    digits = text.strip()
    return int(digits) if digits.isdecimal() and len(digits) < 10 and least <= int(digits) <= most else None
