"""The kiosk's own command line, with the real Chromium on a virtual screen."""

import ctypes
import json
import shlex
import subprocess

import pytest

from pentapad.address import parse_address
from pentapad.keys import key_for, own_invite
from pentapad.service.kiosk import BLANK_CURSOR, browser_arguments
from pentapad.testing import Server
from tests.rigs.needs import need_program
from tests.rigs.processes import PENTAPAD, Running, fetch
from tests.rigs.x_server import HEIGHT, WIDTH, screenshot, x_server


@pytest.fixture
def desktop():
    need_program("chromium")
    with x_server() as desktop:
        yield desktop


def kiosk_command(port):
    arguments = ["service", "print", "--user", "ann", "--kiosk", "serve", "--host", "127.0.0.1", "--port", str(port)]
    units = subprocess.check_output([*PENTAPAD, *arguments], text=True)
    return shlex.split(units.rpartition("ExecStart=")[2].splitlines()[0])


def shows_only_the_game(desktop):
    """The page's night blue all round the edge, where the desktop is black and Chromium's bars are not, and bricks."""
    pixel = screenshot(desktop)
    edge = [pixel(x, y) for x in range(0, WIDTH, 10) for y in (0, 20, HEIGHT - 1)]
    edge += [pixel(x, y) for x in (0, WIDTH - 1) for y in range(0, HEIGHT, 10)]
    middle = [pixel(x, y) for x in range(400, 880, 4) for y in range(100, 620, 4)]
    has_bricks = any(red > 150 and red > 1.6 * green > 1.6 * blue for red, green, blue in middle)
    return has_bricks and all(red < green < blue < 60 for red, green, blue in edge)


def test_it_waits_for_the_server_and_shows_the_game_full_screen_and_calls_nobody_else(desktop, tmp_path):
    net_log, chromium = tmp_path / "net.json", tmp_path / "chromium"
    chromium.write_text(f'#!/bin/sh\nexec {need_program("chromium")} --log-net-log="{net_log}" "$@"\n')
    chromium.chmod(0o755)
    with Server() as server:
        server.stop()
        with Running(*kiosk_command(server.port), env=desktop | {"PATH": f"{tmp_path}:/usr/bin:/bin"}) as kiosk:
            kiosk.wait_until(lambda: "Waiting for the server" in kiosk.log)
            server.start()
            kiosk.wait_until(lambda: shows_only_the_game(desktop), 180)
            assert json.loads(fetch(f"{server.url}/healthz"))["renderers"] == 1
            kiosk.wait_until(lambda: '"address":"127.0.0.1' in net_log.read_text())
            kiosk.ctrl_c()
            kiosk.process.wait(30)

    # Every line but the first few is an event, and the last may be cut short.
    names, _, *lines, _ = net_log.read_text().splitlines()
    kinds = {number: name for name, number in json.loads(names.rstrip(",") + "}")["constants"]["logEventTypes"].items()}
    events = [json.loads(line.rstrip("],")) for line in lines if line.startswith('{"params"')]
    attempts = [event["params"] for event in events if kinds[event["type"]] == "TCP_CONNECT_ATTEMPT"]
    assert {attempt["address"] for attempt in attempts if "address" in attempt} == {f"127.0.0.1:{server.port}"}
    assert not {"UDP_BYTES_SENT", "DNS_TRANSACTION", "HOST_RESOLVER_MANAGER_JOB"} & {kinds[e["type"]] for e in events}


def test_the_blank_cursor_is_one_that_x_can_load(tmp_path):
    need_program("xwd", "x11-apps")  # which brings the library
    (tmp_path / "left_ptr").write_bytes(BLANK_CURSOR)
    load = ctypes.CDLL("libXcursor.so.1").XcursorFilenameLoadImage
    load.restype = ctypes.POINTER(ctypes.c_uint32)
    image = load(bytes(tmp_path / "left_ptr"), 24)
    assert image[1:4] == [24, 1, 1]  # its nominal size, width and height


@pytest.mark.parametrize(
    ("programs", "env", "message"),
    [
        ({}, {}, "sudo apt install chromium"),
        ({"chromium": "true"}, {}, "sudo apt install cage"),
        ({"chromium": "true"}, {"DISPLAY": "unix:59999"}, "Cannot open the screen that DISPLAY names"),
        ({"chromium": "true", "Xwayland": "true", "cage": "echo No seat; exit 3"}, {}, "No seat"),
    ],
)
def test_what_is_missing_is_named(server, tmp_path, programs, env, message):
    need_program("chromium")
    for name, script in programs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    env = {"PATH": str(tmp_path), "DISPLAY": None, "WAYLAND_DISPLAY": None} | env
    with Running(*PENTAPAD, "kiosk", "--server", server.url, env=env) as kiosk:
        assert kiosk.process.wait(90) == 1
        assert message in kiosk.log
        assert "Traceback" not in kiosk.log


@pytest.mark.parametrize(("host", "is_told"), [("localhost", True), ("192.0.2.1", True), ("192.0.2.2", False)])
def test_it_finds_the_invitation_for_this_computers_server_and_shows_it_to_no_other(
    monkeypatch, tmp_path, host, is_told
):
    monkeypatch.setattr("pentapad.service.kiosk.lan_addresses", lambda: ["192.0.2.1"])
    key_for(3000, "invite")
    query = f"?kiosk&invite={own_invite(key_for(3000))}" if is_told else "?kiosk"
    assert browser_arguments(parse_address(host), tmp_path, wayland=True)[-1] == f"http://{host}:3000/{query}"
