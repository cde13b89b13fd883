from contextlib import closing
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from pentapad import Controller
from pentapad.testing import Screen, Server
from tests.rigs.relay import Relay
from tests.rigs.talker import Talker
from tests.rigs.tanks import corridor_server, moving, new_room, open_fire, still, watch_for_shot
from tests.rigs.waiting import wait_for


def line(server, query="", **options):
    return Talker(f"{server.url}/line?{query}", **options)


def token_of(pad):
    return pad.wait_for("TOKEN").split()[1]


def test_every_form_of_line_steers(server, screen):
    forms = {
        "up": "U----",
        "down": b"0,1,0,0,0\r\n",
        "left": "---R-\n--L--\n",
        "right": '{"up":false,"down":false,"left":false,"right":true,"fire":false}',
    }
    with line(server, origin="file://", protocols=["arduino"]) as pad:
        for direction, text in forms.items():
            pad.say(text)
            screen.wait_for(lambda direction=direction: moving(screen, "Pad", direction))
        has_shot = watch_for_shot(screen, "Pad")
        pad.say("----F\n-----")
        screen.wait_for(has_shot)
        assert pad.protocol == "arduino"
    screen.wait_for(lambda: not screen.tank("Pad"))


def test_a_name_comes_from_the_query_or_the_hello_and_is_numbered_if_taken(server):
    with line(server, "name=Zo%C3%AB") as first, line(server) as second:
        assert first.wait_for("JOINED") == "JOINED Zoë\n"
        second.say("PENTAPAD 1 zoë")
        assert second.wait_for("JOINED") == "JOINED zoë 2\n"


def test_a_bad_line_is_explained_and_takes_no_seat(server, screen):
    with line(server) as pad:
        pad.say("up", b"\xff", "left")
        assert "U---F" in pad.wait_for('ERROR "up" was dropped')
        assert screen.events("PLAYER_JOINED") == []


def test_feedback_comes_as_lines(tmp_path):
    with corridor_server(tmp_path) as server, Screen(server.url) as screen, line(server, "name=Bob") as bob:
        with Controller("Ann", server.url) as ann:
            open_fire(screen, ann, "Bob")
            bob.wait_for("DIED")
        assert bob.heard[2:] == ["HIT\n", "HIT\n", "DIED\n"]


def test_a_token_takes_the_seat_back_and_stays_out_of_the_log():
    with Server(env={"LOG_LEVEL": "trace"}) as server, Screen(server.url) as screen, line(server, "name=Ann") as old:
        player = screen.wait_for(lambda: screen.tank("Ann"))["playerId"]
        with line(server, f"name=Ann&token={token_of(old)}") as new:
            new.say("U----")
            assert screen.wait_for(lambda: moving(screen, "Ann"))["playerId"] == player
            old.wait_for("REPLACED")
            wait_for(lambda: old.has_ended)
            server.host(remove=player)
            new.wait_for("REMOVED")
            wait_for(lambda: new.has_ended)
    assert token_of(old) not in server.log
    assert "Traceback" not in server.log


def test_a_dead_link_stops_the_tank(server, screen):
    with closing(Relay(server.port)) as link, line(link) as pad:
        pad.say("U----")
        screen.wait_for(lambda: moving(screen, "Pad"))
        link.go_dead()
        screen.wait_for(lambda: still(screen, "Pad"))


def test_only_a_hello_promises_a_heartbeat(server, screen):
    with line(server, "name=Quiet") as quiet, line(server) as hung:
        quiet.say("U----")
        screen.wait_for(lambda: moving(screen, "Quiet"))
        hung.say("PENTAPAD 1 Hung\nU----")
        hung.wait_for("four times a second")
        screen.wait_for(lambda: still(screen, "Hung"))
        assert moving(screen, "Quiet")


def test_it_waits_at_a_locked_room(server, screen):
    server.host(locked=True)
    with line(server, "name=Ann") as pad:
        pad.say("--L--")
        pad.wait_for("ERROR The host has stopped")
        server.host(locked=False)
        screen.wait_for(lambda: moving(screen, "Ann", "left"))


def test_it_joins_a_private_room_or_says_why_not(server):
    code = new_room(server)
    with Screen(server.url, code) as screen, line(server, f"name=Ann&room={code.lower()}"):
        screen.wait_for(lambda: screen.tank("Ann"))
    with line(server, "name=Ann&room=nonsense") as lost:
        assert "code" in lost.wait_for("ERROR")


@pytest.mark.parametrize("flood", [["U----\n" * 2500] * 20, ["U" * 20_000]], ids=["lines", "bytes"])
def test_a_flood_ends_the_connection_and_leaves_no_tank(server, screen, flood):
    with line(server, "name=Ann") as pad:
        screen.wait_for(lambda: screen.tank("Ann"))
        pad.say(*flood)
        wait_for(lambda: pad.has_ended)
        screen.wait_for(lambda: not screen.tank("Ann"))
    assert "Traceback" not in server.log


def test_a_browser_is_told_that_it_is_a_websocket(server):
    with pytest.raises(HTTPError) as refusal:
        urlopen(f"{server.url}/line")
    assert b"WebSocket" in refusal.value.read()
