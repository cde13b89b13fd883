import asyncio
import contextlib
import socket
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from pentapad.bridges.doctor import network
from pentapad.client.loop_thread import LoopThread
from pentapad.errors import Problem
from pentapad.settings import load_settings
from pentapad.testing import Server
from tests.rigs.processes import free_port

ELSEWHERE = "127.0.0.2"  # loopback too, but the doctor takes it for another computer


@pytest.fixture(scope="module")
def server():
    with Server() as server:
        yield server


def check(server=None, room=None, port=None):
    return {finding.subject: finding.verdict for finding in network.check(load_settings(), server, room, port)}


def faults(verdicts):
    return {subject: str(verdict) for subject, verdict in verdicts.items() if isinstance(verdict, Problem)}


@contextlib.contextmanager
def far_away(server, delay):
    """The server, behind a link that holds everything for `delay` seconds each way."""

    async def copy(reader, writer):
        with contextlib.suppress(OSError), contextlib.closing(writer):
            while data := await reader.read(65536):
                await asyncio.sleep(delay)
                writer.write(data)

    async def accept(reader, writer):
        with contextlib.suppress(asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", server.port)
            await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))

    async def relay():
        await (await asyncio.start_server(accept, sock=listener)).serve_forever()

    listener = socket.create_server((ELSEWHERE, 0))
    with contextlib.closing(LoopThread(relay)):
        yield f"{ELSEWHERE}:{listener.getsockname()[1]}"


def test_a_running_server_is_timed_and_its_port_is_no_fault(server):
    verdicts = check(port=server.port)
    assert faults(verdicts) == {}
    assert verdicts["server"].startswith(f"{server.url} answers in ")
    assert server.host()["players"] == []


def test_no_server_is_a_fault_only_if_one_was_named():
    port = free_port()
    assert faults(check(port=port)) == {}
    assert check(port=port)["port"] == f"{port} is free."
    assert "pentapad play" in faults(check(f"127.0.0.1:{port}"))["server"]


def test_a_port_that_another_program_has_taken():
    with ThreadingHTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as other:
        threading.Thread(target=other.serve_forever).start()
        port = other.server_port
        taken = faults(check(port=port))
        other.shutdown()
    assert list(taken) == ["port"]
    assert f"Port {port} is taken" in taken["port"]
    assert "pentapad play --port" in taken["port"]
    assert faults(check(port=port)) == {}


def test_a_slow_link(server, monkeypatch):
    monkeypatch.setattr(network, "SLOW_ROUND_TRIP_MS", 400)  # so that a busy machine is not a slow link
    with far_away(server, 0.21) as address:
        assert "power saving" in faults(check(address))["server"]
    with far_away(server, 0) as address:
        verdicts = check(address)
    assert faults(verdicts) == {}
    assert verdicts["phones"].startswith("They should open http://")


def test_a_server_that_has_gone_from_another_computer(server):
    with far_away(server, 0) as address:
        pass
    assert list(faults(check(address))) == ["server"]


def test_a_room_that_does_not_exist(server):
    assert "Check the code on the TV" in faults(check(room="ZZ0000", port=server.port))["server"]


def test_a_game_by_invitation_is_not_another_program():
    with Server("--invite-only") as server:
        for found in (faults(check(port=server.port)), faults(check(server.url))):
            assert list(found) == ["server"]
            assert "is by invitation" in found["server"]


def test_a_mistyped_address():
    assert "is not a server's address" in faults(check("http://"))["server"]
