"""`pentapad flash` for MicroPython: a micro:bit's real one under QEMU, and the unix port as a Pico or an ESP32."""

import os
import pty
import subprocess

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from pentapad.address import parse_address
from pentapad.bridges.serial_arduino import micropython, repl, wifi
from pentapad.bridges.serial_arduino.flash_cli import flash
from pentapad.bridges.serial_arduino.pad_script import Wifi, name_in, pad_script
from pentapad.errors import Problem
from pentapad.files import state_path
from pentapad.keys import new_key
from pentapad.testing import Screen, Server, free_port
from tests.rigs.micropython_boards import Microbit, SuppliedBoard
from tests.rigs.processes import PENTAPAD, Running
from tests.rigs.serial_ports import FarEnd
from tests.rigs.tanks import moving, new_room, still

PASSWORD = 'it\'s "sésame" \\ 12 '
ESP32, C3 = "Generic ESP32 module with ESP32", "ESP32C3 module with ESP32C3"


def run_flash(board, *arguments, typed=""):
    result = CliRunner().invoke(flash, [board.port, "--yes", *arguments], input=typed)
    if not isinstance(result.exception, Problem | None):
        raise result.exception
    return result.output + str(result.exception or "")


def kept():
    return [path.read_bytes() for path in state_path("replaced").glob("*")]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "board").mkdir()
    return tmp_path / "board"


@pytest.fixture
def lan_is_loopback(monkeypatch):
    monkeypatch.setattr(wifi, "lan_addresses", lambda: ["127.0.0.1"])


@pytest.mark.alone
def test_a_microbit_is_flashed_keeps_its_old_program_and_plays_under_its_name(server, screen):
    old = b"from microbit import *\r\nwhile True:\r\n    print('caf\xc3\xa9')\r\n    sleep(50)\r\n"
    with Microbit() as microbit:
        with repl.Repl(microbit.port) as prompt:
            assert prompt.answers()
            prompt.write("main.py", old)
        with Running(*PENTAPAD, "flash", microbit.port, "--yes", "--name", "Zoë") as flashing:
            assert (flashing.wait_for_end(), flashing.count("says hello as Zoë.")) == (0, 1), flashing.log
        assert "says hello as Zoë." in run_flash(microbit, "--board", "microbit")
        assert kept() == [old]
        assert "has no Wi-Fi" in run_flash(microbit, "--wifi", "Home", "--server", "127.0.0.2", typed="\n")
        with Running(*PENTAPAD, "serial", microbit.port, "--server", server.url):
            microbit.ground(0)
            screen.wait_for(lambda: moving(screen, "Zoë", "up"), timeout=60)
            microbit.ground(0, False)
            screen.wait_for(lambda: still(screen, "Zoë"))


@pytest.mark.parametrize("platform, machine, left", [("rp2", "", 4), ("esp32", ESP32, 18), ("esp32", C3, 5)])
def test_a_wired_pad_plays_on_its_chips_pins(server, screen, folder, platform, machine, left):
    with SuppliedBoard(folder, platform, machine) as board:
        assert 'says hello as O\'Neil "Jo".' in run_flash(board, "--name", 'O\'Neil "Jo"')
        assert kept() == []
        with Running(*PENTAPAD, "serial", board.port, "--server", server.url):
            (folder / str(left)).touch()
            screen.wait_for(lambda: moving(screen, 'O\'Neil "Jo"', "left"), timeout=60)


@pytest.mark.parametrize("platform, machine, left", [("rp2", "", 4), ("esp32", C3, 5)])
def test_a_wireless_pad_plays_in_its_room(server, folder, lan_is_loopback, platform, machine, left):
    (folder / "main.py").write_bytes(b"# \xff is no text\n")
    code = new_room(server)
    with Screen(server.url, code) as screen, SuppliedBoard(folder, platform, machine, PASSWORD) as board:
        link = f"{server.url}/pad?room={code}"
        said = run_flash(board, "--wifi", "Ann's", "--server", link, "--name", "Zoë", typed=PASSWORD + "\r\n")
        assert (f"plays at {server.url} as Zoë." in said, "sésame" in said) == (True, False), said
        (folder / str(left)).touch()
        screen.wait_for(lambda: moving(screen, "Zoë", "left"))
    assert kept() == [b"# \xff is no text\n"]
    assert [path.stat().st_mode & 0o077 for path in state_path("replaced").iterdir()] == [0]


@pytest.mark.parametrize("is_invited, outcome", [(True, "as Wi-Fi board."), (False, "This game is by invitation.")])
def test_a_wireless_pad_takes_the_invitation_from_the_link(folder, lan_is_loopback, is_invited, outcome):
    with Server("--invite-only") as server, SuppliedBoard(folder, "rp2", password=PASSWORD) as board:
        invite = parse_address(server.host()["joinUrl"]).invite if is_invited else "stale"
        link = f"{server.url}/pad?invite={invite}"
        assert outcome in run_flash(board, "--wifi", "Home", "--server", link, typed=PASSWORD)


def test_a_wrong_password_is_reported_and_not_shown(folder, monkeypatch):
    monkeypatch.setattr(micropython, "JOIN_SECONDS", 0.5)
    with SuppliedBoard(folder, "rp2", password=PASSWORD) as board:
        said = run_flash(board, "--wifi", "Home", "--server", "127.0.0.2", typed="open barley")
    assert ("did not join Home" in said, "barley" in said) == (True, False), said


def test_a_terminal_does_not_show_the_password_and_the_game_may_start_later(folder):
    keyboard, terminal = pty.openpty()
    with SuppliedBoard(folder, "esp32", ESP32, PASSWORD) as board:
        command = [*PENTAPAD, "flash", board.port, "--yes", "--wifi", "Home", "--server", f"127.0.0.2:{free_port()}"]
        with Running(*command, stdin=terminal) as flashing:
            flashing.wait_for("not shown")
            flashing.wait_until(lambda: b"-echo " in subprocess.check_output(["stty", "-a"], stdin=terminal))
            os.write(keyboard, PASSWORD.encode() + b"\n")
            assert (flashing.wait_for_end(), flashing.count("joins when there is one")) == (0, 1), flashing.log
            assert not flashing.count("sésame")
    os.write(terminal, b"the end")
    assert os.read(keyboard, 1000).strip() == b"the end"
    os.close(keyboard), os.close(terminal)


def test_a_board_that_restarts_and_echoes_the_password_is_not_quoted(monkeypatch, capsys):
    with FarEnd() as board, repl.Repl(board.port) as prompt, pytest.raises(Problem, match="broke off") as caught:
        board.say(b"R\x01\x80\x00")  # it accepts a paste, and then is at its ordinary prompt
        monkeypatch.setattr(prompt._board, "read_until", lambda _, end: b">" if end == b">" else PASSWORD.encode())
        prompt.write("main.py", PASSWORD.encode())
    assert "same" not in str(caught.value) + capsys.readouterr().out


@pytest.mark.parametrize(
    "platform, arguments, message",
    [("rp2", ["--wifi", "Home", "--server", "127.0.0.2"], "has no Wi-Fi"), ("esp8266", [], "for the esp8266 board")],
)
def test_a_board_that_cannot_be_the_pad_keeps_its_program(folder, platform, arguments, message):
    (folder / "main.py").write_text("pass")
    with SuppliedBoard(folder, platform) as board:
        said = run_flash(board, *arguments, typed="\n")
    assert (message in said, "--board" in said, (folder / "main.py").read_text()) == (True, True, "pass"), said


def test_a_program_that_cannot_be_kept_is_not_replaced(folder):
    (folder / "main.py").write_text("pass")
    state_path("").mkdir()
    state_path("replaced").touch()
    with SuppliedBoard(folder, "rp2") as board:
        assert "Cannot keep the board's main.py" in run_flash(board)
    assert (folder / "main.py").read_text() == "pass"


def test_the_boards_own_error_is_quoted(folder):
    (folder / "main.py").mkdir()
    with SuppliedBoard(folder, "rp2") as board:
        assert "answered: OSError" in run_flash(board)


@pytest.mark.parametrize("kind, how", [("pico", "BOOTSEL"), ("microbit", "python.microbit.org"), ("esp32", "esptool")])
def test_without_micropython_it_says_how_to_get_it(monkeypatch, kind, how):
    monkeypatch.setattr(repl, "CALL_SECONDS", 0.05)
    with FarEnd() as board:
        assert how in run_flash(board, "--board", kind)


@pytest.mark.parametrize(
    "arguments, typed, message",
    [
        (["--wifi", "Home"], "short\n", "cannot be a Wi-Fi password"),
        (["--wifi", "Home"], "", "no terminal to ask"),
        (["--wifi", "x" * 33], "\n", "cannot be the name of a Wi-Fi network"),
        (["--wifi", "Home", "--server", "[fd00::1]"], "\n", "cannot reach"),
        (["--wifi", "Home", "--board", "uno"], "\n", "has no Wi-Fi"),
        (["--board", "pico", "--sketch", "tilt"], "", "no tilt script"),
    ],
)
def test_mistakes_are_explained_before_the_board_is_touched(lan_is_loopback, arguments, typed, message):
    with FarEnd() as board:
        said = run_flash(board, *arguments, typed=typed)
        assert (message in said, "short" in said, board.received) == (True, False, b""), said


def test_a_board_is_sent_to_this_computers_address_on_the_network_with_its_invitation(monkeypatch):
    monkeypatch.setattr(wifi, "lan_addresses", lambda: ["192.168.1.20", "172.17.0.1"])
    invite = new_key(3000, "invite")
    address = wifi.as_a_board_reaches(parse_address(None))
    assert (address.url, address.invite) == ("http://192.168.1.20:3000", invite)
    assert wifi.as_a_board_reaches(parse_address("192.168.1.7")).invite is None


@given(st.text(), st.text(), st.text())
def test_any_text_stays_text_in_the_script(name, ssid, password):
    network = Wifi(ssid, password, parse_address("192.168.1.20"))
    script, names = pad_script("rp2", name, network).decode(), {}
    exec(script[script.index("\nSERVER = ") : script.index("\nif sys.platform")], names)
    assert [names[key] for key in ("NAME", "WIFI_NAME", "WIFI_PASSWORD")] == [name, ssid, password]


@pytest.mark.parametrize(
    "line, name",
    [(b'NAME = "Ann"  # the player\r', "Ann"), (b"NAME = 5", ""), (b"NAME = input()", ""), (b"NAME = '\xff'", "")],
)
def test_the_name_is_read_from_a_script_that_was_edited_by_hand(line, name):
    assert name_in(line + b'\nprint("PENTAPAD 1", NAME)\n') == name
    assert name_in(line) == ""
