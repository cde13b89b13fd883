"""Past each limit the refusal is clear and no button stays held, on a server with little memory to spare."""

import contextlib
import json
import resource

import pytest

from pentapad.testing import Screen, Server
from tests.rigs.processes import status
from tests.rigs.tanks import moving
from tests.server.web.raw import IDLE, Raw, http
from tests.server.web.test_transport import polling_channel


@pytest.fixture
def server():
    with Server(env={"LOG_LEVEL": "trace"}) as server:
        cap = status(server.pid, "VmData") * 1024 + 200_000_000
        resource.prlimit(server.pid, resource.RLIMIT_DATA, (cap, cap))
        resource.prlimit(server.pid, resource.RLIMIT_CPU, (30, 30))
        yield server
        assert http(f"{server.url}/healthz")[0] == 200
        assert "Traceback" not in server.log


@pytest.fixture
def driver(server, screen):
    with Raw(server) as pad:
        pad.token = pad.register("Ann")["resumeToken"]
        pad.hold("up")
        screen.wait_for(lambda: moving(screen, "Ann"))
        yield pad


def test_a_message_that_is_too_large_ends_the_connection(driver, screen):
    with contextlib.suppress(ConnectionError):
        driver.emit("INPUT", IDLE | {"padding": "x" * 20_000})
    assert driver.is_closed_soon()
    assert screen.wait_for(lambda: not screen.tank("Ann"))


def test_a_poll_that_is_too_large_ends_the_connection(server, screen):
    channel = polling_channel(server, "/controller")
    http(channel, b'42/controller,["REGISTER_USER",{"name":"Ann"}]')
    screen.wait_for(lambda: screen.tank("Ann"))
    assert http(channel, b"4" * 20_000)[0] == 400
    assert screen.wait_for(lambda: not screen.tank("Ann"))


def test_a_flood_ends_the_connection(driver, screen):
    message = f"42/controller,{json.dumps(['INPUT', IDLE | {'up': True}], separators=(',', ':'))}"
    with contextlib.suppress(ConnectionError):
        for _ in range(100):
            driver.send(*[message] * 2000)
    assert screen.wait_for(lambda: not screen.tank("Ann"))


def test_a_thousand_messages_at_once_are_no_flood(driver, screen):
    for _ in range(500):
        driver.hold("left")
        driver.hold("right")
    driver.hold("down")
    assert screen.wait_for(lambda: screen.tank("Ann")["direction"] == "down")


def test_one_address_may_hold_a_thousand_connections(server):
    handshake = f"{server.url}/socket.io/?EIO=4&transport=polling"
    replies = (http(handshake) for _ in range(3000))  # on a slow machine the first ones time out meanwhile
    opened, refusal = next((count, body) for count, (status, body, _) in enumerate(replies) if status != 200)
    assert opened >= 1000
    assert b"too many connections" in refusal


def test_secrets_reach_no_renderer_page_or_log(server, screen, driver):
    room = json.loads(http(f"{server.url}/api/rooms", {})[1])
    with Screen(server.url, room["code"]) as private:
        seen = [tv.events(name) for tv in (screen, private) for name in ("ROOM", "ROSTER", "PLAYER_JOINED", "STATE")]
    public = repr(
        [seen, server.log, server.host(), [http(server.url + path)[1] for path in ("/", "/host", "/healthz")]]
    )
    assert "Ann" in public
    assert [secret for secret in (driver.token, server.host_key, room["hostKey"]) if secret in public] == []


def test_a_name_cannot_reach_the_terminal_as_anything_but_text(server, screen):
    with Raw(server) as pad:
        pad.register("\x1b[2J\nAnn\x9b%s")
        screen.wait_for(lambda: "joined" in server.log)
    assert "[2J Ann%s joined" in server.log
    assert "\x1b" not in server.log


def test_no_route_serves_a_file_from_outside_the_pages(server):
    for path in ("../eslint.config.js", "%2e%2e/eslint.config.js", "..%2fREADME.md", "__init__.py", "tv"):
        assert http(f"{server.url}/static/{path}")[0] == 404
    assert http(f"{server.url}/static/tv/index.html")[0] == 200
