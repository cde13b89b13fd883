"""The Web Serial page, saved and opened from a file, with the simulated Uno behind a stand-in for the port."""

from pathlib import Path
from urllib.request import urlopen

import pytest
import serial
from playwright.sync_api import expect

from pentapad import Controller
from pentapad.testing import Screen, Server
from tests.rigs.tanks import corridor_server, moving, open_fire, still, watch_for_shot
from tests.rigs.uno import BOUNCE, Uno
from tests.rigs.waiting import wait_for

STAND_IN = Path(__file__).with_name("serial_stand_in.js").read_text()


@pytest.fixture
def open_saved(open_page, tmp_path):
    def open_saved(server, before=STAND_IN):
        saved = tmp_path / "my arduino.html"
        saved.write_bytes(urlopen(f"{server.url}/build/arduino.html").read())
        page = open_page(saved.as_uri(), before=before)
        assert page.locator("#server").input_value() == server.url
        return page

    return open_saved


def say(page, data):
    page.wait_for_function("window.openedAt")
    page.evaluate("fromBoard", list(data))


def test_the_simulated_uno_plays_and_feels_a_hit(open_saved, tmp_path):
    def carry_until(condition):
        def carry():
            page.evaluate("fromBoard", list(cable.read(4096)))
            cable.write(bytes(page.evaluate("toBoard.splice(0)")))
            return condition()

        return wait_for(carry)

    with corridor_server(tmp_path) as server, Screen(server.url) as screen, Uno("joypad") as uno:
        page = open_saved(server)
        page.fill("#name", "Zoë & co")
        page.click("#choose")
        assert page.wait_for_function("window.openedAt").json_value() == 115200
        with serial.Serial(uno.port, 115200, timeout=0) as cable, Controller("Ann", server.url) as ann:
            carry_until(lambda: still(screen, "Zoë & co"))
            uno.press("up", BOUNCE)
            carry_until(lambda: moving(screen, "Zoë & co", "up") and page.locator(".lit[title=up]").count())
            has_shot = watch_for_shot(screen, "Zoë & co")
            uno.press("fire", BOUNCE)
            carry_until(has_shot)
            uno.forget()
            open_fire(screen, ann, "Zoë & co")
            carry_until(lambda: "HIT" in [line.text for line in uno.lines("rx")])
            uno.wait_for("out 13 1")


def test_a_pulled_board_and_a_restarted_server_come_back(open_saved, server, screen):
    page = open_saved(server)
    page.select_option("#speed", "9600")
    page.click("#choose")
    say(page, b"\xff1,1\r\n1,1,1,1,1\r\n1,1,0,1,1\r\n")
    player = screen.wait_for(lambda: moving(screen, "Arduino", "left"))["playerId"]
    expect(page.locator("#game")).to_have_text("Playing as Arduino.")
    page.evaluate("unplug()")
    screen.wait_for(lambda: not screen.tank("Arduino"))
    expect(page.locator("#board")).to_contain_text("Plug it in again")
    page.evaluate("plug()")
    say(page, b"0,1,1,1,1\r\n")
    assert screen.wait_for(lambda: moving(screen, "Arduino", "up"))["playerId"] == player
    server.stop()
    expect(page.locator("#game")).to_contain_text("Waiting for the server")
    say(page, b"1,0,1,1,1\r\n")
    server.start()
    screen.wait_for(lambda: moving(screen, "Arduino", "down"))
    page.click("#let-go")
    page.wait_for_function("!window.openedAt")
    screen.wait_for(lambda: not screen.tank("Arduino"))


def test_a_board_that_promised_a_heartbeat_is_released_when_it_falls_silent(open_saved, server, screen):
    page = open_saved(server)
    page.click("#choose")
    say(page, b"PENTAPAD 1 Bea\n-----\n")
    wait_for(lambda: say(page, b"---R-\n") or moving(screen, "Bea", "right"))
    screen.wait_for(lambda: still(screen, "Bea"))
    expect(page.locator("#board")).to_contain_text("gone silent")


@pytest.mark.parametrize(("hello", "names"), [(b"", ["Arduino", "Arduino 2"]), (b"PENTAPAD 1 Bea\n", ["Bea", "Bea"])])
def test_only_a_name_that_someone_chose_makes_a_new_page_the_absent_guest(open_saved, hello, names):
    with Server("--rules", "party") as server:
        for name in names:
            page = open_saved(server)
            page.click("#choose")
            say(page, hello + b"-----\n")
            expect(page.locator("#game")).to_have_text(f"Playing as {name}.")
            page.close()
            wait_for(lambda: all(player.get("away") or player.get("bot") for player in server.host()["players"]))


def test_what_is_not_a_pad_is_explained_and_sent_nothing(open_saved, server, screen):
    page = open_saved(server)
    page.evaluate("window.portIsBusy = true")
    page.click("#choose")
    expect(page.locator("#board")).to_contain_text("Close the Serial Monitor")
    page.evaluate("window.portIsBusy = false")
    page.click("#choose")
    say(page, b"<b>T:210 /210</b>\n")
    expect(page.locator("#board")).to_contain_text('says "<b>T:210 /210</b>"')
    assert page.evaluate("toBoard") == screen.events("PLAYER_JOINED") == []


def test_chromium_offers_web_serial_to_the_file_and_other_browsers_are_told(open_saved, server):
    expect(open_saved(server, before=None).locator("#choose")).to_be_visible()
    page = open_saved(server, before="delete Navigator.prototype.serial")
    expect(page.locator("#no-serial")).to_be_visible()
    expect(page.locator("#no-serial")).to_contain_text("Chrome, Edge")
