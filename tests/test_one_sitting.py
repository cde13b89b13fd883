"""A simulated Arduino and a phone in Chromium play three games, while the host switches between them."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from pentapad.testing import Screen, Server
from tests.rigs.maze import runner, walk_to_goal
from tests.rigs.processes import PENTAPAD, Running
from tests.rigs.tanks import moving, still, watch_for_shot
from tests.rigs.uno import Uno
from tests.rigs.waiting import wait_for


class Thumb:
    """Touches the phone's glass."""

    def __init__(self, page):
        self._page, self._devtools = page, page.context.new_cdp_session(page)

    def press(self, button):
        box = self._page.locator(f"#{button}").bounding_box()
        middle = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self._devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [middle]})

    def release(self, button):
        self._devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.fixture
def party(open_page):
    with ExitStack() as stack:
        uno = stack.enter_context(Uno())
        server = stack.enter_context(Server("--rules", "party", env={"MAZE_COLS": "2", "MAZE_ROWS": "2"}))
        screen = stack.enter_context(Screen(server.url))
        stack.enter_context(Running(*PENTAPAD, "serial", uno.port, "--server", server.url, "--name", "Uno"))
        phone = open_page(f"{server.url}/pad", viewport={"width": 800, "height": 380}, has_touch=True, is_mobile=True)
        phone.fill("#name", "Phone")
        phone.click("#play")
        expect(phone.locator("#me")).to_contain_text("Phone")
        screen.wait_for(lambda: screen.tank("Uno") and screen.tank("Phone"), timeout=90)
        yield SimpleNamespace(
            server=server,
            screen=screen,
            uno=uno,
            phone=phone,
            tv=open_page(server.url, viewport={"width": 640, "height": 360}),
            host=open_page(f"{server.url}/host#key={server.host_key}"),
            pads={"Uno": uno, "Phone": Thumb(phone)},
            ids={name: screen.tank(name)["playerId"] for name in ("Uno", "Phone")},
        )


def switch(party, title, field):
    party.host.select_option("#game", label=title)
    party.screen.wait_for(lambda: field in party.screen.state)
    expect(party.tv.locator("#title")).to_have_text(title)
    expect(party.tv.locator("#scores li")).to_have_count(2)


def play_tanks(party, direction):
    screen = party.screen
    for name, pad in party.pads.items():
        pad.press(direction)
        screen.wait_for(lambda name=name: moving(screen, name, direction))
        pad.release(direction)
        screen.wait_for(lambda name=name: still(screen, name))
        has_shot = watch_for_shot(screen, name)
        pad.press("fire")
        screen.wait_for(has_shot)
        pad.release("fire")


def each_win_a_maze(party):
    screen = party.screen
    party.uno.forget()
    for number, (name, pad) in enumerate(party.pads.items(), 1):
        screen.wait_for(lambda number=number: screen.state["round"] == number)
        walk_to_goal(screen, party.ids[name], pad.press, pad.release)
        expect(party.tv.locator("#feed")).to_contain_text(f"won maze {number}")
    assert [runner(screen, player)["wins"] for player in party.ids.values()] == [1, 1]
    expect(party.phone.locator("#score")).to_have_text("1")
    wait_for(lambda: "DIED" in [line.text for line in party.uno.lines("rx")])


def the_phone_puts_the_uno_out(party):
    screen, uno, thumb = party.screen, party.uno, party.pads["Phone"]
    screen.wait_for(lambda: screen.state["phase"] == "playing")
    slots = {seat["playerId"]: seat["slot"] for seat in screen.events("TERRAIN")[-1]["seats"]}

    def fighter(name):
        return next(row for row in screen.state["players"] if row["slot"] == slots[party.ids[name]])

    def run_to_the_wall(name, direction, axis, wall):
        party.pads[name].press(direction)
        screen.wait_for(lambda: abs(fighter(name)[axis] - wall) < 30)
        party.pads[name].release(direction)

    arena = screen.events("TERRAIN")[-1]
    run_to_the_wall("Uno", "left", "x", 0)
    run_to_the_wall("Uno", "up", "y", 0)
    run_to_the_wall("Phone", "right", "x", arena["width"])
    run_to_the_wall("Phone", "up", "y", 0)
    thumb.press("left")
    screen.wait_for(lambda: fighter("Phone")["x"] < arena["width"] - 35)
    thumb.release("left")

    uno.forget()
    thumb.press("fire")
    screen.wait_for(lambda: screen.state.get("winner") == fighter("Phone")["slot"])
    thumb.release("fire")
    wait_for(lambda: {"HIT", "DIED"} <= {line.text for line in uno.lines("rx")})


@pytest.mark.alone
def test_an_arduino_and_a_phone_play_all_three_games_without_reconnecting(party):
    tanks = party.tv.locator("#title").filter(has_text="Tank").inner_text()
    play_tanks(party, "down")
    switch(party, "Maze Race", "runners")
    each_win_a_maze(party)
    switch(party, "Last Standing", "phase")
    the_phone_puts_the_uno_out(party)
    switch(party, tanks, "tanks")
    play_tanks(party, "left")

    assert party.screen.events("PLAYER_LEFT") == []
    assert {name: party.screen.tank(name)["playerId"] for name in party.ids} == party.ids
    assert party.server.log.count(" joined.") == 2
    assert "Traceback" not in party.server.log
