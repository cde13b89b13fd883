"""Coins, as it was released, is a game's folder."""

import hashlib

from playwright.sync_api import expect

from pentapad import Controller
from pentapad.testing import Screen, Server, check_game
from tests.rigs.needs import ROOT

EXAMPLE = ROOT / "examples" / "coins"


def test_the_files_are_those_of_the_first_release():
    """People have copies of them, which must keep working. Only the drawing's first line, a comment, may differ."""
    rules, drawing = ((EXAMPLE / name).read_text("utf-8") for name in ("game.py", "index.js"))
    digest = hashlib.sha256((rules + drawing.partition("\n")[2]).encode()).hexdigest()
    assert digest == "1b7793737b1911c759b2fa8e2176e873e496e5e735e40cf8624c38071859867f"


def test_it_passes_the_check():
    check_game(EXAMPLE)


def test_a_pad_and_bots_play_coins_to_the_podium_on_the_tv(open_page):
    with Server("--game", EXAMPLE, "--rules", "party") as server:
        tv = open_page(server.url)
        with Screen(server.url) as screen, Controller("Ann", server.url) as pad:

            def column():
                return next((row["x"] for row in screen.state["runners"] if row["playerId"] == pad.player_id), None)

            screen.wait_for(lambda: column() == 0)
            pad.tap("left")
            screen.wait_for(lambda: column() == 14)
            pad.press("left")
            server.host(bots=2, skill="hard")
            expect(tv.locator("#feed")).to_contain_text("took a coin")
            podium = screen.wait_for(lambda: screen.events("ROUND")[-1].get("podium"), timeout=200)
        assert podium[0]["score"] >= 10
        expect(tv.locator("#faults")).to_be_empty()
    assert "A bug in" not in server.log
