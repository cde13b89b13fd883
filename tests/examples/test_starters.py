"""Each starter, as the workshop page shows it, drives a tank in the room that the page was opened for."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pentapad import Controller
from pentapad.testing import Screen
from tests.rigs.needs import ROOT, need_node, need_program
from tests.rigs.processes import Running
from tests.rigs.tanks import moving, new_room, open_fire, still, watch_for_shot


@pytest.fixture
def take(open_page, tmp_path):
    def take(server, name, room=""):
        page = open_page(f"{server.url}/build?room={room}")
        page.click(f"#starters [value='{name}']")
        page.wait_for_selector(f"#save[href*='{name}']")
        (tmp_path / name).write_text(page.text_content("#source"))
        return tmp_path / name

    return take


@pytest.fixture
def room(server):
    code = new_room(server)
    with Screen(server.url, code) as screen:
        yield code, screen


@pytest.mark.parametrize("name", ["with_pentapad.py", "with_socketio.py", "with_socketio.mjs"])
def test_a_script_drives_and_fires(take, server, room, tmp_path, name):
    code, screen = room
    runner = need_node() if name.endswith("js") else sys.executable
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    with Running(runner, take(server, name, code)):
        player = screen.wait_for(lambda: screen.events("PLAYER_JOINED"))[0]["name"]
        screen.wait_for(lambda: moving(screen, player, "right"))
        screen.wait_for(watch_for_shot(screen, player))


def test_the_html_file_drives_and_stops(take, server, room, open_page):
    code, screen = room
    page = open_page(take(server, "one_page.html", code).as_uri())
    expect(page.locator("#news")).to_contain_text("JOINED Web page")
    page.hover("text=Left")
    page.mouse.down()
    screen.wait_for(lambda: moving(screen, "Web page", "left"))
    page.mouse.up()
    screen.wait_for(lambda: still(screen, "Web page"))


def board(script):
    return Running(need_program("micropython"), Path(__file__).with_name("supplied_board.py"), cwd=script.parent)


def test_the_micropython_board_drives(take, server, room, tmp_path):
    code, screen = room
    with board(take(server, "wifi_board.py", code)) as pico:
        pico.wait_for("TCP_NODELAY is set")
        (tmp_path / "18").touch()
        screen.wait_for(lambda: moving(screen, "Wi-Fi board", "left"))
        (tmp_path / "18").unlink()
        screen.wait_for(lambda: still(screen, "Wi-Fi board"))


def test_the_micropython_board_feels_a_death_and_outlives_the_server(take, corridor, tmp_path):
    server, screen = corridor
    with board(take(server, "wifi_board.py")) as pico:
        with Controller("Ann", server.url) as ann:
            open_fire(screen, ann, "Wi-Fi board")
            pico.wait_for("the LED is lit")
        server.stop()
        (tmp_path / "4").touch()
        server.start()
        server.host(remove=screen.wait_for(lambda: moving(screen, "Wi-Fi board", "up"))["playerId"])
        assert pico.wait_for_end() == 0
