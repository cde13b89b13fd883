import os
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from pentapad import Controller
from pentapad.address import choose_address
from pentapad.bridges.device import Found
from pentapad.bridges.options import BridgeOptions
from pentapad.bridges.players import choose_name
from pentapad.files import state_path
from pentapad.settings import Settings
from pentapad.testing import Screen
from tests.rigs.processes import Running
from tests.rigs.relay import Relay
from tests.rigs.tanks import corridor_server, moving, open_fire, still, watch_for_shot
from tests.rigs.waiting import wait_for

SCRIPT = Path(__file__).with_name("scripted_bridge.py")
CHOSEN, MADE_UP = False, True


def bridge_to(server, *arguments, **env):
    return Running(sys.executable, "-P", SCRIPT, "--server", server.url, *arguments, env=env, stdin=subprocess.PIPE)


def saved_tokens():
    return [path.read_text() for path in state_path("tokens").glob("[!.]*")]


def test_a_jogged_cable_goes_unnoticed_on_the_tv(server, screen):
    with bridge_to(server) as bridge:
        bridge.type("found a")
        bridge.wait_for("playing")
        bridge.type("lost a", "found a", "hold a up")
        screen.wait_for(lambda: moving(screen, "Pad"))
        assert screen.events("PLAYER_LEFT") == []


@pytest.mark.parametrize("end", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_player_outlives_the_bridge(server, screen, end):
    with bridge_to(server) as bridge:
        bridge.type("found a")
        player = screen.wait_for(lambda: screen.tank("Pad"))["playerId"]
        (token,) = wait_for(saved_tokens)
        bridge.process.send_signal(end)
        bridge.wait_for_end()
        assert all(line.startswith(("Watching", "pad a: ")) for line in bridge.lines)
        assert not bridge.count(token)
    screen.wait_for(lambda: not screen.tank("Pad"))
    with bridge_to(server) as bridge:
        bridge.type("found a")
        assert screen.wait_for(lambda: screen.tank("Pad"))["playerId"] == player


def test_an_absent_server_is_one_line_for_all_devices(server, screen):
    server.stop()
    with bridge_to(server) as bridge:
        bridge.type("found a Ann", "found b Bob", "hold b down")
        bridge.wait_for("Waiting for the server")
        server.start()
        screen.wait_for(lambda: still(screen, "Ann") and moving(screen, "Bob", "down"))
        assert bridge.count("Waiting for the server") == 1


def test_an_idle_gamepad_takes_no_seat_and_its_first_tap_counts(server, screen):
    with bridge_to(server, KIND="gamepad") as bridge:
        bridge.type("idle a")
        screen.wait_for(lambda: any(event["served"] for event in screen.events("GAMEPADS_SERVED")))
        assert screen.events("PLAYER_JOINED") == []
        has_shot = watch_for_shot(screen, "Pad")
        bridge.type("hold a fire", "hold a")
        screen.wait_for(has_shot)


def test_a_removed_pad_stays_out_until_it_is_replugged(server, screen):
    with closing(Relay(server.port)) as link, bridge_to(link) as bridge:
        bridge.type("found a")
        server.host(remove=screen.wait_for(lambda: screen.tank("Pad"))["playerId"])
        bridge.wait_for("removed by the host")
        bridge.type("hold a up", "found a", "found b Bob")
        screen.wait_for(lambda: screen.tank("Bob"))
        assert (screen.tank("Pad"), link.connections) == (None, 2)
        tokens = wait_for(lambda: len(saved_tokens()) == 2 and set(saved_tokens()))
        bridge.type("lost a", "found a")
        screen.wait_for(lambda: still(screen, "Pad"))
    assert set(saved_tokens()) == tokens  # other events still know the pad by its token


def test_two_bridges_with_one_device_id_do_not_fight_over_its_seat(server, screen):
    with bridge_to(server) as first, bridge_to(server) as second:
        first.type("found a", "hold a up")
        wait_for(saved_tokens)
        second.type("found a", "hold a down")
        screen.wait_for(lambda: moving(screen, "Pad", "down") and moving(screen, "Pad 2", "up"))


def test_a_renamed_device_is_the_same_player(server, screen):
    with bridge_to(server) as bridge:
        bridge.type("found a", "hold a up")
        player = screen.wait_for(lambda: screen.tank("Pad"))["playerId"]
        bridge.wait_for("playing")
        bridge.type("named a Ann")
        assert screen.wait_for(lambda: moving(screen, "Ann", "up"))["playerId"] == player


def test_feedback_reaches_the_device(tmp_path):
    with corridor_server(tmp_path) as server, Screen(server.url) as screen, bridge_to(server) as bridge:
        bridge.type("found a")
        with Controller("Ann", server.url) as ann:
            open_fire(screen, ann, "Pad")
            bridge.wait_for("feedback a DIED")
        assert bridge.count("feedback a HIT") == 2


def test_the_wiring_test_contacts_no_server(server):
    with closing(Relay(server.port)) as link, bridge_to(link, "--test") as bridge:
        bridge.type("found a", "hold a up fire", "hold a", "note a It bounced.", "fail")
        assert bridge.wait_for_end() == 1
        assert bridge.lines[2:] == [
            "pad a: up + fire (0 of 5 seen to work; now press up)",
            "On pad a, up + fire came when up was asked for. If you pressed the right button, move the wires, or run "
            "this command with --learn in place of --test.",
            "pad a: released (2 of 5 seen to work; now press up)",
            "It bounced.",
            "No point in going on.",
            "Give up.",
        ]
        assert link.connections == 0


def test_under_play_a_bridge_without_devices_says_nothing(server):
    with bridge_to(server, PENTAPAD_PARENT_PID=str(os.getpid())) as bridge:
        bridge.process.stdin.close()
        assert (bridge.wait_for_end(), bridge.lines) == (0, [])


def test_whose_name_wins():
    def name(flag, text, **found):
        options = BridgeOptions(None, flag, False, Settings(Path("settings.toml"), text))
        return choose_name(Found("a", "label", **{"name": "Own", **found}), options)

    both = 'name = "Everyone"\n[names]\na = "Listed"'
    assert name("Flag", both, named_by_user=True) == ("Own", CHOSEN)
    assert name("Flag", both) == ("Flag", CHOSEN)
    assert name(None, both) == ("Listed", CHOSEN)
    assert name(None, 'name = "Everyone"') == ("Everyone", CHOSEN)
    assert name(None, "", name="A Very Long Wireless Controller") == ("A Very Long Wireless", MADE_UP)
    assert name(None, "", name="\x00") == ("Player", MADE_UP)


def test_flags_win_over_the_settings():
    settings = Settings(Path("settings.toml"), 'server = "attic"\nroom = "AA1111"')
    assert choose_address(None, None, settings) == ("http", "attic", 3000, "", "AA1111", None)
    assert choose_address("arcade", "bb2222", settings) == ("http", "arcade", 3000, "", "BB2222", None)
    assert choose_address(None, "", settings).room is None
