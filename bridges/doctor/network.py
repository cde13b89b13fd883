"""Whether the server answers and how fast, whether its port is free, and where phones should go."""

import asyncio
import socket
import statistics
import time

from pentapad.address import Address, choose_address
from pentapad.client.link import Json, TurnedAway, connect
from pentapad.errors import Problem
from pentapad.network import lan_addresses
from pentapad.settings import Settings

from ..finding import Finding
from ..status import SLOW_ROUND_TRIP_MS

PINGS = 5
PING_GAP_SECONDS = 0.15  # long enough for a Wi-Fi radio to doze off, as it does between presses
ANSWER_SECONDS = 10


def check(settings: Settings, server: str | None, room: str | None, port: int) -> list[Finding]:
    named = server or settings.server
    try:
        address = choose_address(named or f"127.0.0.1:{port}", room, settings)
    except Problem as problem:
        return [Finding("server", problem)]
    try:
        round_trip_ms, join_url = asyncio.run(_visit(address))
    except Problem as problem:
        if isinstance(problem, TurnedAway) or not address.is_this_computer:
            return [Finding("server", problem)]
        return _without_a_server(address, problem if named else None)
    return [Finding("server", _speed(address, round_trip_ms)), Finding("phones", _phones(address, join_url))]


async def _visit(address: Address) -> tuple[float, str]:
    """The median round trip, and the address that the TV shows to phones. It takes no seat in the game."""
    join_url: asyncio.Queue[str] = asyncio.Queue()
    trips = []

    def on_event(event: str, data: Json) -> None:
        if event == "ROOM":
            join_url.put_nowait(str(data.get("joinUrl")))

    try:
        async with asyncio.timeout(ANSWER_SECONDS):
            async with connect(address, "/controller", on_event) as link:
                for _ in range(PINGS):
                    await asyncio.sleep(PING_GAP_SECONDS)
                    sent = time.perf_counter()
                    await link.ask("PING")
                    trips.append((time.perf_counter() - sent) * 1000)
            async with connect(address, "/renderer", on_event):
                return statistics.median(trips), await join_url.get()
    except TimeoutError:
        raise Problem(
            f"The server at {address.url} connects, but does not answer as pentapad does.",
            "If it is another program's game server, pads may still work. If it is pentapad, restart it.",
        ) from None


def _speed(address: Address, round_trip_ms: float) -> Problem | str:
    if round_trip_ms > SLOW_ROUND_TRIP_MS and not address.is_this_computer:
        return Problem(
            f"The server at {address.url} takes {round_trip_ms:.0f} ms to answer, which players will feel.",
            "Use a cable, move nearer the router, or turn Wi-Fi power saving off on both computers.",
        )
    return f"{address.url} answers in {round_trip_ms:.1f} ms."


def _without_a_server(address: Address, problem: Problem | None) -> list[Finding]:
    """No server on this computer is no fault, unless the user has named one."""
    if not _is_free(address.port):
        other_port = 3002 if address.port == 3001 else 3001
        taken = Problem(
            f"Port {address.port} is taken by another program, or is not yours to use.",
            f"Stop that program, or choose another port: pentapad play --port {other_port}",
        )
        return ([Finding("server", problem)] if problem else []) + [Finding("port", taken)]
    return [
        Finding("server", problem or "None is running on this computer. To start one: pentapad play"),
        Finding("port", f"{address.port} is free."),
        Finding("phones", _phones(address, None)),
    ]


def _is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def _phones(address: Address, join_url: str | None) -> str:
    if not address.is_this_computer:
        return f"They should open {join_url}"
    hosts = lan_addresses()
    if not hosts:
        return "This computer is on no network, so only its own pads can play. For phones, join one or make a hotspot."
    if join_url and join_url.startswith(("http://127.", "http://localhost", "http://[::1]")):
        return "The server listens only to this computer. For phones, start it without --host."
    join_url = join_url or f"http://{hosts[0]}:{address.port}/pad"
    others = [host for host in hosts if f"//{host}:" not in join_url]
    otherwise = f" (on another network, try {' or '.join(others)})" if others else ""
    return f"They should open {join_url}{otherwise}"
