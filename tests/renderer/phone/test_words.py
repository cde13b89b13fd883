"""What the phone says in every phase of every game: to someone who joins in that phase, and as it changes."""

import pytest

from pentapad.testing import Server
from tests.games.maze.races import ONE_STEP, redraw
from tests.renderer.phone.staged_phone import StagedPhone
from tests.rigs.needs import ROOT
from tests.rigs.own_games import stage_for

GAMES = {"tanks": "Tanks", "maze": "Maze Race", "standing": "Last Standing", "flow": "Flow", "coins": "Coins"}
COUNTDOWN_MS = 5100  # Last Standing's


@pytest.fixture(scope="module")
def pages():
    with Server() as server:
        yield server.url


@pytest.fixture
def phone(pages, open_page):
    return StagedPhone(open_page, pages)


def room_for(game, rules="party", *flags):
    choice = ROOT / "examples" / "coins" if game == "coins" else game
    return stage_for("--game", choice, "--rules", rules, "--round-seconds", 10, *flags)


def under_way(game, *flags):
    """A party round that Ann and Bob have begun."""
    stage = room_for(game, "party", *flags)
    ann, bob = stage.join("Ann"), stage.join("Bob")
    stage.run(COUNTDOWN_MS)
    stage.tap(ann, "up")
    stage.run(100)
    return stage, ann, bob


def win_maze(stage, seat):
    redraw(stage.room.game.rules.race, ONE_STEP)
    stage.tap(seat, "right")


def put_out(stage, victim, by):
    """In Last Standing, with a real shot along a row that is cleared first."""
    fighters = stage.room.game.rules.lobby.seats
    for fighter in fighters.values():
        fighter.y = 500
    shooter, target = fighters[by.id], fighters[victim.id]
    shooter.x, shooter.y, shooter.facing, shooter.loaded_at = 100, 100, 0, 0
    target.x, target.y, target.health = 200, 100, 1
    stage.tap(by, "fire")
    stage.run(160)


def run_to_podium(stage):
    while stage.tv.last("ROUND")["phase"] != "podium":
        stage.run(32)


@pytest.mark.parametrize("game", GAMES)
def test_a_newcomer_in_each_phase_that_all_games_have(phone, game):
    stage = room_for(game)
    stage.room.about |= {"code": "FL1234", "title": "Robot <b>Club"}
    stage.join("Ann"), stage.join("Bob")
    stage.run(COUNTDOWN_MS)
    assert phone.join(stage).words == ["Press any button to start"]
    map_name = f" · {stage.room.settings.map_name}" if stage.room.settings.map_name else ""
    assert phone.reads("#game") == [f"{GAMES[game]} Round 1{map_name}", stage.room.settings.kind.hint]
    assert phone.reads("#where") == ["Robot <b>Club", "Room FL1234"]
    phone.press("ArrowUp")
    assert phone.words == ["Go!"]

    stage, *_ = under_way(game, "--rounds", 2)
    assert phone.join(stage).words == ["Go!"]
    assert (phone.reads("#where"), phone.reads("#round")) == (["Main room"], [f"Round 1 of 2{map_name}"])
    phone.run(2600)
    assert phone.words == ["Hold FIRE and move out of your base" if game == "flow" else "You are playing"]

    stage.host(paused=True)
    assert phone.join(stage, "Yan").words == ["Paused"]
    stage.host(paused=False)
    phone.run()
    assert phone.words == ["Go!"]

    run_to_podium(stage)
    assert phone.join(stage, "Xia").words == ["Round over", "Next round in 12"]
    assert phone.reads("#result")[1:] == ["You were not in that round", "You have 0 points so far"]

    stage.host(stage="finished")
    assert phone.join(stage, "Wes").words == ["The event is over"]
    assert phone.reads("#verdict") == ["Ann, Bob, Zoe and 1 more are the champions!"]
    assert phone.reads("#game") == []

    stage = room_for(game)
    stage.host(stage="practice")
    assert phone.join(stage).reads("#round") == [f"Practice{map_name}"]


@pytest.mark.parametrize("game", ["tanks", "maze", "coins"])
def test_under_classic_rules_a_newcomer_plays_at_once(phone, game):
    assert phone.join(room_for(game, "classic")).words == ["Go!"]
    assert "Round" not in phone.reads("#game")[0]


def test_the_wait_for_a_tank_stands_still_in_a_pause_and_ends_at_the_podium(phone):
    stage, ann, _ = under_way("tanks")
    phone.join(stage)
    stage.kill(phone.seat, ann)
    phone.run()
    assert phone.words == ["Ann got you", "Back in 3"]
    phone.run(1000)
    assert phone.words == ["Ann got you", "Back in 2"]
    stage.host(paused=True)
    phone.run(20_000)
    assert phone.words == ["Paused"]
    stage.host(paused=False)
    phone.run()
    assert phone.words == ["You are out", "Back in 2"]
    phone.run(2000)
    assert phone.words == ["Go!"]

    phone.run(5000)
    stage.kill(phone.seat, ann)
    run_to_podium(stage)
    phone.run()
    assert phone.words == ["Round over", "Next round in 12"]
    assert phone.reads("#result") == ["Ann wins!", "You came 2nd", "You have 1 point, 2nd overall"]


def test_between_mazes_and_after_the_deciding_one(phone):
    stage, ann, _ = under_way("maze", "--round-seconds", 60)
    win_maze(stage, ann)
    assert phone.join(stage).words == ["Ann won. New maze coming", "Starts in 5"]
    phone.run(5000)
    assert phone.words == ["Go!"]
    win_maze(stage, phone.seat)
    phone.run()
    assert phone.words == ["You won!"]
    for _ in range(2):
        phone.run(5100)
        win_maze(stage, ann)
    phone.run()
    assert phone.words == ["Ann won the round"]
    assert phone.join(stage, "Yan").words == ["Ann won the round"]


def test_a_party_match_of_last_standing(phone):
    stage = room_for("standing", "party", "--round-seconds", 60)
    assert phone.join(stage).words == ["Waiting for 1 more"]
    ann, bob = stage.join("Ann"), stage.join("Bob")
    stage.tap(ann, "up")
    assert phone.join(stage, "Yan").words == ["Get ready", "Starts in 5"]
    phone.run(COUNTDOWN_MS)
    assert phone.words == ["Go!"]

    put_out(stage, phone.seat, by=bob)
    phone.run(10_000)
    assert phone.words == ["Out until Bob falls"]
    stage.host(rename=bob.id, name="Robert")
    phone.run()
    assert phone.words == ["Out until Robert falls"]
    put_out(stage, bob, by=ann)
    phone.run()
    assert phone.words == ["Go!"]

    for seat in (stage.room.seats.named("Zoe"), phone.seat):
        put_out(stage, seat, by=ann)
    phone.run()
    assert phone.words == ["Out"]
    assert phone.join(stage, "Xia").words == ["Waiting for the next match"]


def test_a_classic_match_of_last_standing(phone):
    stage = room_for("standing", "classic")
    ann, bob = stage.join("Ann"), stage.join("Bob")
    assert phone.join(stage).words == ["Get ready", "Starts in 5"]
    phone.run(COUNTDOWN_MS)
    for seat in (phone.seat, bob):
        put_out(stage, seat, by=ann)
    for _ in range(25):  # through the YOU_SPAWNED that lets a board press FIRE
        phone.run()
        assert phone.words == ["FIRE to play again"]
    phone.press("Space")
    assert phone.words == ["Waiting for 2 more"]

    stage.tap(ann, "fire"), stage.tap(bob, "fire")
    stage.run(COUNTDOWN_MS)
    assert phone.join(stage, "Yan").words == ["Waiting for the next match"]


def test_it_says_when_the_game_changes_and_when_it_is_sitting_out(phone):
    stage, ann, _ = under_way("tanks", "--round-seconds", 180)
    phone.join(stage)
    stage.host(game="maze")
    phone.run()
    assert phone.reads("#game")[0] == "New game: Maze Race Round 1"
    assert phone.words == ["Press any button to start"]
    stage.play_for(70_000, ann)
    phone.run(7000)
    assert (phone.reads("#game")[0], phone.words) == ("Maze Race Round 1", ["Sitting out. Press any button to play."])
    phone.press("ArrowUp")
    assert phone.words == ["Go!"]


def test_a_tap_votes_at_once_and_a_press_that_was_too_soon_is_owned_up_to(phone):
    stage, ann, bob = under_way("tanks", "--voting")
    stage.host(gamesIn=["tanks", "maze", "standing"])
    phone.join(stage)
    stage.kill(ann, phone.seat)
    run_to_podium(stage)
    phone.run()
    assert phone.reads("#result")[:4] == [
        "Zoe wins!",
        "You came 1st",
        "You have 5 points, 1st overall",
        "What next? Tap to vote",
    ]
    phone.press("ArrowLeft")
    assert phone.reads("#vote-news") == ["That press came too soon to be a vote. Tap a choice."]
    phone.tap_choice("Last Standing")
    assert "votingOpensInMs" in stage.tv.last("ROUND")
    assert phone.reads("#vote-news") == ["You voted for Last Standing"]
    assert phone.reads("#ballot [aria-pressed=true]") == ["Last Standing"]

    phone.run(1500)
    phone.press("ArrowLeft")
    assert phone.reads("#vote-news") == [f"You voted for {stage.tv.last('ROUND')['ballot'][1]['title']}"]
    stage.tap(bob, "right")
    while "lot" not in stage.tv.last("ROUND"):
        stage.run(500)
    phone.run()
    [news] = phone.reads("#vote-news")
    phone.run(3000)
    assert news == f"A tie! Drawn by lot: {phone.reads('#title')[0]}"
    assert phone.reads("#result") == []


def test_with_a_switch_it_asks_for_no_tap_and_still_owns_up_to_a_press_that_was_too_soon(phone):
    stage, *_ = under_way("tanks", "--voting")
    phone.join(stage)
    stage.host(switchesFor=phone.seat.id, count=2)
    run_to_podium(stage)
    phone.run()

    def switch(key):
        phone.page.keyboard.down(key)
        phone.run(0)
        phone.run(32)
        phone.page.keyboard.up(key)
        phone.run(0)
        phone.run()
        return phone.reads("#vote-news")

    assert switch("Space") == ["What next? Voting opens in a moment"]  # it only offers the next
    assert switch("Enter") == ["That press came too soon to be a vote. Press again."]
    phone.run(1500)
    assert switch("Enter") == [f"You voted for {', '.join(map(str.strip, phone.reads('#ballot [value=right]')))}"]


def test_removing_the_winner_makes_no_draw(phone):
    stage, ann, bob = under_way("tanks")
    phone.join(stage).press("ArrowUp")
    stage.tap(bob, "up")
    stage.kill(bob, ann)
    run_to_podium(stage)
    phone.run()
    assert phone.reads("#verdict") == ["Ann wins!"]
    stage.host(remove=ann.id)
    phone.run()
    assert phone.reads("#verdict") == ["Round over"]

    phone.run(12_500)
    phone.press("ArrowUp")
    stage.tap(bob, "up")
    run_to_podium(stage)
    phone.run()
    assert phone.reads("#verdict") == ["A draw: Bob and Zoe"]


def test_teams_practice_a_held_podium_and_the_last_round(phone):
    stage = room_for("tanks", "party", "--teams", "two", "--rounds", 1, "--voting")
    ann = stage.join("Ann")
    phone.join(stage)

    def play_a_round():
        stage.tap(ann, "up")
        stage.kill(ann, phone.seat)
        stage.run(100)
        run_to_podium(stage)
        phone.run()

    stage.host(stage="practice")
    stage.host(holdPodium=True)
    play_a_round()
    assert phone.reads("#result")[:3] == ["Blue wins 1\N{EN DASH}0!", "You came 1st", "Practice earns no points"]
    assert phone.words == ["Round over. Waiting for the host."]

    stage.host(holdPodium=False)
    stage.host(stage="scoring")
    play_a_round()
    assert (phone.words, phone.reads("#ballot")) == (["That was the last round"], [])
    phone.run(12_500)
    assert phone.reads("#result") == [
        "Zoe is the champion!",
        "You finished 1st",
        "You have 7 points",
        "See the whole table",
    ]


SCREENS = [(320, 500), (390, 700), (768, 1024), (568, 260), (780, 280), (1024, 768)]
CUT_OR_COVERED = """() => {
  const isBackdrop = (part) => part.id === "picture" && !result.hidden;
  const parts = Array.from(pad.children).filter((part) => part.offsetWidth && !isBackdrop(part));
  const faults = [];
  for (const part of parts) {
    const box = part.getBoundingClientRect();
    if (Math.min(box.left, box.top, innerWidth - box.right, innerHeight - box.bottom) < 0) {
      faults.push(`${part.id} is cut`);
    }
    if (part.id !== "dpad" && part.scrollHeight > part.clientHeight + 1) faults.push(`${part.id} overflows`);
    for (const other of parts.slice(parts.indexOf(part) + 1)) {
      const its = other.getBoundingClientRect();
      const apart = Math.max(box.left - its.right, its.left - box.right, box.top - its.bottom, its.top - box.bottom);
      if (apart < 0) faults.push(`${part.id} is over ${other.id}`);
    }
  }
  return faults;
}"""


def test_nothing_is_cut_or_covered_on_any_screen(phone):
    def faults():
        found = []
        for has_view in (True, False):
            phone.page.evaluate("(on) => { pad.classList.toggle('view', on); picture.hidden = !on }", has_view)
            for width, height in SCREENS:
                phone.page.set_viewport_size({"width": width, "height": height})
                found += [(width, height, has_view, fault) for fault in phone.page.evaluate(CUT_OR_COVERED)]
        return found

    stage = room_for("standing", "party", "--voting")
    stage.room.about |= {"title": "The Upper School Robotics Club Tournament", "logo": "static/shared/icon.svg"}
    rival, _ = stage.join("Wolfgang Amadeus Moz"), stage.join("Bob")
    phone.join(stage, "Maximiliana Wilhelmi")
    stage.tap(rival, "up")
    phone.run(COUNTDOWN_MS)
    put_out(stage, phone.seat, by=rival)
    phone.run()
    assert faults() == []
    run_to_podium(stage)
    phone.run()
    assert faults() == []
