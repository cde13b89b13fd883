import pytest

from pentapad.games.maze.weapon import Weapon
from tests.games.maze.races import HALL, ONE_STEP, fire_every, race_on


def test_a_step_may_follow_the_last_after_exactly_70_ms_and_nothing_is_queued():
    race, diary = race_on(HALL)
    for wait in (69, 1, 500):
        race.move("ann", "right")
        race.timers.advance(wait)
    assert diary.times("moved") == [0, 70]
    assert race.runners["ann"].tile == (3, 1)


def test_a_refused_step_still_turns_and_does_not_delay_the_next():
    race, diary = race_on(HALL)
    race.move("ann", "up")
    assert diary.take() == ["faced"]
    race.move("ann", "down")
    assert diary.take() == ["faced", "moved"]
    race.move("ann", "up")
    assert diary.take() == ["faced"]
    assert (race.runners["ann"].tile, race.runners["ann"].facing) == ((1, 2), "up")


def test_players_block_neither_each_other_nor_shots():
    race, diary = race_on(HALL, ["ann", "bob"])
    race.move("bob", "right")
    race.fire("ann")
    race.move("ann", "right")
    assert race.runners["ann"].tile == race.runners["bob"].tile == (2, 1)
    assert diary.hits == [("border", (14, 1), None)]


def test_a_win_freezes_everyone_for_5000_ms_and_then_resets_them():
    race, diary = race_on(ONE_STEP, ["ann", "bob"])
    old_maze = race.maze
    race.move("bob", "down")
    fire_every(race, 300, 8, "bob")
    diary.take()
    race.move("ann", "right")
    assert diary.take() == ["moved", "won"]

    race.move("bob", "right")
    race.fire("ann")
    race.timers.advance(4999)
    assert diary.take() == []
    race.timers.advance(1)
    assert diary.take() == ["round"]
    assert (race.round, race.winner) == (2, None)
    assert race.maze is not old_maze
    for runner in race.runners.values():
        assert (runner.tile, runner.facing, runner.stepped_at) == (race.maze.start, "right", None)
        assert runner.weapon == Weapon()

    race.timers.advance(60_000)
    assert diary.take() == [], "Bob's lockout was cancelled without a word"


def test_the_pause_and_the_winner_outlast_the_winner_leaving():
    race, diary = race_on(ONE_STEP, ["ann", "bob"])
    race.move("ann", "right")
    race.leave("ann")
    assert race.winner.id == "ann"
    race.timers.advance(9000)
    assert diary.times("round") == [5000]


def test_a_latecomer_starts_afresh():
    race, _ = race_on(HALL)
    race.move("ann", "down")
    race.fire("ann")
    race.join("bob")
    bob = race.runners["bob"]
    assert (bob.tile, bob.facing, bob.weapon) == ((1, 1), "right", Weapon())


def test_shots_are_at_least_280_ms_apart():
    race, diary = race_on(HALL)
    for wait in (279, 1, 0):
        fire_every(race, wait, 1)
    assert diary.times("shot") == [0, 280]


def test_heat_cools_by_a_fifth_of_the_idle_time_unrounded_and_never_below_zero():
    weapon, heats = Weapon(), []
    for now in (0, 280, 583, 90_000):
        weapon.pull_trigger(now)
        heats.append(weapon.heat)
    assert heats == pytest.approx([280, 560, 835.4, 280])


@pytest.mark.parametrize(("heat", "outcome"), [(1720, "shot"), (1720.1, "overheat")])
def test_heat_may_reach_the_capacity_but_not_pass_it(heat, outcome):
    assert Weapon(heat=heat, shot_at=0).pull_trigger(280) == outcome


def test_the_overheating_table():
    race, diary = race_on(HALL)
    weapon, table = race.runners["ann"].weapon, []
    while not weapon.depleted:
        capacity = weapon.capacity
        while weapon.locked_until is None:
            fire_every(race, 300, 1)
        [overheated_at] = diary.times("overheated")
        assert weapon.heat == capacity
        while weapon.locked_until is not None:
            fire_every(race, 300, 1)
        lockout = diary.times("cooled")[0] - overheated_at
        assert (weapon.heat, weapon.applied_lockout) == (0, lockout)
        table.append((capacity, diary.take().count("shot"), lockout, weapon.capacity, weapon.next_lockout))
    assert table == [
        (2000, 7, 10_000, 1500, 15_000),
        (1500, 5, 15_000, 1000, 20_000),
        (1000, 3, 20_000, 500, 25_000),
        (500, 1, 25_000, 0, 30_000),
    ]
    fire_every(race, 5000, 20)
    assert diary.take() == []
    assert len(diary.hits) == 16


def test_shots_1680_ms_apart_never_overheat():
    race, diary = race_on(HALL)
    fire_every(race, 1680, 500)
    assert diary.take() == ["shot"] * 500
    assert race.runners["ann"].weapon.heat == 280


def test_a_shot_at_the_moment_a_lockout_ends_is_fired():
    race, diary = race_on(HALL)
    fire_every(race, 300, 8)
    diary.take()
    race.timers.advance(9699)
    fire_every(race, 1, 2)
    assert diary.entries == [(12_100, "cooled", "ann"), (12_100, "shot", "ann")]


def test_a_lockout_ends_during_the_pause():
    race, diary = race_on("##### #SG.# #####")
    fire_every(race, 300, 8)
    race.timers.advance(7000)
    race.move("ann", "right")
    diary.take()
    race.timers.advance(5000)
    assert diary.take() == ["cooled", "round"]


@pytest.mark.parametrize(("away_ms", "cooled"), [(1000, [12_100]), (20_000, [])])
def test_leaving_and_returning_does_not_shorten_a_lockout(away_ms, cooled):
    race, diary = race_on(HALL)
    race.move("ann", "right")
    fire_every(race, 300, 8)
    saved = race.leave("ann")
    race.timers.advance(away_ms)
    race.join("ann", saved)
    race.timers.advance(20_000)
    ann = race.runners["ann"]
    assert diary.times("cooled") == cooled
    assert (ann.tile, ann.weapon.capacity, ann.weapon.locked_until) == ((2, 1), 1500, None)


def test_someone_who_returns_in_a_later_round_keeps_only_their_wins():
    race, _ = race_on(ONE_STEP)
    race.fire("ann")
    race.move("ann", "right")
    saved = race.leave("ann")
    race.timers.advance(5000)
    race.join("ann", saved)
    ann = race.runners["ann"]
    assert (ann.tile, ann.weapon, ann.wins) == (race.maze.start, Weapon(), 1)
