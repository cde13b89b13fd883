"""Private rooms on all three pages, also behind an HTTPS proxy that adds a prefix."""

import pytest

from pentapad.testing import Server
from tests.renderer.helpers import UPRIGHT, expect, join, until
from tests.renderer.proxy import Proxy


@pytest.fixture
def proxied(tmp_path):
    with Proxy(tmp_path) as proxy, Server("--public-url", proxy.url) as server:
        proxy.server_port = server.port
        yield proxy, server


def test_a_room_is_made_joined_and_hosted_behind_a_proxy(proxied, open_page):
    proxy, server = proxied
    tv = open_page(f"{proxy.url}/", ignore_https_errors=True)
    for key in ("r", "ArrowDown", "ArrowDown", "Enter"):
        tv.keyboard.press(key)
    tv.wait_for_url("**/party/?room=*")
    code = tv.url.rpartition("=")[2]
    expect(tv.locator("#room-code")).to_have_text(code)
    expect(tv.locator("#join-address")).to_have_text(f"{proxy.url}/pad?room={code}")
    until(tv, "document.getElementById('qr').naturalWidth > 0")
    assert f"room={code}" in tv.locator("#qr").get_attribute("src")

    pad = open_page(f"{proxy.url}/pad", ignore_https_errors=True, **UPRIGHT)
    pad.get_by_text("Have a room code?").click()
    pad.fill("#code", f" {code[:2].lower()}-{code[2:]}")
    pad.keyboard.press("Enter")
    expect(pad.locator("#room-name")).to_have_text(f"Room {code}")
    join(pad, "Ann")
    expect(tv.locator("#scores .name")).to_have_text(["Ann"])
    assert server.host()["players"] == []

    tv.keyboard.press("r")
    with tv.context.expect_page() as opened:
        tv.click("#host-link")
    host = opened.value
    expect(host.locator("#players .name")).to_have_text(["Ann"])
    key = tv.evaluate(f"JSON.parse(localStorage['pentapad:host:{code}'])")
    assert key not in tv.content() + tv.url + host.content() + host.url
    expect(open_page(host.url, ignore_https_errors=True).locator("#key-form")).to_be_visible()

    sockets = []
    for page in (tv, pad):
        page.on("websocket", lambda socket: sockets.append(socket))
    for game, title, hearts in (("maze", "Maze Race", 0), ("standing", "Last Standing", 2), ("tanks", "Tanks", 3)):
        host.select_option("#game", game)
        expect(tv.locator("#title")).to_have_text(title)
        expect(tv.locator("#scores .name")).to_have_text(["Ann"])
        expect(pad.locator("#hp svg")).to_have_count(hearts)
    assert sockets == []
    assert proxy.strays == []


def test_a_phone_whose_wifi_goes_silent_comes_back_as_the_same_player(proxied, open_page):
    proxy, server = proxied
    pad = join(open_page(f"{proxy.url}/pad", ignore_https_errors=True, **UPRIGHT), "Ann")
    before = server.host()["players"]
    with pad.expect_websocket() as opened:
        proxy.go_silent()
    answers = []
    opened.value.on("framereceived", lambda text: answers.append(text))
    until(pad, lambda: any("YOU" in answer for answer in answers))
    expect(pad.locator("#news")).to_be_empty()
    assert server.host()["players"] == before


@pytest.mark.parametrize("path", ["", "pad"])
def test_a_wrong_code_gets_a_clear_answer_and_a_way_out(server, open_page, path):
    page = open_page(f"{server.url}/{path}?code=zz-9999")
    expect(page.locator("#room-problem")).to_contain_text("no room ZZ9999")
    page.fill("#code", "12")
    page.keyboard.press("Enter")
    expect(page.locator("#room-problem")).to_contain_text("two letters and four digits")
    page.click("#main-room")
    page.wait_for_url(f"{server.url}/{path}")
