"""The host's page."""

import json
from urllib.request import urlopen

import pytest

from pentapad import Controller
from pentapad.testing import Server
from tests.renderer.helpers import UPRIGHT, expect, join, until
from tests.renderer.hosting import SMALL, agree, open_guest, open_host
from tests.rigs.tanks import new_room


@pytest.fixture
def party():
    with Server("--rules", "party") as server:
        yield server


def test_it_needs_the_key_and_takes_it_off_the_screen(server, open_page):
    host = open_page(f"{server.url}/host")
    expect(host.locator("#key-form")).to_contain_text("pentapad host")
    host.fill("#key", "鍵 not the key")
    host.keyboard.press("Enter")
    expect(host.locator("#problem")).to_contain_text("That key is wrong")
    expect(host.locator("#controls")).to_be_hidden()

    host.fill("#key", f" {server.url}/host#key={server.host_key} ")
    host.keyboard.press("Enter")
    expect(host.locator("#controls")).to_be_visible()
    expect(host.locator("#problem")).to_be_hidden()

    linked = open_page(f"{server.url}/host#key={server.host_key}")
    expect(linked.locator("#controls")).to_be_visible()
    assert server.host_key not in linked.url + linked.evaluate("JSON.stringify(localStorage)")
    linked.reload()
    expect(linked.locator("#controls")).to_be_visible()


def test_every_setting_reaches_the_server_and_changes_made_elsewhere_show(party, open_page):
    host = open_host(open_page, party, **UPRIGHT)
    for switch in ("paused", "holdPodium", "voting"):
        host.click(f"#{switch}")
        until(host, lambda switch=switch: party.host()[switch])
    expect(host.locator("#paused")).to_have_text("Resume")
    party.host(paused=False, roundSeconds=77)
    expect(host.locator("#paused")).to_have_text("Pause")
    expect(host.locator("#roundSeconds option:checked")).to_have_text("1 min 17 s")

    menus = {"rounds": 5, "roundSeconds": 90, "map": "metropolis", "teams": "two", "bots": 3, "skill": "hard"}
    for setting, value in (menus | {"rules": "classic", "game": "maze"}).items():
        host.select_option(f"#{setting}", str(value))
        until(host, lambda setting=setting, value=value: party.host()[setting] == value)
    expect(host.locator("#map")).to_be_disabled()
    expect(host.locator("#progress")).to_contain_text("choose Party")
    expect(host.locator("#finished")).to_be_disabled()

    host.click("#tabs >> text=People")
    host.click("#locked")
    until(host, lambda: party.host()["locked"])


def test_games_and_maps_are_taken_out_but_never_all(party, open_page):
    host = open_host(open_page, party)
    host.click("summary")
    for title in ("Maze Race", "Last Standing", "metropolis"):
        host.locator("#line-up").get_by_label(title).uncheck()
    others = {name for game in party.host()["games"] for name in game["maps"]} - {"metropolis"}
    until(host, lambda: set(party.host()["mapsIn"]) == others)
    assert "tanks" in party.host()["gamesIn"]
    assert not {"maze", "standing"} & set(party.host()["gamesIn"])

    party.host(gamesIn=["maze"])
    expect(host.locator("#line-up").get_by_label("Maze Race")).to_be_checked()
    host.locator("#line-up").get_by_label("Maze Race").click()
    expect(host.locator("#problem")).to_have_text("At least one game must stay in.")
    expect(host.locator("#line-up").get_by_label("Maze Race")).to_be_checked()
    assert party.host()["gamesIn"] == ["maze"]


def test_what_would_lose_a_round_asks_first_and_cancel_changes_nothing(party, open_page):
    party.host(rounds=3)
    host = open_host(open_page, party, **SMALL)
    with Controller("Ann", party.url) as ann:
        ann.tap("fire")
        expect(host.locator("#progress")).to_have_text("Round 1 of 3 is being played.")
        before = party.host()
        for button in ("practice", "finished", "restart", "new-event", None):
            host.click(f"#{button}") if button else host.select_option("#game", "maze")
            expect(host.locator("#loss")).to_contain_text("Round 1 is being played, and will earn no points.")
            host.click("#no")
        expect(host.locator("#game")).to_have_value("tanks")
        assert party.host() == before

        host.evaluate("finished.click(); yes.click()")  # a double tap
        agree(host, "Finish the event?")
        expect(host.locator("#progress")).to_have_text("Finished after 0 rounds.")
        expect(host.locator("#scoring")).to_be_disabled()
        host.click("#new-event")
        agree(host, "Start a new event?")
        expect(host.locator("#progress")).to_contain_text("Round 1 of 3")
        assert party.host()["event"]["name"] != before["event"]["name"]


def test_the_host_restarts_renames_and_removes(server, screen, open_page):
    pad = join(open_page(f"{server.url}/pad", **UPRIGHT), "<i>Rude</i>")
    host = open_host(open_page, server)
    expect(host.locator("#players .name")).to_have_text(["<i>Rude</i>"])
    host.click("#restart")
    screen.wait_for(lambda: len(screen.events("GAME")) == 2)

    open_guest(host, "Rude")
    for name, complaint in (("x" * 30, "20"), (" ", "Type a name"), ("\u200b", "name")):
        host.fill("#new-name", name)
        host.keyboard.press("Enter")
        expect(host.locator("#problem")).to_contain_text(complaint)
        expect(host.locator("#problem")).not_to_contain_text("`")
        expect(host.locator("#new-name")).to_have_value(name)
        host.click("#problem")
    host.fill("#new-name", "Ann")
    host.keyboard.press("Enter")
    expect(pad.locator("#me .name")).to_have_text("Ann")
    expect(host.locator("#problem")).to_be_hidden()

    open_guest(host, "Ann")
    host.click("#remove")
    agree(host, "Remove")
    expect(pad.locator("#problem")).to_contain_text("removed")
    expect(pad.locator("#play")).to_be_disabled()
    expect(host.locator("#count")).to_have_text("0 guests, 0 here")
    expect(host.locator("#players li")).to_have_count(0)
    pad.reload()
    join(pad, "Ann")


def test_a_guest_is_given_a_team_and_switches(party, open_page):
    party.host(teams="two")
    with Controller("Ann", party.url):
        host = open_host(open_page, party, **SMALL)
        open_guest(host, "Ann")
        host.select_option("#team", label="Blue")
        host.select_option("#switches", label="One switch")
        host.select_option("#pace", "2000")
        host.check("#auto-fire")
        until(host, lambda: party.host()["guests"][0].get("switches") == {"count": 1, "paceMs": 2000, "autoFire": True})
        host.keyboard.press("Escape")
        expect(host.locator("#players small")).to_have_text("Blue · 1 switch")

        open_guest(host, "Ann")
        host.select_option("#team", label="Either")
        host.select_option("#switches", label="Five buttons")
        until(host, lambda: not {"chosenTeam", "switches"} & set(party.host()["guests"][0]))


def test_a_guest_who_was_searched_for_is_merged_into_one_who_was_not(party, open_page):
    Controller("Ann", party.url).close()
    with Controller("Annie's phone", party.url) as phone, Controller("Bo", party.url):
        host = open_host(open_page, party)
        host.fill("#find", "PHONE")
        expect(host.locator("#players .name")).to_have_text(["Annie's phone"])
        open_guest(host, "phone")
        host.select_option("#merge", label="Ann")
        agree(host, "Merge")
        expect(host.locator("#list-note")).to_have_text("Nobody found.")
        host.fill("#find", "")
        expect(host.locator("#players .name")).to_have_text(["Ann", "Bo"])
        assert party.host()["guests"][0]["playerId"] == phone.player_id


def test_an_address_is_kept_out_after_a_warning_of_how_many_and_let_in_again(party, open_page):
    with Controller("Ann", party.url) as ann, Controller("Pad", party.url), Controller("Pad", party.url):
        host = open_host(open_page, party, **SMALL)
        open_guest(host, "Pad 2")
        host.click("#keep-out")
        expect(host.locator("#loss")).to_contain_text("and 2 others")
        expect(host.locator("#loss")).to_contain_text("every pad plugged into it")
        agree(host, "Remove 3 guests")
        until(host, lambda: not ann.active)
    expect(host.locator("#kept-out .name")).to_have_text(["the server's computer"])
    expect(host.locator("#players li")).to_have_count(0)
    host.click("#kept-out button")
    expect(host.locator("#kept-out-card")).to_be_hidden()
    with Controller("Bo", party.url):
        expect(host.locator("#players .name")).to_have_text(["Bo"])


def test_private_rooms_are_listed_closed_and_turned_off(party, open_page):
    codes = [new_room(party) for _ in range(3)]
    host = open_host(open_page, party, **SMALL)
    host.click("#tabs >> text=More")
    with Controller("Ann", party.url, room=codes[1]):
        expect(host.locator("#rooms li", has_text=codes[1])).to_contain_text("1 person")
        host.get_by_label(f"Close room {codes[0]}").click()
        agree(host, codes[0])
        expect(host.locator("#rooms .name")).to_have_text([f"{code} · Tanks" for code in codes[1:]])
        host.click("#privateRooms")
        expect(host.locator("#loss")).to_have_text("This closes 2 rooms for good, and ends the game for 1 person.")
        agree(host, "off")
    expect(host.locator("#room-count")).to_have_text("No private rooms")
    expect(host.locator("#rooms li")).to_have_count(0)
    host.click("#privateRooms")
    until(host, lambda: party.host()["privateRooms"])


def test_a_private_rooms_host_has_nothing_of_the_servers(party, open_page):
    room = json.load(urlopen(f"{party.url}/api/rooms", b"{}"))
    host = open_page(f"{party.url}/host?room={room['code']}#key={room['hostKey']}")
    expect(host.locator("#results")).to_have_attribute("href", f"{party.url}/results?room={room['code']}")
    expect(host.locator("#more-part h2:visible")).to_have_text(["Screens"])
    party.host(closeRoom=room["code"])
    expect(host.locator("#problem")).to_contain_text("no room")
    expect(host.locator("#controls")).to_be_hidden()


def test_the_invitation_is_shown_copied_and_changed_and_the_hosts_own_links_outlast_it(open_page):
    with Server("--invite-only") as server:
        wrong = open_page(f"{server.url}/host#key=wrong")
        expect(wrong.locator("#problem")).to_contain_text("That key is wrong")

        host = open_host(open_page, server, permissions=["clipboard-read"])
        first = server.host()["joinUrl"]
        expect(host.locator("#join-url")).to_be_hidden()
        host.click("#copy-invitation")
        assert host.evaluate("navigator.clipboard.readText()") == first
        expect(host.locator("#join-url")).to_be_hidden()
        host.click("#show-invitation")
        until(host, "qr.naturalWidth > 0")
        links = [host.locator(f"#{link}").get_attribute("href") for link in ("open-tv", "results", "csv")]
        picture = host.locator("#qr").screenshot()

        host.click("#new-invitation")
        agree(host, "Change the invitation?")
        expect(host.locator("#join-url")).not_to_have_value(first)
        expect(host.locator("#join-url")).to_have_value(server.host()["joinUrl"])
        until(host, lambda: host.locator("#qr").screenshot() != picture)
        assert server.host_key not in "".join(links)
        expect(open_page(links[0]).locator("#title")).to_have_text("Tanks")
        expect(open_page(links[1]).locator("#verdict")).to_have_text("Nobody has points yet.")
        assert host.request.get(links[2]).text().startswith("\ufeffplace,name,points")


PLACES = """() => Array.from(document.querySelectorAll("button, select, input, a"), (control) => {
  const {x, y, width, height} = (control.closest("label") || control).getBoundingClientRect();
  return [control.id || control.querySelector(".name")?.textContent || control.ariaLabel, x, y, width, height];
}).filter((place) => place[3])"""


@pytest.mark.parametrize("screen_size", [SMALL, {}], ids=["phone", "laptop"])
def test_what_happens_elsewhere_moves_no_control(party, open_page, screen_size):
    room = new_room(party)
    with Controller("Ann", party.url) as ann, Controller("Bo", party.url), Controller("Cy", party.url) as cy:
        host = open_host(open_page, party, **screen_size)
        if screen_size:
            host.evaluate("document.getElementById('people-part').classList.add('open')")  # both parts at once
        before = host.evaluate(PLACES)
        assert {"Ann", "Cy", "finished", "skill"} < {place[0] for place in before}

        party.host(remove=ann.player_id)
        party.host(switchesFor=cy.player_id, count=2)
        party.host(closeRoom=room)
        party.host(game="maze", paused=True, holdPodium=True, rounds=12)
        party.host(stage="practice")
        with Controller("Di", party.url):
            expect(host.locator("#players .name")).to_have_text(["Ann", "Bo", "Cy", "Di"])
            assert [place for place in host.evaluate(PLACES) if place[0] != "Di"] == before
            expect(host.locator("#players button").first).to_be_disabled()
            host.click("#sort")
            expect(host.locator("#players .name")).to_have_text(["Bo", "Cy", "Di"])


def test_a_refresh_leaves_an_open_menu_and_half_a_name_alone(party, open_page):
    with Controller("Ann", party.url) as ann:
        host = open_host(open_page, party)
        host.click("#map")
        maps = host.locator("#map option").all_inner_texts()
        party.host(game="maze")
        expect(host.locator("#game")).to_have_value("maze")
        assert host.evaluate("map.matches(':open')")
        assert host.locator("#map option").all_inner_texts() == maps
        host.keyboard.press("Escape")

        open_guest(host, "Ann")
        host.fill("#new-name", "Ann and B")
        party.host(rename=ann.player_id, name="Anna")
        expect(host.locator("#guest-title")).to_have_text("Anna")
        expect(host.locator("#map")).to_be_disabled()
        host.keyboard.type("o\n")
        expect(host.locator("#players .name")).to_have_text(["Ann and Bo"])


def test_at_320_px_a_full_name_shows_and_nothing_is_cut_or_small(party, open_page):
    with Controller("Maximilian & Amélie", party.url) as pad:
        party.host(switchesFor=pad.player_id, count=2)
        party.host(holdPodium=True, locked=True)
        host = open_host(open_page, party, **SMALL)
        cut = """Array.from(document.querySelectorAll("html, button, .button, .name")).filter(
          (part) => part.scrollWidth > part.clientWidth).map((part) => part.textContent)"""
        for tab in ("Event", "People", "More"):
            host.click(f"#tabs >> text={tab}")
            assert host.evaluate(cut) == []
            assert [place for place in host.evaluate(PLACES) if place[4] < 44] == []


def test_it_says_when_the_server_is_away_and_comes_back(server, open_page):
    host = open_host(open_page, server)
    server.stop()
    expect(host.locator("#problem")).to_contain_text("Cannot reach the server")
    host.select_option("#skill", "hard")
    expect(host.locator("#skill")).to_have_value("normal")
    server.start()
    expect(host.locator("#problem")).to_be_hidden()
