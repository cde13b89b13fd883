"""Whoever drops, reloads or sits out, and whenever they do, the right person wins."""

import pytest

from pentapad.games.standing.bullets import Bullet
from pentapad.server.games.discover import installed_games
from tests.server import buzzer
from tests.server.rooms.stage import Stage

PLAY = {"rules": "party", "bots": 4, "voting": True}  # the defaults of `pentapad play`


def party(*names, **settings):
    stage = Stage(**{"rules": "party", **settings})
    return stage, *(stage.join(name) for name in names)


def score(stage, killer, victim, times=1):
    for _ in range(times):
        stage.kill(victim, killer)
        stage.run(3100)


def match(*names, **settings):
    """Last Standing, just after its countdown."""
    stage, *seats = party(*names, game="standing", **settings)
    stage.play_for(5200, *seats)
    return stage, *seats


def put_out(stage, victim, by):
    def shoot(game):
        fight = game.lobby.match
        shooter, target = fight.fighters[by.id], fight.fighters[victim.id]
        target.health = 1
        fight._apply([(Bullet.fired_by(shooter, 0), target)])

    stage.room.act(shoot)
    stage.run(100)


def health(stage):
    return [row["hp"] for row in stage.tv.state["players"]]


def told(stage):
    news = stage.tv.last("ROUND")
    return news["number"], news["phase"], news.get("waitingFor")


def until_the_podium(stage, *seats):
    for _ in range(200):
        stage.play_for(1000, *seats)
        if told(stage)[1] == "podium":
            return
    pytest.fail(f"no podium: {told(stage)}")


@pytest.mark.parametrize("seconds_left", [0.05, 1, 9, 11, 150])
def test_the_leader_wins_though_his_wifi_drops_before_the_whistle(seconds_left):
    stage, ann, bob = party("Ann", "Bob")
    stage.play_for(0, ann, bob)
    score(stage, bob, ann, 4)
    score(stage, ann, bob)
    stage.play_for(180_000 - 5 * 3100 - int(seconds_left * 1000), ann, bob)
    stage.drop(bob)
    until_the_podium(stage, ann)
    assert stage.podium() == [("Bob", 4, 1), ("Ann", 1, 2)]
    assert stage.standings() == [("Bob", 5), ("Ann", 3)]


def test_the_leader_wins_though_he_sits_out_the_last_minute():
    stage, ann, bob = party("Ann", "Bob")
    stage.play_for(50_000, ann, bob)
    score(stage, bob, ann, 2)
    stage.play_for(100_000, ann)
    assert not stage.tank("Bob")
    assert [(row["name"], row["score"]) for row in stage.tv.last("ROUND")["benched"]] == [("Bob", 2)]
    until_the_podium(stage, ann)
    assert stage.podium() == [("Bob", 2, 1), ("Ann", 0, 2)]


def test_a_team_wins_though_its_only_scorer_sits_out():
    stage, ann, bob, cat, dan = party("Ann", "Bob", "Cat", "Dan", teams="two")
    stage.play_for(0, ann, bob, cat, dan)
    score(stage, ann, bob, 2)
    score(stage, bob, cat)
    until_the_podium(stage, bob, cat, dan)
    assert stage.tv.last("ROUND")["teamScores"] == [2, 1]
    assert dict(stage.standings()) == {"Ann": 7, "Bob": 3, "Cat": 3, "Dan": 1}


def test_a_dropped_player_stays_ten_seconds_with_buttons_released_and_a_pause_does_not_count():
    stage, ann, bob = party("Ann", "Bob")
    stage.tap(ann, "up")
    stage.hold(bob, "left")
    stage.drop(bob)
    stage.run(5000)
    assert not stage.tank("Bob")["isMoving"]
    assert [row.get("away") for row in stage.tv.last("ROSTER")["players"]] == [None, True]
    stage.host(paused=True)
    stage.run(60_000)
    stage.host(paused=False)
    stage.run(4700)
    assert stage.tank("Bob")
    stage.run(600)
    assert not stage.tank("Bob")


def test_under_classic_rules_a_dropped_player_leaves_at_once_and_frees_their_name():
    stage, ann = party("Ann", rules="classic")
    stage.drop(ann)
    stage.run(50)
    assert stage.tv.last("PLAYER_LEFT") == {"playerId": ann.id}
    stage.run(200_000)
    assert stage.join("Ann").id != ann.id


def test_a_reload_among_the_last_two_standing_changes_nothing():
    stage, ann, _, cat = match("Ann", "Bob", "Cat")
    put_out(stage, cat, by=ann)
    stage.drop(ann)
    stage.run(8000)
    stage.join("Ann", ann.token)
    stage.run(5000)
    assert (stage.tv.state["phase"], health(stage)) == ("playing", [2, 2, 0])
    assert not stage.tv.all("PLAYER_BACK")


@pytest.mark.parametrize("back_before_it_ends", [True, False])
def test_two_drops_during_a_pause_change_nothing(back_before_it_ends):
    stage, ann, bob, cat = match("Ann", "Bob", "Cat")
    put_out(stage, cat, by=ann)
    stage.host(paused=True)
    for seat in (ann, bob):
        stage.drop(seat)
        stage.run(200_000)
    stage.host(paused=back_before_it_ends)
    stage.run(5000)
    for seat in (bob, ann):
        stage.join(seat.name, seat.token)
    stage.host(paused=False)
    stage.run(10_000)
    assert (told(stage), health(stage)) == ((1, "playing", None), [2, 2, 0])
    assert not stage.tv.all("PLAYER_BACK")


@pytest.mark.parametrize("gap_ms", [0, 2000])
@pytest.mark.parametrize("first_back", range(3))
def test_when_the_router_fails_the_order_of_timeouts_crowns_nobody(gap_ms, first_back):
    stage, ann, bob, cat = match("Ann", "Bob", "Cat")
    put_out(stage, cat, by=ann)
    stage.run(1)
    for seat in (cat, ann, bob):
        stage.drop(seat)
        stage.run(gap_ms)
    stage.run(11_000)
    for seat in [ann, bob, cat, ann, bob][first_back:][:3]:
        stage.join(seat.name, seat.token)
        stage.run(100)
    stage.run(3500)
    assert stage.podium() == [("Ann", 2, 1), ("Bob", 1, 2), ("Cat", 0, 3)]


@pytest.mark.parametrize("idle_seconds", [20, 67, 400])
def test_a_press_on_an_idle_pad_starts_a_fresh_round(idle_seconds):
    stage, ann = party("Ann", **PLAY)
    stage.run(idle_seconds * 1000)
    assert told(stage)[:2] == (1, "waiting")
    stage.tap(ann, "fire")
    stage.run(100)
    assert told(stage) == (1, "playing", None)
    assert stage.tv.last("ROUND")["endsInMs"] > 179_800
    assert [row["kills"] for row in stage.tv.state["scoreboard"]] == [0] * 4


def test_a_game_with_no_bots_is_fresh_too():
    stage = Stage(rules="party")
    stage.run(20_000)
    assert stage.tv.state["pickups"]
    stage.play_for(100, stage.join("Ann"))
    assert not stage.tv.state["pickups"]


def test_no_clock_runs_for_one_player_in_a_lobby():
    stage = Stage(rules="party", game="standing")
    stage.run(1000)
    ann = stage.join("Ann")
    stage.tap(ann, "fire")
    stage.run(400_000)
    assert told(stage) == (1, "waiting", "match")
    assert ann.pad.last("YOU")["note"] == "Waiting for 1 more"
    stage.join("Bob")
    stage.run(5200)
    assert stage.tv.last("ROUND")["endsInMs"] > 179_800
    stage.run(55_000)
    assert health(stage) == [2, 2]


def test_someone_who_only_waited_in_the_lobby_earns_nothing_and_holds_up_nobody():
    stage, zed = party("Zed", game="standing")
    stage.tap(zed, "fire")
    stage.drop(zed)
    stage.run(20_000)
    ann, bob = stage.join("Ann"), stage.join("Bob")
    stage.run(5200)
    assert told(stage) == (1, "waiting", "press")
    stage.play_for(100, ann, bob)
    put_out(stage, bob, by=ann)
    stage.run(3200)
    assert stage.standings() == [("Ann", 5), ("Bob", 1)]


@pytest.mark.parametrize("how", ["drops", "sits out"])
def test_nobody_wins_a_match_that_never_began(how):
    stage, ann, bob = party("Ann", "Bob", game="standing")
    stage.run(6000)
    if how == "drops":
        stage.drop(bob)
    stage.run(11_000 if how == "drops" else 60_500)
    stage.play_for(5000, ann)
    assert told(stage) == (1, "waiting", "match")


def test_the_wait_for_a_first_press_does_not_sit_anyone_out_of_the_match():
    stage, ann, _ = party("Ann", "Bob", game="standing")
    stage.run(5000 + 58_000)
    stage.play_for(20_000, ann)
    assert (told(stage), health(stage)) == ((1, "playing", None), [2, 2])


def test_to_walk_away_from_a_match_is_not_to_win_it():
    stage, ann = party("Ann", game="standing", **PLAY)
    stage.play_for(5400, ann)
    stage.drop(ann)
    stage.run(125_000)
    assert not [news for news in stage.tv.all("ROUND") if news["standings"]]


def test_a_pad_that_nobody_touched_does_not_win_when_the_others_sit_out():
    stage, *_ = match("Ann", "Bob")
    stage.run(30_000)
    stage.join("Spare")
    stage.run(40_000)
    assert not [news for news in stage.tv.all("ROUND") if news["standings"]]


def test_the_game_waits_for_its_only_player_and_then_ends_as_she_left_it():
    stage, ann = party("Ann", **PLAY)
    stage.run(200)
    stage.tap(ann, "up")
    score(stage, ann, next(seat for seat in stage.room.seats if seat.is_bot))
    stage.drop(ann)
    stage.run(100_000)
    assert told(stage) == (1, "waiting", "return")
    stage.host(paused=True)
    stage.run(15_000)
    stage.host(paused=False)
    stage.run(15_000)
    assert told(stage) == (1, "waiting", "return")
    stage.run(106_000)
    assert (stage.podium()[0], stage.standings()) == (("Ann", 1, 1), [("Ann", 5)])


def test_a_round_does_not_wait_for_someone_who_was_removed():
    stage, ann = party("Ann", **PLAY)
    stage.play_for(1000, ann)
    stage.drop(ann)
    stage.run(1000)
    stage.host(remove=ann.id)
    stage.run(100)
    assert told(stage) == (1, "waiting", None)


def test_the_press_that_ends_a_silence_is_played():
    stage, ann = party("Ann")
    stage.tap(ann, "up")
    stage.room.mark_away(ann)
    stage.run(1000)
    stage.room.mark_away(ann, False)
    stage.tap(ann, "left")
    stage.run(50)
    assert stage.tank("Ann")["direction"] == "left"


def test_a_button_held_as_a_pause_ends_counts_as_playing():
    stage, ann, bob = party("Ann", "Bob")
    stage.tap(ann, "up")
    stage.host(paused=True)
    stage.hold(bob, "fire")
    stage.host(paused=False)
    stage.drop(bob)
    until_the_podium(stage, ann)
    assert dict(stage.standings()) == {"Ann": 1, "Bob": 1}


def test_a_press_just_after_the_winning_one_changes_nothing():
    stage, ann, bob = party("Ann", "Bob", game="buzzer", games={"buzzer": buzzer.KIND})
    stage.tap(ann, "fire")
    stage.tap(bob, "fire")
    stage.run(100)
    assert stage.podium() == [("Ann", 1, 1), ("Bob", 0, 2)]


@pytest.mark.parametrize("teams", ["off", "two"])
def test_a_bot_that_gives_way_and_returns_has_one_row(teams):
    stage, ann = party("Ann", teams=teams, **PLAY)
    stage.play_for(40_000, ann)
    bob = stage.join("Bob")
    stage.play_for(20_000, ann, bob)
    [resting] = stage.tv.last("ROUND")["benched"]
    stage.drop(bob)
    until_the_podium(stage, ann)
    rows = [row for row in stage.tv.last("ROUND")["podium"] if row["name"] == resting["name"]]
    assert [(row["playerId"], row["score"] >= resting["score"] > 0) for row in rows] == [(resting["playerId"], True)]


def tied_vote(seed):
    games = {"buzzer": buzzer.KIND, **installed_games()}
    stage, ann, bob = party("Ann", "Bob", game="buzzer", games=games, voting=True, seed=seed)
    stage.tap(ann, "fire")
    stage.run(2000)
    offered = {choice["button"]: choice["game"] for choice in stage.tv.last("ROUND")["ballot"]}
    stage.tap(ann, "left")
    stage.tap(bob, "down")
    stage.run(11_000)
    lot = stage.tv.last("ROUND")["lot"]
    assert (lot["tied"], stage.tv.last("GAME")["name"]) == (["left", "down"], "buzzer")
    stage.tap(ann, "right")  # too late
    stage.run(2500)
    assert stage.tv.last("GAME")["name"] == offered[lot["drawn"]]
    return lot["drawn"]


def test_a_tied_vote_is_drawn_by_lot_among_the_tied_and_the_tv_shows_it():
    assert {tied_vote(seed) for seed in range(12)} == {"left", "down"}
