"""An event from practice to its champion, and on to next week."""

import pytest

from pentapad.errors import Refused
from pentapad.server.rooms.overview import overview
from tests.server.rooms.stage import Stage
from tests.server.rooms.venue import quiz

PODIUM_MS = 12_200
WEEK = 7 * 24 * 3600


@pytest.fixture
def path(tmp_path):
    return tmp_path / "events.sqlite3"


def shown(venue, *keys):
    venue.run(100)
    news = venue.tv.last("ROUND")
    return tuple(news.get(key) for key in keys)


def play(venue, winner, *others):
    venue.win(winner, *others)
    venue.run(PODIUM_MS)


def test_practice_has_podiums_but_no_points_and_start_throws_its_round_away(path):
    with quiz(path) as venue:
        ann, bob = venue.join("Ann"), venue.join("Bob")
        venue.host(stage="practice")
        venue.win(ann, bob)
        assert (venue.podium()[0], venue.standings(), shown(venue, "practice")) == (("Ann", 1, 1), [], (True,))
        venue.run(PODIUM_MS)
        venue.tap(ann, "up")
        assert overview(venue.room)["event"]["roundInProgress"]

        venue.host(stage="scoring")
        assert shown(venue, "number", "waitingFor", "practice") == (1, "press", None)
        venue.win(bob, ann)
        assert venue.standings() == [("Bob", 5), ("Ann", 1)]


def test_practice_chosen_at_a_podium_takes_nothing_away_and_outlasts_a_restart(path):
    with quiz(path) as venue:
        ann = venue.join("Ann")
        venue.win(ann)
        venue.host(stage="practice")
        assert shown(venue, "phase", "practice") == ("podium", None)
        venue.restart()
        venue.win(venue.join("Ann", ann.token))
        assert venue.standings() == [("Ann", 5)]


def test_after_the_last_round_the_champion_stays_whatever_is_pressed(path):
    with quiz(path, rounds=2, voting=True) as venue:
        ann, bob = venue.join("Ann"), venue.join("Bob")
        play(venue, ann, bob)
        venue.win(ann, bob)
        assert shown(venue, "phase", "number", "lastRound", "ballot") == ("podium", 2, 2, None)
        venue.run(PODIUM_MS)
        venue.win(venue.join("Cy"), bob)
        venue.host(restart=True)
        venue.host(game="tanks")
        venue.play_for(400_000, bob)
        assert shown(venue, "phase", "number") == ("finished", 2)
        assert [(row["place"], row["name"], row["points"]) for row in shown(venue, "standings")[0]] == [
            (1, "Ann", 10),
            (2, "Bob", 2),
        ]
        with pytest.raises(Refused, match="This event is finished"):
            venue.host(stage="scoring")


def test_finish_counts_no_round_that_has_only_begun():
    stage = Stage(rules="party", round_seconds=10)
    ann, bob = stage.join("Ann"), stage.join("Bob")
    stage.tap(bob, "up")
    stage.kill(bob, ann)
    stage.run(10_000 + PODIUM_MS)
    stage.tap(bob, "up")
    stage.kill(ann, bob)
    stage.host(stage="finished")
    stage.run(60_000)
    assert (shown(stage, "phase"), stage.standings()) == (("finished",), [("Ann", 5), ("Bob", 1)])


def test_a_round_that_has_begun_keeps_its_length():
    stage = Stage(rules="party")
    ann = stage.join("Ann")
    stage.host(roundSeconds=30)
    stage.play_for(20_000, ann)
    stage.host(roundSeconds=10)
    stage.run(9000)
    assert shown(stage, "phase") == ("playing",)
    stage.run(1000 + PODIUM_MS)
    stage.play_for(10_100, ann)
    assert shown(stage, "phase", "number") == ("podium", 2)


@pytest.mark.parametrize(("rounds", "at_podium", "last"), [(3, False, 3), (2, True, 2), (2, False, 4), (1, True, 3)])
def test_rounds_already_played_count_unless_that_would_leave_none(path, rounds, at_podium, last):
    with quiz(path) as venue:
        ann = venue.join("Ann")
        play(venue, ann)
        venue.win(ann)
        venue.run(0 if at_podium else PODIUM_MS)
        venue.host(rounds=rounds)
        assert shown(venue, "lastRound") == (last,)
        venue.restart()
        assert shown(venue, "phase", "lastRound") == (("finished", None) if last == 2 else ("waiting", last))


def test_a_held_podium_stays_takes_votes_and_is_not_held_after_a_restart(path):
    with quiz(path, voting=True) as venue:
        ann = venue.join("Ann")
        venue.host(holdPodium=True)
        venue.win(ann)
        assert shown(venue, "votingOpensInMs")[0] > 1000
        venue.run(300_000)
        venue.tap(ann, "left")
        phase, held, opens_in, ballot = shown(venue, "phase", "held", "votingOpensInMs", "ballot")
        assert (phase, held, opens_in, ballot[1]["votes"]) == ("podium", True, None, 1)
        venue.host(holdPodium=False)
        venue.run(PODIUM_MS)
        assert venue.tv.last("GAME")["name"] == ballot[1]["game"]
        venue.host(holdPodium=True)
        venue.restart()
        assert not overview(venue.room)["holdPodium"]


def test_only_the_games_and_maps_that_are_in_come_up_and_maps_in_their_order():
    stage = Stage(rules="party", voting=True, round_seconds=10)
    ann = stage.join("Ann")
    stage.host(gamesIn=["tanks", "maze"], mapsIn=["metropolis", "glacier", "harbour"], map="metropolis")
    played = []
    for _ in range(4):
        played.append(stage.room.settings.map_name)
        stage.play_for(10_100, ann)
        assert {choice["game"] for choice in shown(stage, "ballot")[0]} == {"tanks", "maze"}
        stage.run(PODIUM_MS)
    assert played == ["metropolis", "glacier", "harbour", "metropolis"]

    stage.play_for(10_100, ann)
    stage.host(gamesIn=["standing"])
    assert [choice["game"] for choice in shown(stage, "ballot")[0]] == ["standing"]
    stage.run(PODIUM_MS)
    assert stage.tv.last("GAME")["name"] == "standing"


def test_what_is_out_is_left_at_once_if_nobody_is_playing_it_and_otherwise_recorded_as_played(path):
    with quiz(path, game="tanks", round_seconds=10) as venue:
        ann = venue.join("Ann")
        venue.host(mapsIn=["glacier", "harbour"])
        venue.play_for(5000, ann)
        assert venue.tv.last("GAME")["map"] == "glacier"
        venue.host(mapsIn=["woodland"])
        venue.play_for(5100, ann)
        assert (overview(venue.room)["map"], venue.room.event.results[0].map) == ("glacier", "glacier")

        venue.run(PODIUM_MS)
        venue.host(stage="practice")
        venue.play_for(1000, ann)
        venue.host(gamesIn=["maze"])
        assert venue.room.settings.game == "tanks"
        venue.host(stage="scoring")
        assert venue.room.game.kind.name == "maze"
        for seconds in (5, 3600):
            venue.restart(seconds)
            assert venue.room.game.kind.name == "maze"


@pytest.mark.parametrize(("seconds", "then"), [(5, ("finished", None)), (WEEK, ("waiting", 2))])
def test_a_restart_at_the_last_podium_still_crowns_the_champion_on_the_day(path, seconds, then):
    with quiz(path, event="7B", rounds=1) as venue:
        venue.win(venue.join("Ann"))
        venue.restart(seconds)
        assert shown(venue, "phase", "lastRound") == then


@pytest.mark.parametrize(
    "order",
    [
        {"roundSeconds": 9},
        {"roundSeconds": 1801},
        {"rounds": True},
        {"gamesIn": "tanks"},
        {"gamesIn": ["chess"]},
        {"mapsIn": [[]]},
        {"stage": "over"},
        {"strike": 1},
        {"newEvent": "yes"},
        {"merge": "nobody", "into": None},
        {"assign": "nobody", "team": 2},
        {"rounds": 3, "bots": 99},
    ],
    ids=str,
)
def test_a_bad_order_changes_nothing(order):
    stage = Stage(rules="party")
    before = overview(stage.room)
    with pytest.raises(Refused):
        stage.host(**order)
    assert overview(stage.room) == before


def test_a_struck_round_is_played_again_and_a_second_tap_strikes_no_other(path):
    with quiz(path, rounds=2) as venue:
        ann, bob = venue.join("Ann"), venue.join("Bob")
        play(venue, ann, bob)
        venue.win(ann, bob)
        venue.host(strike=2)
        with pytest.raises(Refused):
            venue.host(strike=2)
        assert (shown(venue, "phase", "number"), venue.standings()) == (("waiting", 2), [("Ann", 5), ("Bob", 1)])
        venue.restart()
        assert venue.standings() == [("Ann", 5), ("Bob", 1)]
        play(venue, venue.join("Bob", bob.token), venue.join("Ann", ann.token))
        assert shown(venue, "phase") == ("finished",)
        assert [row["place"] for row in shown(venue, "standings")[0]] == [1, 1]


def test_a_new_event_keeps_those_present_with_no_points_and_the_old_one_whole(path):
    with quiz(path, event="7B") as venue:
        ann, bob = venue.join("Ann"), venue.join("Bob")
        venue.host(rename=ann.id, name="Anna")
        play(venue, ann, bob)
        venue.drop(bob)
        venue.run(11_000)
        venue.host(newEvent=True)
        assert (shown(venue, "number", "standings"), [row["name"] for row in overview(venue.room)["guests"]]) == (
            (1, []),
            ["Anna"],
        )
        venue.win(ann)
        venue.restart(event="")
        assert (venue.standings(), venue.join("Ann", ann.token).id) == ([("Anna", 5)], ann.id)
        venue.restart(event="7b")
        assert venue.standings() == [("Anna", 5), ("Bob", 1)]


def test_only_its_name_reopens_a_finished_event_and_for_as_many_rounds_again(path):
    with quiz(path, rounds=1) as venue:
        play(venue, venue.join("Ann"))
        label = overview(venue.room)["event"]["name"]
        venue.restart()
        assert shown(venue, "phase", "standings") == ("waiting", [])
        venue.restart(WEEK, event=label)
        assert (shown(venue, "phase", "number", "lastRound"), venue.standings()) == (("waiting", 2, 2), [("Ann", 5)])


def test_pads_that_another_class_has_used_are_the_same_people_next_week(path):
    tokens = {}

    def plug_in(*pads):
        """As a bridge does: one token a pad, the latest, under a name that says nothing."""
        seats = [venue.join(pad, tokens.get(pad), is_made_up=True, address="this computer") for pad in pads]
        tokens.update({pad: seat.token for pad, seat in zip(pads, seats, strict=True)})
        return seats

    with quiz(path, event="7B") as venue:
        red, blue = plug_in("Pad", "Pad 2")
        venue.host(rename=red.id, name="Red")
        play(venue, red, blue)
        venue.restart(3600, event="7C")
        second, first = plug_in("Pad 2", "Pad")
        play(venue, second, first)
        venue.host(stage="finished")

        venue.restart(WEEK, event="7B")
        play(venue, *reversed(plug_in("Pad 2", "Pad")))
        assert venue.standings() == [("Red", 10), ("Pad 2", 2)]
        venue.restart(3600, event="7C")
        play(venue, *plug_in("Pad 2", "Pad"))
        assert venue.standings() == [("Pad 2", 10), ("Pad", 2)]


def test_a_named_event_with_no_round_yet_keeps_its_guests_and_title(path):
    with quiz(path) as venue:
        venue.restart(event="7B", title="The cup")
        ann = venue.join("Ann")
        venue.host(rename=ann.id, name="Anna")
        venue.restart(WEEK)
        venue.restart(event="7B")
        assert (venue.join("Ann", ann.token).name, venue.tv.last("ROOM")["title"]) == ("Anna", "The cup")


def test_a_number_of_rounds_chosen_at_a_practice_podium_is_still_to_be_played(path):
    with quiz(path) as venue:
        play(venue, ann := venue.join("Ann"))
        venue.host(stage="practice")
        venue.win(ann)
        venue.host(rounds=1)
        venue.host(stage="scoring")
        assert shown(venue, "phase", "number", "lastRound") == ("waiting", 2, 2)
