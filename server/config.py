"""What the server is started with, checked before anything opens."""

import hashlib
import logging
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from pentapad.errors import Problem
from pentapad.names import clean_name, printable

from .rooms.settings import Settings

LOG_LEVELS = {"trace": 5, "debug": logging.DEBUG, "info": logging.INFO, "warn": logging.WARNING, "error": logging.ERROR}
_OUR_PATHS = r"/((pad|host|build|line|healthz|logo|results(\.csv)?|qr\.svg)?/?|(api|static|socket\.io)(/.*)?)"
MAX_TITLE_LENGTH = 60
MAX_LOGO_BYTES = 2_000_000
LOGO_TYPES = {".svg": "svg+xml", ".jpg": "jpeg", **{f".{kind}": kind for kind in ("png", "jpeg", "gif", "webp")}}


class Logo(NamedTuple):
    content: bytes
    content_type: str
    edition: str  # changes with the content, so that browsers may keep it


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
    event: str = ""
    title: str = ""
    logo: Logo | None = None
    invite_only: bool = False
    settings_file: Path | None = None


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


def read_title(flag: str, text: str | None) -> str:
    title = clean_name(text or "")
    if text and not 0 < len(title) <= MAX_TITLE_LENGTH:
        raise Problem(f'{flag} cannot be "{printable(text[:80])}".', f"Use 1 to {MAX_TITLE_LENGTH} visible characters.")
    return title


def read_logo(text: str) -> Logo:
    path = Path(os.path.expanduser(text))  # noqa: PTH111 (Path raises on ~ before an unknown user)
    advice = "Give a PNG, JPEG, GIF, WebP or SVG file of up to 2 MB."
    try:
        with path.open("rb") as file:
            content = file.read(MAX_LOGO_BYTES + 1)
    except (OSError, ValueError) as error:
        raise Problem(f"Cannot open the logo {printable(text)}: {getattr(error, 'strerror', error)}.", advice) from None
    if path.suffix.lower() not in LOGO_TYPES or not content:
        raise Problem(f"The logo {printable(text)} is not a picture that every browser shows.", advice)
    if len(content) > MAX_LOGO_BYTES:
        raise Problem(f"The logo {printable(text)} is over 2 MB.", "Save a smaller copy. 600 pixels across is plenty.")
    return Logo(content, f"image/{LOGO_TYPES[path.suffix.lower()]}", hashlib.sha256(content).hexdigest()[:8])


def whole_number(text: str, least: int, most: int) -> int | None:
    digits = text.strip()
    return int(digits) if digits.isdecimal() and len(digits) < 10 and least <= int(digits) <= most else None
