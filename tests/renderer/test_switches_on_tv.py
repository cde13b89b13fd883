"""What the TV shows to players who have one or two switches."""

import pytest

from pentapad import Controller
from pentapad.testing import Server
from tests.renderer.helpers import ScriptedTv, expect, until

# For each card, the large keys that can be seen: which they are, and their height as a part of the screen's.
LIT = """() => Array.from(offers.children, (card) => Array.from(card.querySelectorAll(".offer .key")).flatMap((key) => {
  const {left, top, width, height} = key.getBoundingClientRect();
  const isSeen = key.contains(document.elementFromPoint(left + width / 2, top + height * 0.9));
  return isSeen ? [[key.className.replace("key key-", ""), height / innerHeight]] : [];
}))"""


def lit(page):
    return [button for card in page.evaluate(LIT) for button, _ in card]


def test_the_offer_follows_the_switches_and_goes_with_the_mode_or_the_server(open_page):
    with Server("--rules", "party") as server, Controller("Ann", server.url) as ann:
        tv, player = open_page(server.url), server.host()["guests"][0]["playerId"]
        server.host(switchesFor=player, count=2)
        until(tv, lambda: lit(tv) == ["up"])
        expect(tv.locator("#offers .name")).to_have_text(["Ann"])
        ann.hold("left")
        until(tv, lambda: lit(tv) == ["right"])
        ann.hold("fire")
        expect(tv.locator("#offers .taken")).to_have_count(1)
        ann.hold()
        expect(tv.locator("#offers .taken")).to_have_count(0)

        server.host(switchesFor=player, count=0)
        expect(tv.locator("#offers")).to_be_hidden()
        server.host(switchesFor=player, count=1, paceMs=500)
        until(tv, lambda: lit(tv) == ["fire"])
        server.stop()
        expect(tv.locator("#offers")).to_be_hidden()


@pytest.mark.parametrize("across", [20, 34])
def test_every_offer_is_in_view_however_many_there_are(server, open_page, across):
    tv = ScriptedTv(open_page, server.url, [f"Player {number}" for number in range(128)], reduced_motion="reduce")
    tv.tell("MAP", width=across, height=20, tiles=[[0] * across] * 20)
    tv.tell_state()
    until(tv.page, f"Math.abs(arena.width / arena.height - {across / 20}) < 0.01")
    record = {"title": "Top score", "result": "9", "name": "Ann"}
    tv.tell("RECORDS", best=[record], beaten=record)
    for count, least_height in [(2, 0.09), (8, 0.06), (24, 0.03), (128, 0.015)]:
        buttons = [("up", "right", "down", "left", "fire")[at % 5] for at in range(count)]
        tv.tell("OFFERS", offers={f"p{at}": {"button": button, "taken": False} for at, button in enumerate(buttons)})
        until(tv.page, lambda buttons=buttons: lit(tv.page) == buttons)
        assert min(height for [(_, height)] in tv.page.evaluate(LIT)) > least_height


def test_at_the_podium_the_players_badge_is_on_the_choice_on_offer(server, open_page):
    tv = ScriptedTv(open_page, server.url, ["Ann", "Bo"])
    ballot = [{"button": button, "title": button, "votes": 0} for button in ("up", "left", "right", "down")]
    marked = tv.page.locator("#ballot li:has(.badge) .name")
    tv.tell("OFFERS", offers={"p1": {"button": "left", "taken": False}})
    tv.tell_round("podium", podium=tv.podium_of(1, 0), ballot=ballot)
    expect(marked).to_have_text(["left"])
    assert lit(tv.page) == ["left"]
    for button, choices in [("down", ["down"]), ("fire", [])]:
        tv.tell("OFFERS", offers={"p1": {"button": button, "taken": False}})
        expect(marked).to_have_text(choices)
