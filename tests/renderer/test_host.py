"""The host's page."""

from pentapad.testing import Server
from tests.renderer.helpers import UPRIGHT, expect, join, until


def test_it_needs_the_key_and_takes_it_off_the_screen(server, open_page):
    host = open_page(f"{server.url}/host")
    expect(host.locator("#key-form")).to_contain_text("pentapad host")
    host.fill("#key", "鍵 not the key")
    host.keyboard.press("Enter")
    expect(host.locator("#problem")).to_contain_text("key")
    expect(host.locator("#controls")).to_be_hidden()

    host.fill("#key", f" {server.url}/host#key={server.host_key} ")
    host.keyboard.press("Enter")
    expect(host.locator("#controls")).to_be_visible()

    linked = open_page(f"{server.url}/host#key={server.host_key}")
    expect(linked.locator("#controls")).to_be_visible()
    assert server.host_key not in linked.url + linked.evaluate("JSON.stringify(localStorage)")
    linked.reload()
    expect(linked.locator("#controls")).to_be_visible()


def test_every_setting_reaches_the_server_and_changes_made_elsewhere_show(open_page):
    with Server("--rules", "party") as server:
        host = open_page(f"{server.url}/host#key={server.host_key}", **UPRIGHT)
        expect(host.locator("#controls")).to_be_visible()
        menus = {"map": "metropolis", "teams": "two", "bots": 3, "skill": "hard", "rules": "classic", "game": "maze"}
        for setting, value in menus.items():
            host.select_option(f"#{setting}", str(value))
            until(host, lambda setting=setting, value=value: server.host()[setting] == value)
        expect(host.locator("#map")).to_be_hidden()

        for switch in ("paused", "locked", "voting"):
            host.click(f"#{switch}")
            until(host, lambda switch=switch: server.host()[switch])
        expect(host.locator("#paused")).to_have_text("Resume")
        server.host(paused=False)
        expect(host.locator("#paused")).to_have_text("Pause")


def test_the_host_restarts_renames_and_removes(server, screen, open_page):
    pad = join(open_page(f"{server.url}/pad", **UPRIGHT), "<i>Rude</i>")
    host = open_page(f"{server.url}/host#key={server.host_key}")
    expect(host.locator("#players .name")).to_have_text(["<i>Rude</i>"])
    host.click("#restart")
    screen.wait_for(lambda: len(screen.events("GAME")) == 2)

    answers = iter(["x" * 30, "Ann", ""])
    host.on("dialog", lambda dialog: dialog.accept(next(answers)))
    host.get_by_text("Rename").click()
    expect(host.locator("#problem")).to_contain_text("20")
    host.get_by_text("Rename").click()
    expect(pad.locator("#me .name")).to_have_text("Ann")
    expect(host.locator("#problem")).to_be_hidden()

    host.get_by_text("Remove").click()
    expect(pad.locator("#problem")).to_contain_text("removed")
    expect(pad.locator("#play")).to_be_disabled()
    expect(host.locator("#count")).to_have_text("0 players")
    pad.reload()
    join(pad, "Ann")


def test_it_says_when_the_server_is_away_and_comes_back(server, open_page):
    host = open_page(f"{server.url}/host#key={server.host_key}")
    expect(host.locator("#controls")).to_be_visible()
    server.stop()
    expect(host.locator("#problem")).to_contain_text("Cannot reach the server")
    server.start()
    expect(host.locator("#problem")).to_be_hidden()
