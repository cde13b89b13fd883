"""This computer's records."""

import pytest

from tests.games.maze.races import ONE_STEP, redraw
from tests.server.rooms.venue import Venue

WEEK = 7 * 24 * 3600


@pytest.fixture
def venue(tmp_path):
    with Venue(tmp_path / "events.sqlite3", game="maze", round_seconds=20) as venue:
        yield venue


def run_a_maze(venue, seat, ms):
    """A new round, whose maze they finish this long after their first press."""
    venue.host(restart=True)
    redraw(venue.room.game.rules.race, ONE_STEP)
    venue.tap(seat, "up")
    venue.run(ms)
    venue.tap(seat, "right")
    venue.run(100)


def best(venue):
    venue.run(100)
    return [(row["title"], row["result"], row["name"]) for row in venue.tv.last("RECORDS")["best"]]


def beaten(venue):
    return [news["beaten"] for news in venue.tv.all("RECORDS") if "beaten" in news]


def test_the_fastest_maze_is_announced_and_outlasts_its_event(venue):
    ann, bob = venue.join("Ann"), venue.join("Bob")
    for seat, ms in ((ann, 8000), (bob, 9000), (bob, 8000), (bob, 7250)):
        run_a_maze(venue, seat, ms)
    assert [(news["name"], news["result"], news.get("before")) for news in beaten(venue)] == [
        ("Ann", "8.00 s", None),
        ("Bob", "7.25 s", {"result": "8.00 s", "name": "Ann"}),
    ]
    venue.restart(WEEK)
    assert best(venue) == [("Fastest 10 by 10 maze", "7.25 s", "Bob")]


def test_a_record_follows_a_rename_and_the_one_before_returns_after_a_removal(venue):
    ann, rude = venue.join("Ann"), venue.join("Rude")
    run_a_maze(venue, ann, 8000)
    run_a_maze(venue, rude, 1000)
    venue.host(rename=rude.id, name="Polite")
    assert best(venue)[0][1:] == ("1.00 s", "Polite")
    venue.host(remove=rude.id)
    venue.restart()
    assert best(venue)[0][1:] == ("8.00 s", "Ann")


def test_practice_bots_and_private_rooms_set_no_records(venue):
    venue.host(stage="practice")
    run_a_maze(venue, ann := venue.join("Ann"), 1000)
    venue.host(stage="scoring")
    venue.host(bots=4, skill="hard", roundSeconds=600)
    venue.play_for(90_000, ann)
    assert any(runner["wins"] for runner in venue.tv.state["runners"])
    venue.visit(venue.hub.open_hosted_room("192.0.2.1", "maze")[0])
    run_a_maze(venue, venue.join("Bob"), 1000)
    assert venue.hub.bests.all == []


def test_any_game_has_a_top_score_for_each_length_and_a_struck_round_loses_it(venue):
    venue.host(game="tanks")
    ann, bob = venue.join("Ann"), venue.join("Bob")
    venue.tap(ann, "up")
    venue.kill(bob, ann)
    venue.run(20_100)
    assert best(venue) == [("Top score in 0:20", "1", "Ann")]
    venue.host(strike=1)
    assert best(venue) == []


def test_a_top_score_is_filed_under_the_length_that_it_was_played_at(venue):
    venue.host(game="tanks")
    ann, bob = venue.join("Ann"), venue.join("Bob")
    venue.tap(ann, "up")
    venue.kill(bob, ann)
    venue.host(roundSeconds=10)
    venue.run(20_100)
    assert best(venue) == [("Top score in 0:20", "1", "Ann")]


def test_a_strike_spares_a_record_from_the_round_in_progress_until_that_is_struck_too(venue):
    ann = venue.join("Ann")
    venue.play_for(33_000, ann)
    run_a_maze(venue, ann, 5000)
    venue.host(strike=1)
    assert best(venue) == [("Fastest 10 by 10 maze", "5.00 s", "Ann")]
    venue.run(20_000)
    venue.host(strike=1)
    assert best(venue) == []
