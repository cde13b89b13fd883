"""The TV's dialogs: rooms, the keyboard player's name, and the invitation."""

from urllib.parse import parse_qs, urlsplit

import pytest

from pentapad import Controller
from pentapad.testing import Server
from tests.renderer.helpers import RECORD_INPUT, expect, until

# A remote's keys have no `code`.
REMOTE = "(key) => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}))"


@pytest.fixture
def party():
    with Server("--rules", "party", "--bots", "0") as server:
        yield server


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def take_name(tv, name):
    tv.fill("#name", name)
    press(tv, "Enter")


def guests(server):
    return sorted((guest["name"], guest["playerId"]) for guest in server.host()["guests"])


def test_a_slip_onto_r_leaves_nobody_behind(party, open_page):
    tv = open_page(party.url, before=RECORD_INPUT)
    press(tv, "Space")
    expect(tv.locator("#scores .name")).to_have_text(["Keyboard"])
    to_make_room = ["r", "ArrowDown", "ArrowDown"]
    for slip in (["r", "Space"], [*to_make_room, "Space"], [*to_make_room, "Enter", "Enter"], ["r", "w", "Escape"]):
        press(tv, *slip)
        expect(tv.locator(".dialog:visible")).to_have_count(0)
        tv.evaluate("sent = []")
        press(tv, "d")
        assert tv.evaluate("sent") == ["right", ""]
    assert (party.host()["rooms"], tv.url) == ([], f"{party.url}/")


def test_a_remote_makes_a_room_and_a_typed_code_opens_that_one(party, open_page):
    tv = open_page(party.url)
    with Controller("Ann", party.url):
        expect(tv.locator("#scores .name")).to_have_text(["Ann"])
        for key in ("ColorF0Red", "ArrowUp", "ArrowUp"):
            tv.evaluate(REMOTE, key)
        expect(tv.locator("#make-room")).to_be_focused()
        press(tv, "Enter")
        expect(tv.locator("#left-behind")).to_contain_text("The player who is here would stay behind")
        tv.evaluate(REMOTE, "ArrowDown")
        press(tv, "Enter")
        tv.wait_for_url("**/?room=*")
    [code] = [room["code"] for room in party.host()["rooms"]]

    other = open_page(party.url)
    press(other, "r")
    other.keyboard.type(f"{code[:2].lower()} {code[2:]}\n")
    expect(other.locator("#room-code")).to_have_text(code)
    assert len(party.host()["rooms"]) == 1


def test_the_keyboard_player_takes_a_name_and_stays_the_same_guest(party, open_page):
    tv = open_page(party.url, before=RECORD_INPUT)
    with Controller("Ann", party.url):
        press(tv, "Space")
        expect(tv.locator("#scores .name")).to_have_count(2)
        [ann, (_, keyboard)] = guests(party)
        press(tv, "n")
        for name, problem in [("ann", "already called"), (" ", "Type 1 to 20"), ("x" * 21, "too long")]:
            take_name(tv, name)
            expect(tv.locator("#name-problem")).to_contain_text(problem)
        tv.fill("#name", "")
        tv.keyboard.type("Fran Ward\n")  # all of the TV's own keys are in it but M
        expect(tv.locator("#naming")).to_be_hidden()
        assert guests(party) == [ann, ("Fran Ward", keyboard)]
        tv.evaluate("sent = []")
        press(tv, "a")
        assert tv.evaluate("sent") == ["left", ""]

        tv.reload()
        press(tv, "Space")
        until(tv, "sent.length > 0")
        assert guests(party) == [ann, ("Fran Ward", keyboard)]

        party.host(rename=keyboard, name="Fran")
        press(tv, "n")
        take_name(tv, "Rude")
        expect(tv.locator("#name-problem")).to_have_text("You are playing as Fran.")
        party.stop()
        take_name(tv, "Flo")
        expect(tv.locator("#name-problem")).to_contain_text("Cannot reach the server")


def test_an_absent_guests_name_is_taken_only_after_a_question(party, open_page):
    Controller("Ann", party.url).close()
    tv, before = open_page(party.url), guests(party)
    until(tv, lambda: not party.host()["guests"][0]["here"])
    press(tv, "n")
    take_name(tv, "Ann")
    expect(tv.locator("#name-problem")).to_contain_text("Are you Ann, with 0 points?")
    tv.get_by_role("button", name="Yes").click()
    expect(tv.locator("#naming")).to_be_hidden()
    assert guests(party) == before
    assert party.host()["guests"][0]["here"]


def test_a_remembered_name_that_is_now_taken_does_not_keep_the_keyboard_out(server, open_page):
    tv = open_page(server.url)
    press(tv, "n")
    take_name(tv, "Ann")
    expect(tv.locator("#scores .name")).to_have_text(["Ann"])
    tv.reload()
    until(tv, lambda: not server.host()["players"])
    with Controller("Ann", server.url):
        press(tv, "Space")
        expect(tv.locator("#scores .name")).to_have_text(["Ann", "Keyboard"])


def test_under_invite_only_an_invited_tv_works_and_any_other_says_why_not(open_page):
    with Server("--rules", "party", "--bots", "0", "--invite-only") as server:
        [secret] = parse_qs(urlsplit(server.host()["joinUrl"]).query)["invite"]
        stranger = open_page(server.url)
        expect(stranger.locator("#uninvited")).to_be_visible()
        press(stranger, "Escape", "r")
        expect(stranger.locator(".dialog:visible h1")).to_have_text(["This TV needs an invitation"])

        own, guest = (open_page(f"{server.url}/?invite={key}") for key in (server.host()["screenInvite"], secret))
        until(own, "qr.naturalWidth > 0")
        expect(own.locator("#join-address")).to_have_text("By invitation only")
        assert secret not in own.locator("body").text_content()
        press(own, "Space")
        expect(guest.locator("#scores .name")).to_have_text(["Keyboard"])
        results = own.locator("#results-address").get_attribute("href")
        assert own.request.get(results.replace("/results", "/api/results")).ok

        old_code = own.locator("#qr").get_attribute("src")
        link = server.host(newInvite=True)["joinUrl"]
        expect(guest.locator("#uninvited")).to_be_visible()
        expect(own.locator("#join-address")).to_have_attribute("href", link)
        expect(own.locator("#qr")).not_to_have_attribute("src", old_code)

        press(own, "r", "ArrowDown", "ArrowDown", "Enter", "ArrowDown", "Enter")
        expect(own.locator("#room-code")).not_to_be_empty()
        until(own, "qr.naturalWidth > 0")
        press(own, "r")
        own.click("#main-room")
        expect(own.locator("#join-title")).to_have_text("Scan to play")
