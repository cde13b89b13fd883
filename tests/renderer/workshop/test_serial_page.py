"""The Web Serial page, saved and opened from a file, with the simulated Uno behind a stand-in for the port."""

from pathlib import Path
from urllib.request import urlopen

import pytest
import serial
from playwright.sync_api import expect

from pentapad import Controller
from pentapad.testing import Screen, Server
from tests.rigs.tanks import corridor_server, moving, new_room, open_fire, still, watch_for_shot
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
    say(page, b"1,1,1,1,1\r\n0,1,1,1,1\r\n")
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
            say(page, hello + b"-----\n-----\n")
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


@pytest.mark.parametrize(
    ("said", "quote"),
    [
        (b"9999\n10000\n10002\n", "9999 ⏎ 10000 ⏎ 10002"),
        (b"10000\n10000\n10001\n", "10001"),
        (b"1,1,1,1,1\n512,498,1,1,1,1,1\n", "512,498,1,1,1,1,1"),
        (b"-----\n21 C\n-----\n22 C\n", "22 C"),
        (b"\xfe\x00\x80\xff\nwww", "www"),
        ("Höhe: 3\n".encode(), "Höhe: 3"),
    ],
)
def test_a_board_that_talks_and_is_no_pad_is_quoted_and_offered_a_lesson(open_saved, server, screen, said, quote):
    page = open_saved(server)
    page.click("#choose")
    say(page, said)
    expect(page.locator("#board")).to_contain_text(f'{quote}". Press its buttons.')
    expect(page.locator("#board")).to_contain_text("pentapad serial --learn")
    assert page.evaluate("toBoard") == screen.events("PLAYER_JOINED") == []


def test_the_news_follows_a_board_from_silence_through_noise_to_play(open_saved, server):
    page = open_saved(server)
    page.click("#choose")
    expect(page.locator("#board")).to_contain_text("says nothing")
    say(page, b"\x80\x00\xf8x\x80\xfe")
    expect(page.locator("#board")).to_contain_text("Try the other speed")
    say(page, b"\nUP\n")
    expect(page.locator("#board")).to_contain_text('says "UP"')
    say(page, b"10110\n11111\n")
    expect(page.locator("#game")).to_have_text("Playing as Arduino.")
    expect(page.locator(".lit")).to_have_count(0)


@pytest.mark.parametrize("is_slow", [False, True])
def test_a_board_that_does_not_restart_is_asked_for_its_name(open_saved, server, screen, is_slow):
    page = open_saved(server)
    page.click("#choose")
    page.wait_for_function("window.openedAt")
    if is_slow:
        say(page, b"-----\n-----\n")
        expect(page.locator("#game")).to_have_text("Playing as Arduino.")
        say(page, b"PENTAPAD 1 Bea\n")
    else:
        page.evaluate(
            "chunks => chunks.forEach(chunk => fromBoard(chunk))", [[*b"-----\n-----\n"], [*b"PENTAPAD 1 Bea\n"]]
        )
    expect(page.locator("#game")).to_have_text("Playing as Bea.")
    assert bytes(page.evaluate("toBoard")).startswith(b"?\n")
    screen.wait_for(lambda: screen.tank("Bea") and not screen.tank("Arduino"))
    assert len(screen.events("PLAYER_JOINED")) == 1 + is_slow


def test_a_busy_port_is_tried_until_it_opens(open_saved, server, screen):
    page = open_saved(server)
    page.click("#choose")
    say(page, b"PENTAPAD 1 Bea\n-----\n")
    expect(page.locator("#game")).to_have_text("Playing as Bea.")  # so it has its token
    player = screen.wait_for(lambda: screen.tank("Bea"))["playerId"]
    page.evaluate("unplug()")
    screen.wait_for(lambda: not screen.tank("Bea"))
    page.evaluate("window.portIsBusy = true; plug()")
    expect(page.locator("#board")).to_contain_text("keeps trying")
    page.evaluate("unplug(); window.portIsBusy = false; plug()")
    say(page, b"PENTAPAD 1 Bea\n-----\n")
    assert screen.wait_for(lambda: screen.tank("Bea"))["playerId"] == player


def twins_speak(tabs, are_named):
    """Ann's board holds up and Bob's down, to whichever tab has it open."""
    for name, buttons in (("Ann", "U----"), ("Bob", "-D---")):
        said = (f"PENTAPAD 1 {name}\n" if are_named else "") + f"-----\n{buttons}\n"
        for tab in tabs.values():
            tab.evaluate("([bytes, socket]) => fromBoard(bytes, socket)", [list(said.encode()), name])


@pytest.mark.parametrize("are_named", [True, False])
def test_twins_that_are_replugged_get_their_own_players_back(open_saved, server, screen, are_named):
    def carry_until(condition):
        return wait_for(lambda: twins_speak(tabs, are_named) or condition())

    def both_play():
        ann, bob = moving(screen, "Ann", "up"), moving(screen, "Bob", "down")
        return ann and bob and (ann["playerId"], bob["playerId"])

    def answer_truly():
        for name, tab in tabs.items():
            if tab.locator("#whose").is_visible():
                asked.append(name)
                tab.click("#mine" if tab.evaluate("opened") == name else "#not-mine")

    tabs, asked = {"Ann": open_saved(server)}, []
    tabs["Bob"] = tabs["Ann"].context.new_page()
    tabs["Bob"].add_init_script(STAND_IN)
    tabs["Bob"].goto(tabs["Ann"].url)
    for name, tab in tabs.items():
        tab.fill("#name", name)
        tab.evaluate("socket => window.chosen = socket", name)
        tab.click("#choose")
    players = carry_until(both_play)
    for name, tab in tabs.items():
        expect(tab.locator("#game")).to_have_text(f"Playing as {name}.")
        tab.evaluate("unplug", name)
    screen.wait_for(lambda: not screen.state["tanks"])
    for name, other in (("Ann", "Bob"), ("Bob", "Ann")):  # each tab gets to the wrong board first
        tabs[name].evaluate("plug", other)
        tabs[name].wait_for_function("window.opened")
    for name, tab in tabs.items():
        tab.evaluate("plug", name)
    assert carry_until(lambda: answer_truly() or both_play()) == players
    assert bool(asked) != are_named
    for state in screen.events("STATE"):
        assert not any(
            tank["playerId"] == players[0] and tank["direction"] == "down" and tank["isMoving"]
            for tank in state["tanks"]
        )


@pytest.mark.parametrize("form", ["http://{}/pad?room={}", " {}/?code={}#top", "<http://{}/build/?room={}>"])
def test_a_pasted_link_brings_its_room(open_saved, server, form):
    code = new_room(server)
    page = open_saved(server)
    page.fill("#server", form.format(server.url.removeprefix("http://"), code))
    page.click("#choose")
    say(page, b"PENTAPAD 1 Bea\n-----\n")
    with Screen(server.url, code) as screen:
        screen.wait_for(lambda: screen.tank("Bea"))


def test_chromium_offers_web_serial_to_the_file_and_other_browsers_are_told(open_saved, server):
    expect(open_saved(server, before=None).locator("#choose")).to_be_visible()
    page = open_saved(server, before="delete Navigator.prototype.serial")
    expect(page.locator("#no-serial")).to_be_visible()
    expect(page.locator("#no-serial")).to_contain_text("Chrome, Edge")
