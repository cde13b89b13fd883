import logging
import subprocess
import sys
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from pentapad import Controller, Problem
from pentapad.client import async_controller
from pentapad.testing import Screen, Server
from tests.rigs.needs import ROOT, need_node
from tests.rigs.processes import Running
from tests.rigs.relay import Relay
from tests.rigs.tanks import corridor_server, moving, open_fire, still, watch_for_shot
from tests.rigs.waiting import wait_for


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(async_controller, "REFUSED_RETRY_SECONDS", 0.3)


def test_it_drives_stops_and_leaves(server, screen):
    with Controller("Ann", f"127.0.0.1:{server.port}") as pad:
        pad.press("Left")
        assert screen.wait_for(lambda: moving(screen, "Ann", "left"))["playerId"] == pad.player_id
        pad.release("left")
        screen.wait_for(lambda: still(screen, "Ann"))
        assert wait_for(lambda: pad.round_trip_ms) > 0
        with pytest.raises(ValueError, match="The five are 'up'"):
            pad.press("jump")
    screen.wait_for(lambda: not screen.tank("Ann"))
    wait_for(lambda: not [thread for thread in threading.enumerate() if thread.name == "pentapad events"])


def test_a_tap_counts(server, screen):
    with Controller("Ann", server.url) as pad:
        has_shot = watch_for_shot(screen, "Ann")
        pad.tap("fire")
        screen.wait_for(has_shot)


def test_threads_that_press_at_once_keep_each_others_buttons(server, screen):
    def drum(button):
        for _ in range(10):
            pad.tap(button)

    with Controller("Ann", server.url) as pad:
        pad.press("down")
        threads = [threading.Thread(target=drum, args=[button]) for button in ("up", "left", "right")]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        has_shot = watch_for_shot(screen, "Ann")
        pad.tap("fire")
        screen.wait_for(lambda: has_shot() and moving(screen, "Ann", "down"))


def test_a_taken_name_gets_a_number(server):
    name = "Abcdefghijklmnopqrst"
    with Controller(name, server.url), Controller(name, server.url) as second, Controller(name, server.url) as third:
        assert (second.name, third.name) == ("Abcdefghijklmnopqr 2", "Abcdefghijklmnopqr 3")


def test_a_name_that_can_never_work_is_refused_at_once(server):
    with pytest.raises(Problem, match="cannot be a player's name"):
        Controller("\u200b", server.url)


def test_it_waits_for_the_server_and_outlives_its_restart(server, screen, caplog):
    server.stop()
    with Controller("Ann", server.url, wait=False) as pad:
        assert "Waiting for the server" in wait_for(lambda: pad.problem).cause
        has_shot = watch_for_shot(screen, "Ann")
        pad.tap("fire")
        pad.press("up")
        server.start()
        screen.wait_for(lambda: moving(screen, "Ann", "up"))
        assert not has_shot()
        assert [record.name for record in caplog.records if record.levelno >= logging.WARNING] == ["pentapad"]
        server.stop()
        pad.hold("left")
        server.start()
        screen.wait_for(lambda: moving(screen, "Ann", "left"))


def test_it_notices_a_dead_link_and_is_the_same_player(server, screen, monkeypatch):
    monkeypatch.setattr(async_controller, "PING_SECONDS", 0.1)
    monkeypatch.setattr(async_controller, "DEAD_LINK_SECONDS", 1)
    with closing(Relay(server.port)) as link, Controller("Ann", link.url) as pad:
        player = pad.player_id
        wait_for(lambda: pad.round_trip_ms)
        link.go_dead()
        pad.press("right")
        assert screen.wait_for(lambda: moving(screen, "Ann", "right"))["playerId"] == player


def test_it_waits_while_the_room_is_locked(server):
    server.host(locked=True)
    with Controller("Ann", server.url, wait=False) as pad:
        assert "will not seat" in wait_for(lambda: pad.problem).cause
        server.host(locked=False)
        assert pad.wait_until_joined(60)
        assert pad.problem is None


def test_an_unknown_room_is_named(server):
    with Controller("Ann", server.url, room="zz-0000", wait=False) as pad:
        assert "no room ZZ0000" in wait_for(lambda: pad.problem).cause
    with pytest.raises(Problem, match="no room ZZ0000"):
        Screen(server.url, "ZZ0000")


def test_a_removed_player_stays_out(server):
    with closing(Relay(server.port)) as link, Controller("Ann", link.url) as pad:
        server.host(remove=pad.player_id)
        pad.wait(60)
        assert not pad.active
        pad.press("up")
        with Controller("Ann", server.url) as another:
            assert (another.name, link.connections) == ("Ann", 1)


def test_it_follows_the_host_renaming_it(server):
    with Controller("Ann", server.url) as pad:
        server.host(rename=pad.player_id, name="Annie")
        wait_for(lambda: pad.name == "Annie")


def test_a_name_that_the_host_chose_outlasts_a_restart_but_stays_in_its_event(tmp_path):
    settings = tmp_path / "settings.toml"
    settings.write_text('[play]\nevent = "7B"')
    with Server("--rules", "party", "--config", settings) as server, Controller("Pad", server.url) as pad:

        def names_in(event):
            server.stop()
            settings.write_text(f'[play]\nevent = "{event}"')
            server.start()
            wait_for(lambda: server.host()["players"])
            return [guest["name"] for guest in server.host()["guests"]]

        server.host(rename=pad.player_id, name="Annie")
        wait_for(lambda: pad.name == "Annie")
        assert [names_in("7C"), names_in("7B")] == [["Pad"], ["Annie"]]


def test_feedback_arrives_even_after_a_handler_fails(tmp_path, caplog):
    hits, deaths = [], []
    with (
        corridor_server(tmp_path) as server,
        Screen(server.url) as screen,
        Controller("Ann", server.url) as ann,
        Controller("Bob", server.url) as bob,
    ):
        bob.on_hit = lambda hit: hits.append(hit) or 1 / 0
        bob.on_death = deaths.append
        open_fire(screen, ann, "Bob")
        wait_for(lambda: deaths)
    assert [(hit.shot_by, hit.hp_remaining) for hit in hits] == [("Ann", 2), ("Ann", 1)]
    assert deaths[0].killed_by == "Ann"
    assert "ZeroDivisionError" in caplog.text


def test_a_server_of_the_plain_protocol_needs_no_ping_and_gets_every_change_in_order(monkeypatch):
    monkeypatch.setattr(async_controller, "DEAD_LINK_SECONDS", 0)
    script = """
        const http = require("node:http").createServer();
        new (require("socket.io").Server)(http).of("/controller").on("connection", (socket) => {
          socket.on("REGISTER_USER", (user, answer) => answer({ ok: true, playerId: "p" }));
          socket.on("INPUT", (input) => console.log(Object.keys(input).filter((key) => input[key]).join() || "none"));
          socket.on("disconnect", () => console.log("left"));
        });
        http.listen(0, "127.0.0.1", () => console.log(`127.0.0.1:${http.address().port}`));
    """
    with Running(need_node(), "--input-type=commonjs", "--eval", script, cwd=ROOT) as plain:
        plain.wait_for("127.0.0.1")
        with Controller("Ann", plain.lines[0]) as pad:
            pad.press("up")
            for _ in range(50):
                pad.tap("fire")
        plain.wait_for("left")
        assert plain.lines[1:] == ["none", "up", *["up,fire", "up"] * 50, "left"]


def test_a_redirect_is_not_followed(server):
    class SignInPage(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(302)
            self.send_header("Location", elsewhere.url + self.path)
            self.end_headers()

    with closing(Relay(server.port)) as elsewhere, HTTPServer(("127.0.0.1", 0), SignInPage) as portal:
        threading.Thread(target=portal.serve_forever, daemon=True).start()
        with Controller("Ann", f"127.0.0.1:{portal.server_port}", wait=False) as pad:
            assert "is not a game server" in wait_for(lambda: pad.problem).cause
        portal.shutdown()
        assert elsewhere.connections == 0


def test_https_to_a_plain_server_is_explained(server):
    with Controller("Ann", f"https://127.0.0.1:{server.port}", wait=False) as pad:
        assert "http://" in wait_for(lambda: pad.problem).advice


def test_a_name_lookup_that_hangs_does_not_keep_the_program_alive():
    script = """if True:
        import socket, threading, pentapad
        asked = threading.Event()
        socket.getaddrinfo = lambda *arguments, **options: asked.set() or threading.Event().wait()
        with pentapad.Controller("Ann", "localhost", wait=False):
            asked.wait()
    """
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60, check=True).stderr == b""


def test_a_bridges_help_imports_no_network_library():
    script = "import sys, pentapad.bridges.command; print({'aiohttp', 'asyncio', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
