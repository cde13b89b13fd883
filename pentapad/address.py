"""A server's address, as people type or paste it."""

import ipaddress
import os
import re
import unicodedata
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from .codes import normal_code
from .errors import Problem
from .keys import INVITE_VARIABLE
from .names import printable
from .settings import Settings

DEFAULT_PORT = 3000
DEFAULT_SERVER = f"http://127.0.0.1:{DEFAULT_PORT}"

_SCHEMES = {"http": "http", "https": "https", "ws": "http", "wss": "https"}
_USUAL_PORTS = {"http": 80, "https": 443}
# People paste whichever page they have open. What comes before it is a proxy's folder.
_PAGE = re.compile(r"(/(pad|host|build|results|line|ws|controller|renderer|healthz|socket\.io))?/*$", re.IGNORECASE)


class Address(NamedTuple):
    scheme: str
    host: str
    port: int
    path: str = ""  # the folder that a proxy serves pentapad under
    room: str | None = None
    invite: str | None = None  # the secret in the link of a server with --invite-only

    @property
    def url(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == _USUAL_PORTS[self.scheme] else f":{self.port}"
        return f"{self.scheme}://{host}{port}{self.path}"

    @property
    def is_this_computer(self) -> bool:
        return self.host in ("localhost", "127.0.0.1", "::1")


def parse_address(typed: str | None, room: str | None = None) -> Address:
    """Read a URL, a host or host:port. `room` wins over a `?room=` in the URL. Raises Problem."""
    typed = typed or os.environ.get("PENTAPAD_SERVER") or DEFAULT_SERVER
    text = unicodedata.normalize("NFKC", typed).replace("\u3002", ".").strip().strip("\"'<>")
    try:
        address = _parse(text)
    except ValueError:
        shown = re.sub(r"(?<=invite=)\w+|(?<=key=)\w+", "…", printable(typed))  # a service's errors go to a log
        raise Problem(
            f'"{shown[:80]}" is not a server\'s address.',
            "Give the one on the TV, such as 192.168.1.20:3000 or http://192.168.1.20:3000.",
        ) from None
    room = room or address.room
    if room and not normal_code(room):
        raise Problem(
            f'"{printable(room)[:20]}" is not a room code.',
            "A code is two letters and four digits, such as FL1234. Leave it out to play in the main room.",
        )
    invite = address.invite or os.environ.get(INVITE_VARIABLE) or None
    return address._replace(room=normal_code(room) if room else None, invite=invite)


def choose_address(server: str | None, room: str | None, settings: Settings) -> Address:
    """Flags win over the settings. An empty `room` is the main room."""
    address = parse_address(server or settings.server, room)
    if room == "":
        return address._replace(room=None)
    return address._replace(room=address.room or settings.room)


def _parse(text: str) -> Address:
    if re.fullmatch(r"[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*(%\w+)?", text):
        text = f"[{text}]"
    parts = urlsplit(text if "://" in text else f"//{text}")
    scheme = _SCHEMES.get(parts.scheme or "http")
    if not scheme or "@" in parts.netloc or parts.port == 0 or not re.fullmatch(r"[\w/.~%-]*", parts.path):
        raise ValueError(text)
    port = parts.port or (_USUAL_PORTS[scheme] if parts.scheme else DEFAULT_PORT)
    query = parse_qs(parts.query)
    room = next(iter(query.get("room", []) + query.get("code", [])), None)
    invite = next(iter(query.get("invite", [])), None)
    return Address(scheme, _host(parts.hostname or ""), port, _PAGE.sub("", parts.path, count=1), room, invite)


def _host(host: str) -> str:
    # The system would read 192.168.1, 192.168.1.020 or 3000 as some other computer's number, so be strict.
    if ":" in host or re.fullmatch(r"(.*\.)?(\d+|0x[0-9a-f]*)\.?", host):
        number = ipaddress.ip_address(host)
        return "127.0.0.1" if number.is_unspecified else str(number)
    if host in _SCHEMES or not re.fullmatch(r"([\w-]+\.)*[\w-]+\.?", host):
        raise ValueError(host)
    return host.encode("idna").decode()
