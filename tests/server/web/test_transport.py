import json
import os
import signal
import socket
import time

import pytest

from pentapad import Controller
from pentapad.testing import Screen, Server
from tests.rigs.tanks import moving
from tests.server.web.raw import IDLE, Raw, http


def polling_channel(server, namespace):
    base = f"{server.url}/socket.io/?EIO=4&transport=polling"
    channel = f"{base}&sid={json.loads(http(base)[1][1:])['sid']}"
    http(channel, f"40{namespace},".encode())
    return channel


def test_cors_is_open_on_socket_io_only(server):
    asking = {"Origin": "file://", "Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "x-pad"}
    status, _, headers = http(f"{server.url}/socket.io/?EIO=4&transport=polling", headers=asking, method="OPTIONS")
    assert (status, headers["Access-Control-Allow-Origin"], headers["Access-Control-Allow-Headers"]) == (
        204,
        "*",
        "x-pad",
    )
    assert "Access-Control-Allow-Origin" not in http(f"{server.url}/healthz", headers=asking)[2]
    assert http(f"{server.url}/socket.io/?EIO=3&transport=polling")[0] == 400


def test_the_default_namespace_is_silent_and_others_are_invalid(server):
    with Raw(server, "/") as root, Raw(server, "/controllers") as wrong:
        assert root.answer.startswith('40{"sid"')
        assert wrong.answer == '44/controllers,{"message":"Invalid namespace"}'


def test_one_connection_may_both_play_and_watch(server):
    with Raw(server) as both:
        both.send("40/renderer,")
        both.register("Ann")
        both.hold("left")
        assert both.expect("STATE", lambda state: state["tanks"] and state["tanks"][0]["isMoving"])


def test_no_input_of_a_long_polling_burst_is_lost(server, screen):
    channel = polling_channel(server, "/controller")
    held = [IDLE | {("left", "right")[number % 2]: True} for number in range(99)] + [IDLE | {"down": True}]
    messages = [["REGISTER_USER", {"name": "Ann"}], *(["INPUT", buttons] for buttons in held)]
    assert http(channel, "\x1e".join(f"42/controller,{json.dumps(message)}" for message in messages).encode())[0] == 200
    assert screen.wait_for(lambda: moving(screen, "Ann") and screen.tank("Ann")["direction"] == "down")


def test_the_stock_python_client_can_watch_a_busy_room_by_polling(server):
    channel = polling_channel(server, "/renderer")
    pads = [Raw(server) for _ in range(30)]
    for number, pad in enumerate(pads):
        with pad:
            pad.register(f"P{number}")
    polls = [http(channel)[1].decode().split("\x1e") for _ in range(12)]
    assert max(map(len, polls)) == 16  # the most that it accepts
    assert sum("PLAYER_JOINED" in message for poll in polls for message in poll) == 30


def test_a_silent_pad_stops_but_keeps_its_seat_and_carries_on_when_heard(server, screen):
    with Raw(server) as pad:
        pad.register("Ann")
        pad.hold("up")
        began = screen.wait_for(lambda: moving(screen, "Ann") and screen.state["tick"])
        screen.wait_for(lambda: not moving(screen, "Ann"))
        screen.wait_for(lambda: screen.state["tick"] > began + 10_000)
        assert screen.tank("Ann")
        pad.send("3")
        screen.wait_for(lambda: moving(screen, "Ann"))
        assert screen.wait_for(lambda: screen.events("PLAYER_LEFT"), timeout=60)  # silent again, for good


def test_a_frozen_screen_skips_to_the_present_with_the_map_put_right(tmp_path):
    walled = [[int(x > 1) for x in range(12)]] * 2
    (tmp_path / "map.json").write_text(json.dumps({"width": 12, "height": 2, "tiles": walled}))
    with (
        Server("--map", tmp_path / "map.json") as server,
        Screen(server.url) as live,
        Raw(server, "/renderer") as frozen,
    ):
        froze_at = frozen.expect("STATE")["tick"]
        live.wait_for(lambda: live.state["tick"] > froze_at + 8000)
        with Controller("Ann", server.url) as ann:
            ann.press("right")
            ann.press("fire")
            live.wait_for(lambda: live.tiles[0][2] == 0)
        live.wait_for(lambda: not live.state["scoreboard"])
        thawed_at, stale, tiles = live.state["tick"], 0, None
        while (message := frozen.next_event())[0] != "STATE" or message[1]["tick"] < thawed_at:
            stale += message[0] == "STATE"
            tiles = message[1]["tiles"] if message[0] == "MAP" else tiles
        assert stale <= 5 * 31
        assert tiles == live.tiles


def test_states_are_compressed_for_other_computers_only():
    with Server("--bots", "12", "--public-url", "https://party.test") as server:
        ratios = []
        for headers in ([], [("X-Forwarded-For", "192.0.2.7")]):
            with Raw(server, "/renderer", headers=headers, deflate=True) as tv:
                tv.expect("STATE", lambda state: len(state["scoreboard"]) == 12)
                before, text = tv.bytes_read, sum(len(tv.receive()) for _ in range(60))
                ratios.append((tv.bytes_read - before) / text)
        assert ratios[1] < 0.4 < ratios[0]


@pytest.mark.parametrize("keeps_context", [True, False])
def test_a_compressed_screen_sees_the_same_states_as_a_plain_one_even_after_falling_behind(keeps_context):
    far = [("X-Forwarded-For", "192.0.2.7")]
    with (
        Server("--bots", "12", "--public-url", "https://party.test") as server,
        Screen(server.url) as plain,
        Raw(server, "/renderer", headers=far, deflate=True, keeps_context=keeps_context) as tv,
    ):
        froze_at = tv.expect("STATE", lambda state: len(state["scoreboard"]) == 12)["tick"]
        plain.wait_for(lambda: plain.state["tick"] > froze_at + 6000)
        states = [tv.expect("STATE") for _ in range(200)]
        plain.wait_for(lambda: plain.state["tick"] > states[-1]["tick"])
        by_tick = {state["tick"]: state for state in plain.events("STATE")}
    assert states == [by_tick[state["tick"]] for state in states]


GARBAGE = ["", "x", "2", "4", "42", "44", "42/controller,", "42/controller,{}", "42/controller,[7]", b"\xff"]
GARBAGE += [
    '42/controller,["disconnect"]',
    '42/controller,["connect",1]',
    '451-/controller,["INPUT",{}]',
    "43/controller,1",
]
GARBAGE += ["42/controller," + "[" * 16_000, '42/controller,["INPUT",' + "9" * 5000 + "]", '42/nowhere,["INPUT"]']
GARBAGE += ['42/controller,1["REGISTER_USER"]', '42/controller,["INPUT",1,2,3]', "40/controller,", "41/renderer,"]


def test_no_message_stops_the_server_or_leaves_a_traceback(server, screen):
    with Raw(server) as pad:
        pad.register("Ann")
        pad.send(*GARBAGE)
        assert "valid JSON" in pad.expect("INPUT_DROPPED")["reason"]
        pad.hold("left")
        assert screen.wait_for(lambda: moving(screen, "Ann"))
    with socket.create_connection(("127.0.0.1", server.port)) as stranger:
        stranger.sendall(b"\x16\x03\x01\x02\x00 a phone that tried https\r\n\r\n")
        stranger.recv(1000)
    assert "Traceback" not in server.log


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_the_server_exits_with_clients_connected(server, number):
    channel = polling_channel(server, "/renderer")
    with Raw(server, "/renderer") as tv, Raw(server) as pad:
        pad.register("Ann")
        os.kill(server.pid, number)
        assert tv.is_closed_soon()
        deadline = time.monotonic() + 10  # the library alone would take 45 s
        while not (ended := os.waitid(os.P_PID, server.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)):
            assert time.monotonic() < deadline, channel
            time.sleep(0.05)
    assert ended.si_status == 0
    assert "Traceback" not in server.log
