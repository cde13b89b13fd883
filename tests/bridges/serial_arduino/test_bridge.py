"""`pentapad serial` as a real process, on named ports."""

import os
import signal
import subprocess
import termios

import pytest
import serial
from click.testing import CliRunner

from pentapad import Controller
from pentapad.bridges.serial_arduino import cli
from pentapad.testing import Screen
from tests.rigs.processes import PENTAPAD, Running
from tests.rigs.serial_ports import FarEnd, Relay
from tests.rigs.tanks import corridor_server, moving, open_fire, still
from tests.rigs.uno import BOUNCE, TUTORIAL, Uno
from tests.rigs.waiting import wait_for

ON_CHANGE_WITH_PULL_UPS = """
String before = "1 1 1 1 1 ";
void setup() { Serial.begin(9600); for (int pin = 2; pin <= 6; pin++) pinMode(pin, INPUT_PULLUP); }
void loop() {
  String now;
  for (int pin = 2; pin <= 6; pin++) now += digitalRead(pin) ? "1 " : "0 ";
  if (now != before) Serial.println(before = now);
  delay(10);
}
"""


def bridge(*arguments, **options):
    return Running(*PENTAPAD, "serial", *arguments, **options)


def kills(screen, name):
    return next((entry for entry in screen.state["scoreboard"] if entry["name"] == name), {}).get("kills")


def test_two_boards_play_and_one_is_pulled_with_a_button_held(server, screen):
    with Uno() as ann, Uno() as other, bridge(ann.port, other.port, "--server", server.url) as running:
        running.wait_for("playing as Arduino", times=2)
        ann.send(b"NAME Ann\n")
        running.wait_for("playing as Ann")
        ann.press("up", BOUNCE)
        player = screen.wait_for(lambda: moving(screen, "Ann", "up"))["playerId"]
        ann.unplug()
        screen.wait_for(lambda: still(screen, "Ann"))
        other.press("left", BOUNCE)
        screen.wait_for(lambda: any(tank["isMoving"] and tank["direction"] == "left" for tank in screen.state["tanks"]))
        screen.wait_for(lambda: not screen.tank("Ann"))
        ann.release("up")
        ann.plug()
        ann.press("down")
        assert screen.wait_for(lambda: moving(screen, "Ann", "down"))["playerId"] == player
        assert running.count("There is no port") == 1
        running.process.terminate()
        assert running.wait_for_end() == 130
        assert not running.count("Traceback")


def test_it_starts_before_the_server_and_outlives_its_restart(server):
    server.stop()
    with Uno() as uno, bridge(uno.port, "--server", server.url, "--name", "Bo") as running:
        uno.press("right")
        running.wait_for("joining")
        for _ in range(2):
            server.start()
            with Screen(server.url) as screen:
                screen.wait_for(lambda: moving(screen, "Bo", "right"))
            server.stop()


def test_hit_death_and_respawn_reach_the_board_and_its_score_outlasts_the_cable(tmp_path):
    with corridor_server(tmp_path) as server, Screen(server.url) as screen, Uno() as uno:  # noqa: SIM117
        with bridge(uno.port, "--server", server.url), Controller("Rival", server.url) as rival:
            open_fire(screen, rival, "Arduino")
            uno.wait_for("out 13 1")
            wait_for(lambda: "DIED" in [line.text for line in uno.lines("rx")])
            rival.release("fire")
            wait_for(lambda: uno.lines("rx")[-1].text == "SPAWNED")
            assert "HIT" in [line.text for line in uno.lines("rx")]

            own = screen.wait_for(lambda: screen.tank("Arduino"))
            towards = "right" if screen.tank("Rival")["x"] > own["x"] else "left"
            uno.press(towards)
            uno.command("wait", 20_000)
            uno.release(towards)
            uno.press("fire")
            screen.wait_for(lambda: kills(screen, "Arduino"), timeout=60)
            uno.unplug()
            uno.release("fire")
            screen.wait_for(lambda: kills(screen, "Arduino") is None)
            uno.plug()
            assert screen.wait_for(lambda: kills(screen, "Arduino")) >= 1


def test_the_tutorial_sketch_works_at_9600_with_no_flag():
    with Uno(TUTORIAL) as uno, Relay(uno, lambda: 9600) as relay, bridge(relay.port, "--test") as running:
        running.wait_for("released")
        uno.press("fire")
        running.wait_for(": fire")
        assert (relay.baud, relay.times_opened) == (9600, 1)


def test_so_does_one_that_speaks_only_on_change_and_has_pull_ups(tmp_path):
    (sketch := tmp_path / "quiet.ino").write_text(ON_CHANGE_WITH_PULL_UPS)
    with Uno(sketch) as uno, Relay(uno, lambda: 9600) as relay, bridge(relay.port, "--test") as running:
        running.wait_for("says nothing. Press a button")
        uno.press("up")
        wait_for(lambda: relay.baud == 9600)
        uno.run(200_000)
        uno.release("up")
        running.wait_for("released")
        uno.press("left")
        running.wait_for(": left")
        assert not running.count("up +")


def test_a_wrong_baud_flag_is_explained():
    with Uno(TUTORIAL) as uno, Relay(uno, lambda: 9600) as relay:  # noqa: SIM117
        with bridge(relay.port, "--test", "--baud", "115200") as running:
            running.wait_for("sends only noise")
            assert relay.received == b""


def test_a_named_port_that_is_no_pad_is_explained_once_kept_and_never_written_to():
    with FarEnd() as board, bridge(board.port, "--test") as running:
        running.wait_for("Waiting for")
        wait_for(lambda: board.say(b"Temperature: 21.5\r\n") or running.count('says "Temperature: 21.5"'))
        assert board.received == b""
        board.say(b'{"up": true, "down": false, "left": false, "right": false, "fire": true}\n')
        running.wait_for("up + fire")
        assert (running.count("not a pad's line"), board.times_opened) == (1, 1)


def test_a_board_that_hangs_with_a_button_held_is_released():
    with FarEnd() as board, bridge(board.port, "--test") as running:
        wait_for(lambda: board.is_open and (board.say(b"PENTAPAD 1\nU----\n") or running.count(": up")))
        running.wait_for("released (1 of 5")
        running.wait_for("has fallen silent")


def test_movement_that_piled_up_is_not_replayed():
    with FarEnd() as board, bridge(board.port, "--test") as running:
        wait_for(lambda: board.is_open and (board.say(b"00000\n") or running.count("released")))
        running.process.send_signal(signal.SIGSTOP)
        os.waitpid(running.process.pid, os.WUNTRACED)
        board.say(b"10000\n00000\n" * 100 + b"00001\n")
        running.process.send_signal(signal.SIGCONT)
        running.wait_for(": fire")
        assert not running.count(": up")


def test_a_busy_port_is_explained_once_and_taken_when_it_is_free():
    with Uno() as uno:
        monitor = serial.Serial(uno.port, exclusive=True)
        with bridge(uno.port, "--test") as running:
            running.wait_for(f"(process {os.getpid()}). Close the Serial Monitor")
            uno.run(1_500_000)
            monitor.close()
            running.wait_for("released")
            assert running.count("is in use") == 1


def test_a_file_that_is_no_port_is_explained_and_untouched(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    with bridge(notes, "--test") as running:
        running.wait_for("as a serial port")
    assert notes.read_text() == "mine"


def test_1200_baud_is_refused():
    assert "bootloader" in CliRunner().invoke(cli.serial, ["x", "--baud", "1200"]).exception.cause


@pytest.mark.parametrize("under_play", [False, True])
def test_one_key_frees_the_port_for_an_upload_and_the_terminal_is_left_as_found(server, screen, under_play):
    keys, terminal = os.openpty()
    as_found = termios.tcgetattr(terminal)
    env = os.environ | ({"PENTAPAD_PARENT_PID": str(os.getpid())} if under_play else {})
    with Uno() as uno, bridge(uno.port, "--server", server.url, stdin=terminal, env=env) as running:
        player = screen.wait_for(lambda: screen.tank("Arduino"), timeout=60)["playerId"]
        running.wait_for("Press U")
        os.write(keys, b"U")
        running.wait_for("ports are free")
        uno.wait_for("closed")
        subprocess.run(["flock", "--nonblock", uno.port, "true"], check=True)
        os.write(keys, b"u")
        uno.press("up")
        assert screen.wait_for(lambda: moving(screen, "Arduino", "up"))["playerId"] == player
        assert termios.tcgetattr(terminal) != as_found
        running.process.terminate()
        running.wait_for_end()
    assert termios.tcgetattr(terminal) == as_found
    os.close(keys)
    os.close(terminal)
