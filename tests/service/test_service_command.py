"""`pentapad service`, with the real systemctl and a temporary folder for a root."""

import os
import signal

import pytest
from click.testing import CliRunner

from pentapad.cli import main
from pentapad.service import systemd
from tests.rigs.needs import need_program
from tests.rigs.own_games import write_game


@pytest.fixture(autouse=True)
def own_signals():
    earlier = signal.getsignal(signal.SIGTERM)
    yield
    signal.signal(signal.SIGTERM, earlier)


@pytest.fixture
def root(tmp_path):
    need_program("systemctl", "systemd")
    (tmp_path / "card").mkdir()
    return tmp_path / "card"


def service(*arguments, status=0):
    result = CliRunner().invoke(main, ["service", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def commands(*arguments):
    lines = service("print", "--user", "ann", *arguments).splitlines()
    return [line.partition(" -m pentapad ")[2] for line in lines if line.startswith("ExecStart=")]


def enabled(root):
    return sorted(link.stem for link in root.glob("etc/systemd/system/multi-user.target.wants/*"))


def test_a_cabinet_is_installed_as_printed_and_removed_without_a_trace(root):
    service("install", "--root", root, "--user", "ann", "--kiosk", "play", "--bots", "6")
    assert enabled(root) == ["pentapad-kiosk", "pentapad-play"]
    printed = service("print", "--user", "ann", "--kiosk", "play", "--bots", "6")
    for unit in root.glob("etc/systemd/system/*.service"):
        assert unit.read_text() in printed
    service("remove", "--root", root)
    assert [path for path in root.rglob("*") if not path.is_dir()] == []


def test_one_command_can_run_twice_and_one_can_go(root):
    service("install", "--root", root, "--user", "ann", "serve")
    service("install", "--root", root, "--user", "ann", "--unit", "Maze", "serve", "--game", "maze", "--port", "3001")
    service("remove", "--root", root, "pentapad-serve.service")
    assert enabled(root) == ["pentapad-maze"]
    assert "Installed are: pentapad-maze." in service("remove", "--root", root, "serve", status=1)


def test_installing_again_replaces_the_unit(root):
    for name in ("Ann", "Bo"):
        service("install", "--root", root, "--user", "ann", "gamepad", "--name", name)
    assert "--name Bo\n" in (root / "etc/systemd/system/pentapad-gamepad.service").read_text()


def test_a_unit_that_somebody_else_wrote_is_left_alone(root):
    theirs = root / "etc/systemd/system/pentapad-play.service"
    theirs.parent.mkdir(parents=True)
    theirs.write_text("[Unit]\n")
    assert "not written by pentapad" in service("install", "--root", root, "--user", "ann", "play", status=1)
    service("remove", "--root", root)
    assert theirs.read_text() == "[Unit]\n"


@pytest.mark.parametrize(
    ("arguments", "kiosk"),
    [
        (["play"], "--server http://localhost:3000"),
        (["serve", "--port=4000", "--host", "192.168.4.1"], "--server http://192.168.4.1:4000"),
        (
            ["pentapad", "gpio", "--server", "tv.local", "--room", "fl1234"],
            "--server http://tv.local:3000 --room FL1234",
        ),
    ],
)
def test_the_kiosk_shows_the_game_that_the_command_is_in(arguments, kiosk):
    assert commands("--kiosk", *arguments)[1] == f"kiosk {kiosk}"


def test_the_service_keeps_the_port_that_this_terminal_has(monkeypatch):
    monkeypatch.setenv("PORT", "4000")
    printed = service("print", "--user", "ann", "--kiosk", "serve")
    assert "Environment=PORT=4000" in printed
    assert "--server http://localhost:4000" in printed


def test_a_missing_logo_shows_now_and_not_at_the_next_power_on():
    assert "Cannot open the logo crest.png" in service(
        "print", "--user", "ann", "play", "--logo", "crest.png", status=1
    )


def test_the_service_keeps_an_invitation_from_its_variable(monkeypatch):
    monkeypatch.setenv("PENTAPAD_INVITE", "0123abcd")
    assert "Environment=PENTAPAD_INVITE=0123abcd" in service(
        "print", "--user", "ann", "gamepad", "--server", "tv.local"
    )


def test_the_service_keeps_the_variables_of_our_games_and_of_a_users(tmp_path, monkeypatch):
    game = write_game(tmp_path / "taps", kind="options=[Option('top_speed', 3, 'How fast.', variable='TOP_SPEED')]")
    monkeypatch.setenv("TOP_SPEED", "7")
    monkeypatch.setenv("MAZE_COLS", "5")
    printed = service("print", "--user", "ann", "serve", "--game", game)
    assert "Environment=TOP_SPEED=7" in printed
    assert "Environment=MAZE_COLS=5" in printed


def test_a_file_in_this_folder_is_still_found(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").touch()
    assert commands("gpio", "--config", "mine.toml", "--name", "mine.toml") == [
        f"gpio --config {tmp_path}/mine.toml --name mine.toml"
    ]
    assert commands("gpio", "--config=mine.toml") == [f"gpio --config={tmp_path}/mine.toml"]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--user", "ann", "paly"], 2, "'paly' is not a command to run"),
        (["--user", "ann", "play", "--bost", "3"], 2, "--bots"),
        (["--user", "ann", "play", "--kiosk"], 2, "--kiosk goes before the command"),
        (["--user", "ann", "gpio", "--config", "nowhere.toml"], 1, "There is no settings file"),
        (["--user", "ann", "gpio", "--server", "192.168.1"], 1, "is not a server's address"),
        (["--user", "root", "play"], 1, "should not run as root"),
        (["--user", "ann\nExecStartPre=x", "play"], 1, "There is no user"),
        (["--user", "ann", "--unit", "../x", "play"], 1, "cannot be a service's name"),
    ],
)
def test_a_mistake_shows_now_and_nothing_is_installed(root, arguments, status, message):
    assert message in service("install", "--root", root, *arguments, status=status)
    assert list(root.iterdir()) == []


def test_under_sudo_it_runs_as_whoever_typed_that(monkeypatch):
    monkeypatch.setattr(os, "getuid", lambda: 0)
    monkeypatch.setenv("SUDO_USER", "ann")
    assert "User=ann\n" in service("print", "serve")


def test_a_computer_without_systemd_is_told_so(tmp_path, monkeypatch):
    monkeypatch.setattr(systemd, "RUNNING_MARK", tmp_path / "missing")
    assert "does not run systemd" in service("install", "play", status=1)
