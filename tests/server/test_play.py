"""`pentapad play`, with its real bridges."""

import contextlib
import json
import os
import pty
import signal
import subprocess
import sys
import termios

import pytest

from pentapad.testing import Screen
from tests.rigs.processes import PENTAPAD, Running, descendants, fetch, free_port, is_alive
from tests.rigs.tanks import moving
from tests.rigs.uno import Uno
from tests.rigs.waiting import wait_for

NO_DESKTOP = {"DISPLAY": None, "WAYLAND_DISPLAY": None}


@contextlib.contextmanager
def playing(*arguments, env=None, starter=(), **options):
    port = free_port()
    command = [*starter, *PENTAPAD, "play", "--host", "127.0.0.1", "--port", port, "--seed", 1, *arguments]
    with Running(*command, env=NO_DESKTOP | (env or {}), **options) as play:
        play.url = f"http://127.0.0.1:{port}"
        play.wait_until(lambda: fetch(f"{play.url}/healthz") and {"serial", "gamepad"} <= set(bridges(play)))
        yield play


def bridges(play):
    return {words[4]: pid for pid, words in descendants(play.pid).items() if words[:4] == PENTAPAD}


def test_it_is_a_party_with_four_bots_and_no_pin_touched():
    with playing() as play, Screen(play.url) as screen:
        screen.wait_for(lambda: len(screen.state["scoreboard"]) == 4)
        assert screen.events("GAME")[-1]["rules"] == "party"
        assert all(player["bot"] for player in screen.events("ROSTER")[-1]["players"])
        assert set(bridges(play)) == {"serial", "gamepad"}
        assert play.url.removeprefix("http://127.0.0.1") in play.log


def test_with_an_invitation_its_own_board_plays_and_no_command_line_or_log_has_the_secret(tmp_path):
    with Uno() as uno, playing("--serial", uno.port, "--invite-only", "--bots", "0") as play:
        secrets = [path.read_text() for path in (tmp_path / "state").glob("*-[0-9]*") if path.is_file()]
        [invite] = [path.read_text() for path in (tmp_path / "state").glob("invite-*")]
        with Screen(f"{play.url}/pad?invite={invite}") as screen:
            uno.press("left")
            screen.wait_for(lambda: any(tank["isMoving"] for tank in screen.state["tanks"]), 90)
        public = play.log + str(descendants(play.pid))
        assert not any(secret in public for secret in secrets) and "invite=" not in public


def test_a_board_plays_here_whatever_the_settings_say_and_outlives_its_bridge(tmp_path):
    settings = tmp_path / "my settings.toml"
    settings.write_text('server = "127.0.0.1:1"\nroom = "FL1234"\nname = "Ann"\n')
    options = ["--config", settings, "--bots", "0"]
    with Uno() as uno, playing("--serial", uno.port, *options, env={"PENTAPAD_SERVER": "127.0.0.1:2"}) as play:
        with Screen(play.url) as screen:
            uno.press("left")
            before = screen.wait_for(lambda: moving(screen, "Ann", "left"), 90)
            os.kill(bridges(play)["serial"], signal.SIGKILL)
            uno.release("left")
            play.wait_until(lambda: "Ann left." in play.log)
            uno.press("down")
            assert screen.wait_for(lambda: moving(screen, "Ann", "down"), 90)["playerId"] == before["playerId"]
        assert play.log.count("The serial bridge stopped.") == 1


def test_boxes_in_the_settings_get_their_bridge_and_its_failure_stops_no_game(tmp_path):
    settings = tmp_path / "settings.toml"
    settings.write_text("[[gpio.box]]\nup = 17\ndown = 27\nleft = 22\nright = 23\nfire = 24\n")
    runs = set()
    with playing("--config", settings) as play:
        play.wait_until(lambda: runs.add(bridges(play).get("gpio")) or len(runs - {None}) >= 3)
        assert play.log.count("not a Raspberry Pi") == 1
        assert json.loads(fetch(f"{play.url}/healthz"))["status"] == "ok"


def test_a_mistake_in_the_settings_is_said_once_before_anything_starts(tmp_path):
    (tmp_path / "settings.toml").write_text("nmae = 'Ann'")
    command = [*PENTAPAD, "play", "--host", "127.0.0.1", "--config", tmp_path / "settings.toml"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=90)
    assert (result.returncode, result.stdout) == (1, "")
    assert "nmae" in result.stderr


def test_the_bridges_end_when_play_is_killed():
    with playing() as play:
        children = bridges(play).values()
        play.process.kill()
        wait_for(lambda: not any(map(is_alive, children)))


def test_only_the_serial_bridge_has_the_keyboard_and_its_death_leaves_the_echo_on():
    window, terminal = pty.openpty()
    take_terminal = (
        f"import fcntl, os, sys; fcntl.ioctl(0, {termios.TIOCSCTTY}, 0); os.execv(sys.argv[1], sys.argv[1:])"
    )

    def echoes():
        return bool(termios.tcgetattr(terminal)[3] & termios.ECHO)

    with playing(starter=[sys.executable, "-c", take_terminal], stdin=terminal, stdout=terminal) as play:
        keyboards = {name: os.path.realpath(f"/proc/{pid}/fd/0") for name, pid in bridges(play).items()}
        assert keyboards == {"serial": os.ttyname(terminal), "gamepad": os.devnull}
        play.wait_until(lambda: not echoes())
        assert "█" in os.read(window, 65536).decode(errors="replace"), "no QR code"
        os.kill(bridges(play)["serial"], signal.SIGSTOP)  # it cannot tidy up now
        os.write(window, b"\x03")
        play.process.wait(30)
        assert echoes()
    os.close(window)
    os.close(terminal)


@pytest.fixture
def browser_log(tmp_path, monkeypatch):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\necho chatter >&2; echo "$1" >> "$0.log"\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    return tmp_path / "browser.log"


def test_on_a_desktop_it_opens_the_tv_page(browser_log):
    with playing(env={"DISPLAY": "unused"}) as play:
        assert play.wait_until(lambda: browser_log.exists() and browser_log.read_text()) == f"{play.url}\n"
        assert "chatter" not in play.log


@pytest.mark.parametrize(("arguments", "env"), [(["--no-browser"], {"DISPLAY": "unused"}), ([], NO_DESKTOP)])
def test_otherwise_it_opens_nothing(browser_log, arguments, env):
    with playing(*arguments, env=env) as play:
        play.wait_until(lambda: set(descendants(play.pid)) == set(bridges(play).values()))
        assert not browser_log.exists()
