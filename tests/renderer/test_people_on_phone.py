"""Under party rules, the phone knows its guests again, and asks before it takes over anyone else's."""

import pytest

from pentapad import Controller
from pentapad.testing import Server
from tests.renderer.helpers import UPRIGHT, expect, join, until

NO_STORAGE = 'Object.defineProperty(window, "localStorage", {get() { throw new Error("forbidden"); }});'


@pytest.fixture
def party():
    with Server("--rules", "party", "--bots", "0") as server:
        yield server


def here(server):
    return {player["name"]: player["playerId"] for player in server.host()["players"] if not player.get("away")}


def send_name(pad, name):
    pad.fill("#name", name)
    pad.keyboard.press("Enter")


def leave(pad, server):
    pad.click("#leave")
    until(pad, lambda: not here(server))


@pytest.fixture
def asked(party, open_page):
    """A new phone that has given the name of Ann, who is away, and her id."""
    pad = open_page(f"{party.url}/pad", **UPRIGHT)
    with Controller("Ann", party.url):
        ann = here(party)["Ann"]
    until(pad, lambda: not here(party))
    send_name(pad, "ann")
    expect(pad.locator("#question")).to_have_text("Are you Ann, with 0 points?")
    expect(pad.locator("#name")).to_be_hidden()
    pad.keyboard.press("Enter")
    assert here(party) == {}
    return pad, ann


def test_yes_makes_the_phone_that_guest_and_it_is_not_asked_again(party, asked):
    pad, ann = asked
    pad.click("#yes")
    expect(pad.locator("#me .name")).to_have_text("Ann")
    assert here(party) == {"Ann": ann}
    leave(pad, party)
    send_name(pad, "Ann")
    until(pad, lambda: here(party) == {"Ann": ann})


def test_no_asks_for_another_name(party, asked):
    pad, ann = asked
    pad.click("#no")
    expect(pad.locator("#problem")).to_contain_text("Choose another")
    expect(pad.locator("#name")).to_be_focused()
    join(pad, "Ann B")
    assert here(party)["Ann B"] != ann


@pytest.mark.parametrize("storage", [None, NO_STORAGE], ids=["storage", "no storage"])
def test_two_guests_share_a_phone_and_each_comes_back_under_any_name_they_have_had(party, open_page, storage):
    pad = join(open_page(f"{party.url}/pad", before=storage, **UPRIGHT), "Zoë")
    zoe = here(party)["Zoë"]
    party.host(rename=zoe, name="Zed")
    expect(pad.locator("#me .name")).to_have_text("Zed")
    leave(pad, party)
    join(pad, "Bo")
    bo = here(party)["Bo"]
    assert bo != zoe

    party.host(locked=True)  # from here on, only a token gets in
    for typed, guest in (("ZOE\u0308", zoe), ("bo", bo), ("zed", zoe), ("Zoë", zoe)):
        leave(pad, party)
        send_name(pad, typed)
        expect(pad.locator("#pad")).to_be_visible()
        assert list(here(party).values()) == [guest]


def test_a_rescan_after_a_restart_is_the_guest_whom_the_host_renamed_meanwhile(party, open_page):
    first = join(open_page(f"{party.url}/pad", **UPRIGHT), "Rude")
    guest, second = here(party)["Rude"], first.context.new_page()
    first.close()
    until(second, lambda: not here(party))
    party.host(rename=guest, name="Ann")
    party.stop()
    party.start()
    party.host(locked=True)
    second.goto(f"{party.url}/pad")
    second.click("#play")
    expect(second.locator("#me .name")).to_have_text("Ann")
    assert here(party) == {"Ann": guest}
