"""What the TV makes of given events, at any size."""

import pytest

from pentapad.testing import Server
from tests.renderer.helpers import SUPPLIED_CLOCK, ScriptedTv, expect, pixel_of, until

LONG_NAMES = ["山田太郎とゆかいな仲間たちの大冒険です", "عبد الرحمن بن محمد", "🦊🔥" * 10, "W" * 20]
TANK = {"id": "t0", "playerId": "p0", "x": 4, "y": 9, "direction": "right", "isMoving": False, "hp": 3}

# The boxes of all that must be seen, as parts of the screen: left, top, right, bottom.
BOXES = """() => Array.from(document.querySelectorAll("#arena, #qr, #join-address, #timer, #hint, #scores li *"))
  .map((element) => element.getBoundingClientRect())
  .map((box) => [box.left / innerWidth, box.top / innerHeight, box.right / innerWidth, box.bottom / innerHeight])"""


@pytest.fixture(scope="module")
def url():
    with Server() as server:
        yield server.url


@pytest.mark.parametrize(("width", "height", "players"), [(1280, 720, 128), (1920, 1080, 30), (3840, 2160, 1)])
def test_it_fills_the_screen_but_for_the_overscan(open_page, url, width, height, players):
    names = (LONG_NAMES + [f"Player {number}" for number in range(128)])[:players]
    tv = ScriptedTv(open_page, url, names, viewport={"width": width, "height": height})
    expect(tv.page.locator("#scores li").first).to_be_visible()
    for across, down in ((20, 20), (30, 20)):
        tv.tell("MAP", width=across, height=down, tiles=[[0] * across] * down)
        until(tv.page, f"Math.abs(arena.width / arena.height - {across / down}) < 0.01")
        until(tv.page, lambda: all(0.049 < edge < 0.951 for box in tv.page.evaluate(BOXES) for edge in box))
        assert tv.page.evaluate("arena.height") > 0.79 * height
        assert tv.page.evaluate("parseFloat(getComputedStyle(scores).fontSize)") > height / 40


def test_a_crowd_takes_turns_on_the_scoreboard_under_the_leaders(open_page, url):
    names = [f"Player {number}" for number in range(128)]
    tv = ScriptedTv(open_page, url, names, before=SUPPLIED_CLOCK)
    expect(tv.page.locator("#board-note")).to_have_text("128 players")
    seen = set()
    for _ in range(10):
        shown = set(tv.page.locator("#scores .name").all_text_contents())
        assert shown > set(names[:3])
        seen |= shown
        tv.page.evaluate("ahead += 3000")
        until(tv.page, lambda shown=shown: set(tv.page.locator("#scores .name").all_text_contents()) != shown)
    assert seen == set(names)


def test_a_kill_reaches_the_feed_and_the_scoreboard_and_a_removed_name_leaves_both(open_page, url):
    tv = ScriptedTv(open_page, url, ["Ann", "Rude"])
    tv.tell("PLAYER_KILLED", victimPlayerId="p1", shooterPlayerId="p0", position={"x": 3, "y": 3})
    dead = {"playerId": "p1", "kills": 0, "state": "dead", "respawnInMs": 2400}
    tv.tell_state(scoreboard=[{"playerId": "p0", "kills": 1, "state": "alive"}, dead])
    expect(tv.page.locator("#feed .name")).to_have_text(["Ann", "Rude"])
    expect(tv.page.locator("#scores .out .note")).to_have_text("3 s")

    tv.players.pop()
    tv.tell("ROSTER", players=tv.players)
    tv.tell_state()
    expect(tv.page.locator("#tv")).not_to_contain_text("Rude", timeout=10_000)


def test_forest_hides_a_tank_and_its_name(open_page, url):
    tv = ScriptedTv(open_page, url, ["Ann"])
    bright_pixels = """() => arena.getContext("2d").getImageData(0, 0, arena.width, arena.height).data
      .filter((value, at) => at % 4 === 0 && value > 150).length"""
    tv.tell("MAP", width=20, height=20, tiles=[[4] * 20] * 20)
    tv.tell_state(tanks=[TANK | {"hidden": True}])
    until(tv.page, lambda: pixel_of(tv.page, 15.3, 15.3, 20)[1] > pixel_of(tv.page, 15.3, 15.3, 20)[2])
    tv.tell_state(tanks=[TANK])
    until(tv.page, bright_pixels)
    tv.tell_state(tanks=[TANK | {"hidden": True}])
    until(tv.page, lambda: not tv.page.evaluate(bright_pixels))


def test_the_timer_stands_still_in_a_pause(open_page, url):
    tv = ScriptedTv(open_page, url, ["Ann"], before=SUPPLIED_CLOCK)
    tv.tell("ROUND", number=2, phase="playing", endsInMs=90_000, standings=[])
    expect(tv.page.locator("#timer")).to_have_text("1:30")
    tv.page.evaluate("ahead += 25000")
    expect(tv.page.locator("#timer")).to_have_text("1:05")
    tv.tell_room(paused=True)
    expect(tv.page.locator("#banner")).to_contain_text("Paused")
    tv.page.evaluate("ahead += 25000")
    tv.tell_room(paused=False)
    expect(tv.page.locator("#banner")).to_be_hidden()
    expect(tv.page.locator("#timer")).to_have_text("1:05")


def test_the_podium_names_a_winner_a_team_or_a_draw(open_page, url):
    tv = ScriptedTv(open_page, url, ["<b>Ann</b>", "Bo"])
    for number, (places, extra, verdict) in enumerate(
        [
            ((1, 2), {}, "<b>Ann</b> wins!"),
            ((1, 1), {}, "A draw"),
            ((1, 2), {"teamScores": [3, 7]}, "Blue wins 7–3!"),
        ]
    ):
        podium = [player | {"score": 5, "place": place} for player, place in zip(tv.players, places, strict=True)]
        tv.tell("ROUND", number=number, phase="podium", endsInMs=9000, standings=[], podium=podium, **extra)
        expect(tv.page.locator("#verdict")).to_have_text(verdict)
    expect(tv.page.locator("#vote")).to_be_hidden()
    tv.tell("ROUND", number=4, phase="playing", endsInMs=9000, standings=[])
    expect(tv.page.locator("#podium")).to_be_hidden()


@pytest.mark.parametrize("path", ["", "pad", "host"])
def test_a_page_whose_script_cannot_run_says_so(open_page, url, path):
    page = open_page(f"{url}/{path}", java_script_enabled=False)
    assert "could not start" in page.locator("#startup").text_content()
    expect(open_page(f"{url}/{path}").locator("#startup")).to_have_count(0)
