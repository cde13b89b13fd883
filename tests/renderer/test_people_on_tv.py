"""What the TV says of people: whom it waits for, who still counts, and how their vote came out."""

import pytest

from pentapad import Controller
from pentapad.testing import Server
from tests.renderer.helpers import SUPPLIED_CLOCK, ScriptedTv, expect, pixel_of, until

RUNNING_TANK = {"id": "t0", "playerId": "p0", "x": 4, "y": 9, "direction": "right", "isMoving": True, "hp": 3}
PROMPT_IS_CLEAR_OF_ARENA = """() => {
  const [a, b] = ["prompt", "arena"].map((id) => document.getElementById(id).getBoundingClientRect());
  return a.height > 0 && (a.right <= b.left || a.left >= b.right || a.bottom <= b.top || a.top >= b.bottom);
}"""


@pytest.fixture
def party():
    with Server("--rules", "party", "--bots", "2") as server:
        yield server


def keyboards(server):
    return [(player["playerId"], player["name"]) for player in server.host()["players"] if not player.get("bot")]


def test_it_goes_from_the_bots_show_to_a_first_press_to_waiting_for_a_return(party, open_page):
    tv = open_page(party.url)
    expect(tv.locator("#banner")).to_contain_text("Press FIRE")
    with Controller("Ann", party.url) as ann:
        expect(tv.locator("#prompt")).to_have_text("Press any button to start")
        expect(tv.locator("#banner")).to_be_hidden()
        ann.hold("up")
        expect(tv.locator("#timer")).not_to_be_empty()
        expect(tv.locator("#prompt")).to_be_hidden()
    expect(tv.locator("#prompt")).to_have_text("Waiting for players to come back")
    expect(tv.locator("#banner")).to_be_hidden()


@pytest.mark.parametrize(("width", "height", "across"), [(1280, 720, 20), (1280, 720, 34), (720, 1280, 20)])
def test_the_prompt_covers_none_of_the_arena(server, open_page, width, height, across):
    tv = ScriptedTv(open_page, server.url, ["Ann"], viewport={"width": width, "height": height})
    tv.tell("MAP", width=across, height=20, tiles=[[0] * across] * 20)
    tv.tell_state()
    tv.tell("ROUND", number=1, phase="waiting", waitingFor="return", standings=[])
    until(tv.page, f"Math.abs(arena.width / arena.height - {across / 20}) < 0.01")
    until(tv.page, PROMPT_IS_CLEAR_OF_ARENA)


@pytest.mark.parametrize("reason", ["press", "return"])
def test_no_motion_is_carried_forward_while_the_game_waits(server, open_page, reason):
    def is_tank_at(x):
        return pixel_of(tv.page, x, 9.3, 20) != pixel_of(tv.page, x, 13.3, 20)

    tv = ScriptedTv(open_page, server.url, ["Ann"])
    tv.tell_state(tanks=[RUNNING_TANK])
    until(tv.page, lambda: is_tank_at(5) and not is_tank_at(4.25))
    tv.tell("ROUND", number=1, phase="waiting", waitingFor=reason, standings=[])
    until(tv.page, lambda: is_tank_at(4.25))


def test_in_a_lobby_the_scene_has_the_banner(server, open_page):
    drawing = """export const createScene = () => ({setTerrain() {}, setView() {}, draw() {}, rows: () => [],
      size: () => ({width: 1, height: 1}), banner: () => ({title: 3})});"""
    tv = ScriptedTv(open_page, server.url, ["Ann"])
    tv.page.route("**/tanks@2/index.js", lambda route: route.fulfill(body=drawing, content_type="text/javascript"))
    tv.tell_game(edition="2")
    tv.tell("TERRAIN")
    tv.tell("VIEW")
    tv.tell("ROUND", number=1, phase="waiting", waitingFor="match", standings=[])
    expect(tv.page.locator("#banner")).to_have_text("3")
    expect(tv.page.locator("#prompt")).to_be_hidden()


def test_those_who_sat_out_or_left_keep_their_places_and_count_for_their_teams(server, open_page):
    tv = ScriptedTv(open_page, server.url, ["Ann", "Bo", "Cy", "Di", "Ed"])
    ann, bo, cy, di, ed = (player | {"team": at % 2} for at, player in enumerate(tv.players))
    resting = [{"playerId": one["playerId"], "name": one["name"], "look": 3, "resting": True} for one in (di, ed)]
    tv.tell("ROSTER", players=[ann, bo | {"away": True}, *resting])
    tv.tell_state(scoreboard=[{"playerId": "p0", "kills": 4}, {"playerId": "p1", "kills": 1}])
    benched = [di | {"score": 4}, cy | {"score": 6}]
    tv.tell("ROUND", number=1, phase="playing", endsInMs=9000, standings=[], benched=benched)
    expect(tv.page.locator("#teams b")).to_have_text(["Orange 10", "Blue 5"])
    rows = """() => Array.from(scores.children)
      .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
      .map((row) => Array.from(row.querySelectorAll(".place, .name, .note, .score"), (cell) => cell.textContent))"""
    expected = [
        ["1", "Cy", "left", "6"],
        ["2", "Ann", "", "4"],
        ["2", "Di", "resting", "4"],
        ["4", "Bo", "away", "1"],
        ["", "Ed", "resting", ""],
    ]
    until(tv.page, lambda: tv.page.evaluate(rows) == expected)

    # The ledger has the last word, as when a bot has scored after everyone stopped playing.
    podium = [cy | {"score": 6}, di | {"score": 4}, ann | {"score": 3}, bo | {"score": 1}]
    podium = [line | {"place": place} for place, line in enumerate(podium, 1)]
    tv.tell("ROUND", number=1, phase="podium", standings=[], benched=benched, podium=podium, teamScores=[9, 5])
    expect(tv.page.locator("#teams b")).to_have_text(["Orange 9", "Blue 5"])
    expected[1:3] = [["2", "Di", "resting", "4"], ["3", "Ann", "", "3"]]
    until(tv.page, lambda: tv.page.evaluate(rows) == expected)


def test_a_dropped_player_is_away_on_the_tv_and_the_hosts_page(party, open_page):
    tv, host = open_page(party.url), open_page(f"{party.url}/host#key={party.host_key}")
    with Controller("Ann", party.url):
        party.host(paused=True)  # so that her ten seconds do not run out
        expect(host.locator("#players")).to_contain_text("Ann")
        expect(host.locator("#players .away")).to_have_count(0)
    expect(tv.locator("#scores li", has_text="Ann").locator(".note")).to_have_text("away")
    expect(host.locator("#players li", has_text="Ann").locator(".tag")).to_have_text("away")


def test_a_tied_vote_shows_the_tie_and_what_was_drawn(server, open_page):
    tv = ScriptedTv(open_page, server.url, ["Ann"], before=SUPPLIED_CLOCK)
    choices = [("up", "Tanks", 0), ("left", "Maze Race", 1), ("right", "Last Standing", 1)]
    ballot = [{"button": button, "game": "", "title": title, "votes": votes} for button, title, votes in choices]
    podium = {"number": 1, "phase": "podium", "standings": [], "podium": [], "ballot": ballot}
    tv.tell("ROUND", **podium, lot={"tied": ["left", "right"], "drawn": "right"})
    expect(tv.page.locator("#vote h2")).to_have_text("A tie! Drawn by lot: Last Standing")
    expect(tv.page.locator("#ballot .ahead .name")).to_have_text(["Maze Race", "Last Standing"])
    expect(tv.page.locator("#ballot .drawn .name")).to_have_text(["Last Standing"])
    tv.tell("ROUND", **podium)
    expect(tv.page.locator("#vote h2")).to_contain_text("Press a direction to vote")
    expect(tv.page.locator("#ballot .drawn")).to_have_count(0)


@pytest.mark.parametrize("old_tab", ["closed", "open"])
def test_the_keyboard_is_the_same_guest_in_a_new_tab_after_a_restart(party, open_page, old_tab):
    first = open_page(party.url)
    first.keyboard.press("Space")
    expect(first.locator("#scores")).to_contain_text("Keyboard")
    before, second = keyboards(party), first.context.new_page()
    party.stop()
    if old_tab == "closed":
        first.close()
    party.start()
    if old_tab == "open":
        until(second, lambda: keyboards(party))
    second.goto(party.url)

    for tab in [second, first, second] if old_tab == "open" else [second]:
        party.host(restart=True)
        expect(tab.locator("#timer")).to_be_empty()
        tab.keyboard.press("Space")
        expect(tab.locator("#timer")).not_to_be_empty()
        assert keyboards(party) == before
        expect(tab.locator("#notice")).to_be_hidden()


def test_another_computers_keyboard_is_never_taken_for_an_absent_one(party, open_page):
    first = open_page(party.url)
    first.keyboard.press("Space")
    expect(first.locator("#scores")).to_contain_text("Keyboard")
    first.close()
    second = open_page(party.url)
    until(second, lambda: all(player.get("bot") or player.get("away") for player in party.host()["players"]))
    second.keyboard.press("Space")
    expect(second.locator("#scores")).to_contain_text("Keyboard 2")
