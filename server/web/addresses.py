"""Where a request comes from, and where guests should go."""

import ipaddress
from typing import TYPE_CHECKING

from pentapad.network import lan_addresses

if TYPE_CHECKING:
    from aiohttp import web

THIS_COMPUTER = "this computer"
EVERY_INTERFACE = (None, "", "0.0.0.0", "::")


def origin_of(request: "web.Request", behind_proxy: bool) -> str:
    """The client's address. A proxy's word for it is taken only if the proxy runs here."""
    ours = request.transport.get_extra_info("sockname") if request.transport else None
    if not (_is_loopback(request.remote) or (ours and ours[0] == request.remote)):
        return request.remote or "unknown"
    forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()[:50] if behind_proxy else ""
    return forwarded if forwarded and not _is_loopback(forwarded) else THIS_COMPUTER


def base_urls(host: str | None, port: int, public_url: str | None) -> list[str]:
    """The server's addresses for other devices, the likeliest first."""
    if public_url:
        return [public_url]
    hosts = lan_addresses() if host in EVERY_INTERFACE else []
    return [_url(name, port) for name in hosts] or [local_url(host, port)]


def local_url(host: str | None, port: int) -> str:
    return _url("localhost" if not host or host in EVERY_INTERFACE else host, port)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _is_loopback(address: str | None) -> bool:
    try:
        return ipaddress.ip_address(address or "").is_loopback
    except ValueError:
        return False
