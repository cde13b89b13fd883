import json
import os
import socket
import stat
import subprocess
import sys

import pytest

from pentapad.network import rank_addresses
from pentapad.testing import Screen, Server


def pentapad(*arguments, **environment):
    command = [sys.executable, "-m", "pentapad", *map(str, arguments)]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, timeout=60)


def assert_refused(result, *words):
    assert result.returncode == 1
    assert len(result.stderr.splitlines()) == 2, result.stderr
    assert all(word in result.stderr for word in words), result.stderr


@pytest.mark.parametrize(
    ("environment", "words"),
    [
        ({"PORT": "eighty"}, ["eighty", "1 to 65535"]),
        ({"PORT": "70000"}, ["70000", "1 to 65535"]),
        ({"LOG_LEVEL": "loud"}, ["loud", "warn"]),
        ({"MAZE_ROWS": "1"}, ["MAZE_ROWS", "2 to 64"]),
        ({"WS_PATH": "/pad"}, ["WS_PATH", "/ws"]),
    ],
    ids=str,
)
def test_a_bad_variable_gets_a_sentence_and_a_next_step(environment, words):
    assert_refused(pentapad("serve", "--host", "127.0.0.1", **environment), *words)


def test_a_bad_option_gets_a_sentence_and_a_next_step(tmp_path):
    (tmp_path / "bad.json").write_text(json.dumps({"width": 2, "height": 2, "tiles": [[0, 0], [0, 7]]}))
    assert_refused(pentapad("serve", "--map", tmp_path / "bad.json"), "Row 2, column 2", "5 ice")
    (tmp_path / "huge.json").write_text(" " * 1_000_001)
    assert_refused(pentapad("serve", "--map", tmp_path / "huge.json"), "over 1 MB")
    assert_refused(pentapad("serve", "--map", "harbor"), "Did you mean harbour?")
    assert_refused(pentapad("serve", "--public-url", "ftp://x"), "--public-url", "https://")


def test_a_taken_port_gets_a_sentence_and_a_next_step():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        assert_refused(pentapad("serve", "--host", "127.0.0.1", "--port", port), f"Port {port} is taken", "--port")


def test_a_map_file_is_served_and_offered_to_the_host_by_name(tmp_path):
    tiles = [[0, 0, 3], [0, 0, 4]]
    (tmp_path / "Our café.json").write_text(json.dumps({"width": 3, "height": 2, "tiles": tiles}), "utf-8-sig")
    with (
        Server("--map", tmp_path / "Our café.json", env={"LOG_LEVEL": " Warn "}) as server,
        Screen(server.url) as screen,
    ):
        assert screen.tiles == tiles
        assert server.host()["map"] == "Our café"


def test_the_key_is_private_outlives_a_restart_and_is_shown_by_pentapad_host(tmp_path):
    assert_refused(pentapad("host"), "No server has run on port 3000")
    with Server(env={"PENTAPAD_STATE_DIR": os.environ["PENTAPAD_STATE_DIR"]}) as server:
        key = server.host_key
        server.stop()
        server.start()
        assert f"http://localhost:{server.port}/host#key={key}" in pentapad("host", "--port", server.port).stdout
        assert key not in server.log
    assert stat.S_IMODE((tmp_path / "state" / f"host-key-{server.port}").stat().st_mode) == 0o600


def test_phones_are_offered_the_wifi_address_first():
    adapters = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("tun0", "10.8.0.2"), ("eth0", "169.254.3.4")]
    adapters += [("eth1", "10.0.0.5"), ("wlan0", "192.168.1.20")]
    assert rank_addresses(adapters) == ["192.168.1.20", "10.0.0.5", "172.17.0.1", "10.8.0.2", "169.254.3.4"]
