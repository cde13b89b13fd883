"""An event on the TV: its title, practice, the podium's standings, records and the last screen."""

import random

import pytest

from pentapad import Controller
from pentapad.buttons import DIRECTIONS
from pentapad.testing import Server
from tests.renderer.helpers import SUPPLIED_CLOCK, ScriptedTv, expect, until

LOGO = '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="100"><circle cx="50" cy="50" r="40"/></svg>'
BALLOT = [{"button": button, "title": "Tanks", "votes": 0} for button in ("up", "left", "right", "down")]
ORANGE, BLUE = "rgb(255, 147, 48)", "rgb(69, 180, 255)"

# The names in a table that can be read: large, inside the overscan, and with nothing over them.
READABLE = """(list) => Array.from(document.querySelectorAll(`#${list} .name`)).filter((name) => {
  const {left, top, right, bottom, height} = name.getBoundingClientRect();
  const isInside = Math.min(left / innerWidth, top / innerHeight, 1 - right / innerWidth, 1 - bottom / innerHeight);
  const isLarge = parseFloat(getComputedStyle(name).fontSize) > Math.min(innerWidth, innerHeight) / 40;
  return isInside > 0.049 && isLarge && document.elementFromPoint(left + 2, top + height / 2) === name;
}).map((name) => name.textContent)"""


@pytest.fixture(scope="module")
def url():
    with Server() as server:
        yield server.url


def names(count):
    return [f"Player {number}" for number in range(count)]


def test_an_event_goes_from_practice_through_a_held_podium_to_its_champion(tmp_path, open_page):
    (tmp_path / "logo.svg").write_text(LOGO)
    flags = ["--rules", "party", "--bots", "0", "--title", "<i>Cup</i>", "--logo", tmp_path / "logo.svg"]
    with Server(*flags) as server, Controller("Ann", server.url) as ann, Controller("Bo", server.url):
        tv = open_page(server.url)
        expect(tv.locator("#brand")).to_have_text("<i>Cup</i>")
        until(tv, "document.querySelector('#brand .logo').naturalWidth === 300")
        server.host(stage="practice")
        expect(tv.locator("#practice")).to_be_visible()
        expect(tv.locator("#subtitle")).to_contain_text("Practice")

        server.host(rounds=2, roundSeconds=10, holdPodium=True, voting=True)
        server.host(stage="scoring")
        expect(tv.locator("#subtitle")).to_contain_text("Round 1 of 2")
        expect(tv.locator("#practice")).to_be_hidden()
        ann.hold("up")
        expect(tv.locator("#prompt")).to_have_text("Waiting for the host")
        expect(tv.locator("#timer")).to_be_empty()
        expect(tv.locator("#vote-title")).to_have_text("What next? Press a direction to vote")
        server.host(paused=True)
        expect(tv.locator("#prompt")).to_have_text("Paused")
        assert sorted(tv.evaluate(READABLE, "standings")) == ["Ann", "Bo"]
        expect(tv.locator("#banner")).to_be_hidden()

        server.host(stage="finished")
        expect(tv.locator("#honour")).to_have_text("Joint champions")
        expect(tv.locator("#finale-brand")).to_have_text("<i>Cup</i>")
        expect(tv.locator("#results-address")).to_have_attribute("href", f"{server.url}/results")
        server.host(remove=next(guest["playerId"] for guest in server.host()["guests"] if guest["name"] == "Bo"))
        expect(tv.locator("#crowning")).to_have_text("ChampionAnnwith 1 point")
        tv.reload()
        until(tv, lambda: tv.evaluate(READABLE, "table") == ["Ann"])

        server.host(newEvent=True)
        expect(tv.locator("#finale")).to_be_hidden()
        expect(tv.locator("#arena")).to_be_visible()
        server.host(stage="finished")
        expect(tv.locator("#honour")).to_have_text("The event is over")
        server.stop()
        expect(tv.locator("#finale-lost")).to_be_visible()
        expect(tv.locator("#honour")).to_be_visible()


@pytest.mark.parametrize(("players", "practice", "pages"), [(12, False, 1), (24, False, 2), (24, True, 3)])
def test_a_class_is_seen_whole_within_one_podium(open_page, url, players, practice, pages):
    tv = ScriptedTv(open_page, url, names(players), before=SUPPLIED_CLOCK, reduced_motion="reduce")
    tv.tell_room(paused=True)
    tv.tell_round("podium", range(players, 0, -1), podium=tv.podium_of(3, 2, 1), ballot=BALLOT, practice=practice)
    tv.let_pass(0)
    seen = []
    for _ in range(pages):
        seen += tv.page.evaluate(READABLE, "standings")
        tv.let_pass(4000)
    assert seen == names(players)
    expect(tv.page.locator("#podium-note")).to_have_text("That was practice: no points" if practice else "")


@pytest.mark.parametrize(
    ("players", "pages", "width", "height"), [(24, 1, 1280, 720), (128, 4, 1280, 720), (24, 1, 720, 1280)]
)
def test_the_last_screen_shows_everyone_also_in_a_pause(open_page, url, players, pages, width, height):
    options = {"viewport": {"width": width, "height": height}, "reduced_motion": "reduce"}
    tv = ScriptedTv(open_page, url, names(players), before=SUPPLIED_CLOCK, **options)
    tv.tell_room(paused=True)
    tv.tell_round("finished", range(players, 0, -1), number=3)
    tv.let_pass(0)
    seen = []
    for _ in range(pages + 1):
        seen += tv.page.evaluate(READABLE, "table")
        tv.let_pass(8000)
    assert seen[: players + 1] == [*names(players), "Player 0"]
    expect(tv.page.locator("#champions .name")).to_have_text(["Player 0"])
    expect(tv.page.locator("#results-address")).to_have_text("192.168.100.200:3000/results")


def test_joint_champions_are_named_or_counted(open_page, url):
    tv = ScriptedTv(open_page, url, names(7))
    tv.tell_round("finished", [9, 9, 4])
    expect(tv.page.locator("#champions .name")).to_have_text(names(2))
    expect(tv.page.locator("#table .place")).to_have_text(["1", "1", "3"])
    tv.tell_round("finished", [9] * 6 + [4])
    expect(tv.page.locator("#honour-detail")).to_have_text("and 2 more, with 9 points")


def test_the_standings_have_the_teams_colours(open_page, url):
    tv = ScriptedTv(open_page, url, ["Ann", "Bo"])
    tv.players = [player | {"team": 1 - at} for at, player in enumerate(tv.players)]
    tv.tell_round("podium", [7, 3], podium=tv.podium_of(2, 1), teamScores=[1, 2])
    for at, colour in enumerate([BLUE, ORANGE]):
        expect(tv.page.locator("#standings .badge").nth(at)).to_have_css("background-color", colour)


def test_removing_the_winner_never_makes_a_draw(open_page, url):
    tv = ScriptedTv(open_page, url, ["Rude", "Bo", "Cy"])
    verdict = tv.page.locator("#verdict")
    tv.tell_round("podium", podium=tv.podium_of(5, 0, 0))
    expect(verdict).to_have_text("Rude wins!")
    tv.players.pop(0)
    for left, words in [((0, 0), "Round over"), ((2, 1), "Bo wins!"), ((), "Round over")]:
        tv.tell_round("podium", podium=tv.podium_of(*left), winnerRemoved=words == "Round over")
        expect(verdict).to_have_text(words)
        expect(tv.page.locator("#podium")).not_to_contain_text("Rude")

    tv.tell_round("playing")  # practice rounds all have the same number
    tv.tell_round("podium", podium=tv.podium_of(1, 1))
    expect(verdict).to_have_text("A draw")
    tv.tell_round("playing")
    tv.tell_round("podium", podium=[])
    expect(verdict).to_have_text("Round over")


def test_the_podium_has_no_countdowns_and_says_when_voting_opens_or_that_it_is_the_last(open_page, url):
    tv = ScriptedTv(open_page, url, ["Ann"])
    tv.tell_state(scoreboard=[{"playerId": "p0", "kills": 2, "state": "dead", "respawnInMs": 2400}])
    expect(tv.page.locator("#scores .note")).to_have_text(["3 s"])
    tv.tell_round("podium", podium=tv.podium_of(2), ballot=BALLOT, votingOpensInMs=1500, lastRound=2)
    expect(tv.page.locator("#scores .note")).to_have_text([""])
    expect(tv.page.locator("#vote-title")).to_have_text("What next? Voting opens in a moment")
    expect(tv.page.locator("#podium-note")).to_be_hidden()
    tv.tell_round("podium", podium=tv.podium_of(2), number=2, lastRound=2)
    expect(tv.page.locator("#podium-note")).to_have_text("That was the last round")


def test_a_record_is_a_goal_then_news_and_leaves_with_its_holder(open_page, url):
    tv = ScriptedTv(open_page, url, ["Ann"], before=SUPPLIED_CLOCK)
    lines = tv.page.locator("#record h2, #record .what, #record .name, #record b")
    old, new = ({"title": "Fastest maze", "result": f"{s} s", "name": name} for s, name in [(13, "Bo"), (12, "Rude")])
    goal = ["Record to beat", "Fastest maze", "Bo", "13 s"]
    tv.tell("RECORDS", best=[old])
    expect(lines).to_have_text(goal)

    tv.tell("RECORDS", best=[new], beaten=new | {"before": old})
    tv.tell("RECORDS", best=[new | {"name": "Ann"}])
    expect(lines).to_have_text(["New record!", "Fastest maze", "Ann", "12 s", "It was 13 s"])
    tv.tell("RECORDS", best=[old])
    expect(lines).to_have_text(goal)

    tv.tell("RECORDS", best=[new], beaten=new)
    tv.let_pass(10_000)
    expect(lines).to_have_text(["Record to beat", "Fastest maze", "Rude", "12 s"])
    tv.tell("RECORDS", best=[])
    expect(tv.page.locator("#record")).to_be_hidden()


def test_a_won_maze_sets_a_record(open_page):
    options = ("--rules", "party", "--game", "maze", "--bots", "0")
    with Server(*options, env={"MAZE_COLS": "2", "MAZE_ROWS": "2"}) as server, Controller("Ann", server.url) as ann:
        tv = open_page(server.url)
        expect(tv.locator("#scores .name")).to_have_text(["Ann"])
        wander = random.Random(1)

        def has_won():
            ann.hold(wander.choice(DIRECTIONS))
            tv.wait_for_timeout(150)
            return tv.locator("#record.news").is_visible()

        until(tv, has_won, timeout=120)
        expect(tv.locator("#record")).to_contain_text("Fastest 2 by 2 mazeAnn")
        server.host(remove=server.host()["guests"][0]["playerId"])
        expect(tv.locator("#record")).to_be_hidden()


@pytest.mark.parametrize(("preference", "moves"), [("no-preference", True), ("reduce", False)])
def test_reduced_motion_stills_the_celebrations(open_page, url, preference, moves):
    tv = ScriptedTv(open_page, url, ["Ann"], reduced_motion=preference)
    for phase in ("podium", "finished"):
        tv.tell_round(phase, [5], podium=tv.podium_of(1))
        expect(tv.page.locator("#podium" if phase == "podium" else "#finale")).to_be_visible()
        assert bool(tv.page.evaluate("document.getAnimations().length")) == moves
