from random import Random

import pytest

from pentapad.games.tanks.arena import BRICK, FOREST, GROUND, ICE, STEEL, WATER
from pentapad.games.tanks.game import KIND
from pentapad.server.games.game import TERRAIN_CHANGED, Refused, Setup
from tests.games.tanks.board import block, bullets, hold, named, place, staged, tank, tap, terrain


def test_a_tank_drives_three_tiles_a_second():
    game = staged(ann=(2, 2, "up"))
    hold(game, "ann", "right")
    game.advance(2000)
    assert place(game, "ann") == (8, 2)


def test_a_press_turns_and_fires_before_any_time_has_passed():
    game = staged(ann=(5, 5, "up"))
    hold(game, "ann", "left", "fire")
    assert tank(game, "ann")["direction"] == "left"
    assert [(bullet["x"], bullet["y"], bullet["direction"]) for bullet in bullets(game)] == [(5, 5.75, "left")]


def test_a_tap_between_two_steps_moves_for_one_step():
    game = staged(ann=(5, 5, "up"))
    tap(game, "ann", "down")
    game.advance(500)
    assert place(game, "ann") == (5, 5.048)
    assert not tank(game, "ann")["isMoving"]


def test_the_newest_direction_wins_and_the_older_one_resumes():
    game, facings = staged(ann=(9, 9, "up")), []
    for held in (["up"], ["up", "right"], ["up", "right", "down"], ["up", "right"], ["up"], []):
        hold(game, "ann", *held)
        facings.append(tank(game, "ann")["direction"])
        game.advance(32)
    assert facings == ["up", "right", "down", "right", "up", "up"]


def test_directions_pressed_together_rank_up_down_left_right():
    game = staged(ann=(9, 9, "up"))
    hold(game, "ann", "right", "left", "down")
    assert tank(game, "ann")["direction"] == "down"


@pytest.mark.parametrize("tile", [BRICK, STEEL, WATER])
def test_a_tank_stops_flush_with_a_single_cell_that_would_pass_between_its_corners(tile):
    game = staged({(8, 3): tile}, ann=(2.013, 2.4, "right"))
    hold(game, "ann", "right")
    game.advance(4000)
    assert place(game, "ann") == (6, 2.4)
    assert tank(game, "ann")["isMoving"]
    assert tank(game, "ann")["speed"] == 0


def test_forest_and_ice_do_nothing_under_classic_rules():
    game = staged(block(FOREST, range(4, 6), range(6)) | block(ICE, range(6, 12), range(6)), ann=(2, 2, "right"))
    hold(game, "ann", "right")
    game.advance(2000)
    hold(game, "ann")
    game.advance(1000)
    assert place(game, "ann") == (8, 2)


@pytest.mark.parametrize("off", [-0.25, -0.1, 0.1, 0.25])
def test_a_tank_just_off_a_gap_is_eased_into_it(off):
    wall = block(STEEL, set(range(24)) - {5, 6}, [6])
    game = staged(wall, ann=(5 + off, 3, "down"))
    hold(game, "ann", "down")
    game.advance(2000)
    assert place(game, "ann")[0] == 5
    assert place(game, "ann")[1] > 7


def test_tanks_stop_touching_each_other():
    game = staged(ann=(2, 2, "right"), bob=(9, 3.5, "left"))
    hold(game, "ann", "right")
    hold(game, "bob", "left")
    game.advance(3000)
    assert place(game, "bob")[0] - place(game, "ann")[0] == pytest.approx(2)


def test_a_bullet_crosses_water_and_clears_one_brick():
    game = staged(block(WATER, [6], [2, 3]) | block(BRICK, [9, 10], [2, 3]), ann=(2, 2, "right"))
    tap(game, "ann", "fire")
    game.advance(2000)
    assert named(game.take_events(), TERRAIN_CHANGED) == [{"x": 9, "y": 2, "tile": GROUND}]


def test_a_shot_cannot_jump_steel_that_the_tank_touches():
    game = staged(block(STEEL, [4], [2, 3]), ann=(2, 2, "right"), bob=(5, 2, "up"))
    hold(game, "ann", "fire")
    game.advance(3000)
    assert tank(game, "bob")["hp"] == tank(game, "ann")["hp"] == 3


def test_a_bullet_bounces_once_keeps_its_id_and_flies_six_tiles_more():
    game = staged(block(STEEL, [15], [2, 3]), ann=(11, 2, "right"))
    tap(game, "ann", "fire")
    track = []
    while bullets(game):
        track += bullets(game)
        game.advance(16)
    assert len({bullet["id"] for bullet in track}) == 1
    assert max(bullet["x"] for bullet in track) == 14.5
    assert track[-1]["direction"] == "left"
    assert track[-1]["x"] == pytest.approx(8.5, abs=0.15)
    assert tank(game, "ann")["hp"] == 3


def test_a_bounced_bullet_hits_others():
    game = staged(block(STEEL, [15], [2, 3]), ann=(12, 2, "right"), bob=(9, 2, "up"))
    tap(game, "ann", "fire")
    game.advance(1500)
    assert tank(game, "bob")["hp"] == 2


def test_a_second_steel_wall_ends_a_bullet():
    game = staged(block(STEEL, [11, 15], [2, 3]), ann=(12, 2, "right"))
    tap(game, "ann", "fire")
    game.advance(300)  # 1 tile there and 2.5 back take 390 ms; six tiles back would take 780
    assert bullets(game)
    game.advance(150)
    assert not bullets(game)


def test_a_brick_returns_after_a_minute_but_never_under_a_tank():
    game = staged({(4, 2): BRICK}, ann=(2, 2, "right"))
    tap(game, "ann", "fire")
    game.advance(59_000)
    assert game.arena.tile(4, 2) == GROUND
    hold(game, "ann", "right")
    game.advance(200)
    hold(game, "ann")
    game.advance(10_000)
    assert game.arena.tile(4, 2) == GROUND
    hold(game, "ann", "left")
    game.advance(1300)
    assert named(game.take_events(), TERRAIN_CHANGED)[-1] == {"x": 4, "y": 2, "tile": BRICK}


def test_two_bullets_in_one_step_kill_once():
    game = staged(ann=(2, 2, "right"), bob=(8, 2, "up"), cat=(14, 2, "left"))
    game.players["bob"].tank.hp = 1
    tap(game, "ann", "fire")
    tap(game, "cat", "fire")
    game.advance(600)
    events = game.take_events()
    assert len(named(events, "PLAYER_KILLED")) == len(named(events, "YOU_DIED")) == 1
    assert [(row["kills"], row["deaths"]) for row in game.view(None)["scoreboard"]] == [(1, 0), (0, 0), (0, 1)]


def kill_bob(game):
    hold(game, "ann", "fire")
    while tank(game, "bob"):
        game.advance(16)
    hold(game, "ann")


def test_the_dead_return_after_twenty_seconds_with_their_buttons_still_held():
    game = staged(ann=(2, 2, "right"), bob=(8, 2, "up"))
    old = tank(game, "bob")["id"]
    kill_bob(game)
    hold(game, "bob", "left")
    assert game.status("bob").back_in_ms == 20_000
    game.advance(19_990)
    assert not tank(game, "bob")
    game.advance(10)
    new = tank(game, "bob")
    assert (new["hp"], new["direction"], new["isMoving"]) == (3, "left", True)
    assert new["id"] != old


def test_leaving_is_no_way_to_heal_or_to_skip_the_wait():
    game = staged(ann=(2, 2, "right"), bob=(8, 2, "up"))
    tap(game, "ann", "fire")
    game.advance(1600)
    game.join("bob", game.leave("bob"))
    assert (tank(game, "bob")["hp"], place(game, "bob")) == (2, (8, 2))
    kill_bob(game)
    game.advance(5000)
    game.join("bob", game.leave("bob"))
    assert game.status("bob").back_in_ms == 15_000
    assert game.view(None)["scoreboard"][1]["deaths"] == 1


def test_a_returning_tank_goes_elsewhere_if_its_place_is_taken():
    game = staged(ann=(2, 2, "right"), bob=(5, 2, "up"))
    saved = game.leave("bob")
    hold(game, "ann", "right")
    game.advance(1000)
    game.join("bob", saved)
    (x, y), (other_x, other_y) = place(game, "bob"), place(game, "ann")
    assert abs(x - other_x) + abs(y - other_y) >= 5


def test_a_living_leaver_takes_their_bullet_and_a_dead_one_does_not():
    game = staged(ann=(2, 2, "right"), bob=(5, 2, "right"), cat=(20, 2, "up"))
    tap(game, "bob", "fire")
    game.join("bob", game.leave("bob"))
    assert not bullets(game)
    game.players["cat"].tank.hp = 1
    tap(game, "bob", "fire")
    kill_bob(game)
    game.leave("bob")
    game.advance(2000)
    assert named(game.take_events(), "PLAYER_KILLED")[-1]["shooterKills"] == 0


def test_bullets_pass_through_team_mates():
    game = staged(teams={"ann": 0, "bob": 0, "cat": 1}, ann=(2, 2, "right"), bob=(6, 2, "up"), cat=(10, 2, "up"))
    tap(game, "ann", "fire")
    game.advance(1500)
    assert (tank(game, "bob")["hp"], tank(game, "cat")["hp"], tank(game, "cat")["team"]) == (3, 2, 1)


def test_a_full_arena_refuses_a_joiner_and_keeps_the_dead_waiting():
    game = KIND.new_game(Setup(Random(1), map=terrain(size=3)))
    game.join("bob", None)
    with pytest.raises(Refused) as refusal:
        game.join("ann", None)
    assert refusal.value.code == "no_spawn"
    for _ in range(3):
        game.hit(game.players["bob"].tank, "someone who left")
    game.join("ann", None)
    game.advance(25_000)
    assert not tank(game, "bob")
    game.leave("ann")
    game.advance(1016)
    assert tank(game, "bob")
