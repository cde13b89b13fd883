"""The page at /flow, against a real server."""

import json

from playwright.sync_api import expect

from pentapad.testing import Server
from tests.renderer.flow.staging import WATCH_WORDS, YELLOW, Pointer, colours_at, words_on
from tests.renderer.helpers import UPRIGHT, until
from tests.rigs.relay import Relay


def visit(open_page, address, **options):
    return Pointer(open_page("about:blank", before=WATCH_WORDS, **options), address)


def test_a_mouse_joins_paints_toggles_clears_and_gives_each_order(open_page, url):
    mouse = visit(open_page, f"{url}/flow")
    page = mouse.page
    expect(page.locator("#hex")).to_be_checked()
    page.uncheck("#hex")
    page.fill("#game", " <i>50% & more ")
    page.click("#join")
    assert mouse.seated()["grid"] == "square"
    assert page.url == f"{url}/flow#%3Ci%3E50%25%20%26%20more"
    expect(page.locator("#banner")).to_contain_text("No rival yet")
    assert "Drag out of your base" in words_on(page)

    x, y = mouse.home
    mouse.drag((x - 1, y), (x + 1, y))  # in one jump
    assert mouse.orders(4) == [
        *[("clear", [x - 1, y]), ("dir", [x - 1, y], "e", True)],
        *[("clear", [x, y]), ("dir", [x, y], "e", True)],
    ]
    until(page, lambda: colours_at(page, "board", "square", x + 1, y)[YELLOW] > 80)
    assert "Drag out of your base" not in words_on(page)
    for arrows in (["n", "e"], ["e"]):
        page.mouse.click(*mouse.at(x, y - 0.4))
        until(page, lambda arrows=arrows: mouse.cells[x, y]["d"] == arrows)
        words_on(page)
    page.mouse.click(*mouse.at(x, y), button="right")
    until(page, lambda: mouse.cells[x, y]["d"] == [])
    mouse.orders(3)

    page.mouse.move(*mouse.at(x, y + 1))
    for key in "hbm":
        page.keyboard.press(key)
    expect(page.locator("#help")).to_have_text("You can only build on your own land.")
    page.get_by_role("button", name="Paradrop").click()
    page.mouse.click(*mouse.at(x, y + 1))
    assert mouse.orders(4) == [(order, [x, y + 1]) for order in ("build", "build_base", "moat", "para")]
    until(page, lambda: mouse.cells[x, y + 1]["o"] == mouse.you)

    page.click("#add-bot")
    expect(page.locator("#nations li")).to_have_text(["Yellowyou", "Bluebot"])
    expect(page.locator("#banner")).to_be_hidden()
    page.reload()
    assert mouse.seated(2)["token"] == mouse.inits[0]["token"]
    expect(page.locator("#game")).to_have_value("<i>50% & more")
    expect(page.locator("#hex")).not_to_be_checked()
    page.fill("#game", "another")
    expect(page.locator("#hex")).to_be_checked()


def test_each_tab_is_a_player_and_a_closed_tabs_seat_is_taken_up(open_page, url):
    address = f"{url}/flow#tabs"
    first = visit(open_page, address)
    token = first.seated()["token"]
    with first.page.expect_popup() as opened:  # like a duplicated tab, it has a copy of the first one's memory
        first.page.evaluate("open('healthz')")
    second = Pointer(opened.value, address)
    assert second.seated()["you"] != first.you
    second.page.reload()
    assert second.seated(2)["token"] == second.inits[0]["token"] != token

    context = first.page.context
    first.page.goto("about:blank")
    third = Pointer(context.new_page(), address)
    assert third.seated()["token"] == token

    second.page.evaluate(
        """token => {
          const socket = new WebSocket(`ws://${location.host}/ws`);
          socket.onopen = () => socket.send(JSON.stringify({t: "join", game: "tabs", token}));
        }""",
        token,
    )
    expect(third.page.locator("#banner")).to_contain_text("Another tab has taken this seat")
    third.page.click("#join")
    assert third.seated(2)["token"] not in (token, second.inits[0]["token"])


def test_the_theme_follows_the_system_until_one_is_chosen(open_page, url):
    mouse = visit(open_page, f"{url}/flow#themes", color_scheme="light")
    page = mouse.page
    mouse.seated()

    def is_light():
        sea = page.evaluate("board.getContext('2d').getImageData(0, 0, 1, 1).data[0]")
        paper = page.evaluate("parseInt(getComputedStyle(document.body).backgroundColor.slice(4))")
        return [sea > 128, paper > 128, page.inner_text("#theme") == "Dark"]

    until(page, lambda: all(is_light()))
    page.emulate_media(color_scheme="dark")
    until(page, lambda: not any(is_light()))
    page.click("#theme")
    page.reload()
    mouse.seated(2)
    until(page, lambda: all(is_light()))


def test_a_finger_paints_and_clears_on_an_upright_phone(open_page, url):
    phone = visit(open_page, f"{url}/flow#fingers", **UPRIGHT)
    page = phone.page
    phone.seated()
    for part in ("#board", "#tool-p", "#add-bot", "#help"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    x, y = phone.home
    screen = page.context.new_cdp_session(page)

    def touch(kind, *cells):
        points = [dict(zip("xy", phone.at(*cell, turned=True), strict=True)) for cell in cells]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", (x, y))
    touch("touchMove", (x + 0.8, y))
    touch("touchMove", (x + 1, y))
    touch("touchEnd")
    until(page, lambda: phone.cells[x, y]["d"] == ["e"])
    touch("touchStart", (x, y))
    until(page, lambda: phone.cells[x, y]["d"] == [])
    touch("touchEnd")


def test_it_comes_back_by_itself_with_the_invitation_and_says_what_is_wrong(open_page):
    with Server("--invite-only", "--grid", "square", env={"WS_PATH": "/elsewhere"}) as server:
        invite = server.host()["joinUrl"].partition("invite=")[2]
        relay = Relay(server.port)
        try:
            mouse = visit(open_page, f"{relay.url}/flow?invite={invite}&room=")
            page = mouse.page
            expect(page.locator("#hex")).not_to_be_checked()
            page.click("#join-tv")
            expect(page.locator("#banner")).to_contain_text("No TV with that code is playing Flow")
            page.click("#join")
            token = mouse.seated()["token"]
            assert page.url == f"{relay.url}/flow?invite={invite}#default"
            relay.cut()
            assert mouse.seated(2)["token"] == token
            x, y = mouse.home
            mouse.drag((x, y), (x, y + 1))
            until(page, lambda: mouse.cells[x, y]["d"] == ["s"])
            server.host(newInvite=True)
            expect(page.locator("#banner")).to_contain_text("by invitation")
        finally:
            relay.close()


def test_a_visitor_to_a_full_game_is_told_so_and_watches_without_tools(open_page, url):
    first = visit(open_page, f"{url}/flow#full")
    first.seated()
    for nations in range(2, 9):
        first.page.click("#add-bot")
        expect(first.page.locator("#nations li")).to_have_count(nations)
    expect(first.page.locator("#add-bot")).to_be_disabled()
    late = Pointer(first.page.context.new_page(), f"{url}/flow#full")
    assert late.seated()["you"] is None
    expect(late.page.locator("#banner")).to_contain_text("no free start")
    expect(late.page.locator("#tool-a")).to_be_hidden()


def test_without_the_invitation_it_says_so(open_page):
    with Server("--invite-only") as server:
        for query in ("", "?invite=guess#friday"):
            page = open_page(f"{server.url}/flow{query}")
            expect(page.locator("#banner")).to_contain_text("by invitation")
            expect(page.locator("#banner")).to_be_in_viewport(ratio=0.99)


def test_a_watcher_asks_for_a_seat_once_at_each_new_board(open_page, url):
    page, joins = open_page("about:blank"), []
    init = {"t": "init", "w": 20, "h": 15, "grid": "hex", "you": None, "token": None, "players": {}, "cells": []}

    def answer(socket):
        socket.on_message(lambda text: '"join"' in text and (joins.append(socket), socket.send(json.dumps(init))))

    page.route_web_socket("**/ws", answer)
    page.goto(f"{url}/flow#busy")
    expect(page.locator("#banner")).to_contain_text("no free start")
    joins[0].send(json.dumps(init))
    until(page, lambda: len(joins) > 1)
    joins[0].send('{"t": "over", "winner": null}')
    expect(page.locator("#banner")).to_have_text("Nobody wins.")
    assert len(joins) == 2
