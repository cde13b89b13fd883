import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pentapad.buttons import RELEASED, Buttons
from pentapad.server.games.game import NEW_TERRAIN, ROUND_OVER, TERRAIN_CHANGED, Event, you_died, you_hit
from tests.games.maze.races import HALL, ONE_STEP, Diary, game_on, redraw

RIGHT, FIRE = Buttons(right=True), Buttons(fire=True)


def play(game, *timeline):
    """Each entry is what Ann holds, and for how long."""
    diary = Diary(game.race)
    for buttons, ms in timeline:
        game.press("ann", buttons)
        game.advance(ms)
    return diary


def win(game):
    redraw(game.race, ONE_STEP)
    play(game, (RIGHT, 0), (RELEASED, 0))


def test_a_direction_moves_when_pressed_and_every_110_ms():
    assert play(game_on(HALL), (RIGHT, 350), (RELEASED, 1000)).times("moved") == [0, 110, 220, 330]


def test_fire_shoots_when_pressed_and_every_300_ms():
    assert play(game_on(HALL), (FIRE, 950), (RELEASED, 1000)).times("shot") == [0, 300, 600, 900]


def test_a_tap_of_no_length_counts():
    assert play(game_on(HALL), (Buttons(down=True, fire=True), 0), (RELEASED, 0)).take() == ["faced", "moved", "shot"]


def test_one_button_does_not_disturb_the_rhythm_of_another():
    both = Buttons(right=True, fire=True)
    diary = play(game_on(HALL), (RIGHT, 90), (both, 290), (FIRE, 50))
    assert (diary.times("moved"), diary.times("shot")) == ([0, 110, 220, 330], [90, 390])


def test_the_newest_direction_wins_and_the_older_takes_over_again():
    game = game_on(HALL)
    diary = play(game, (RIGHT, 200), (Buttons(right=True, down=True), 150), (RIGHT, 100))
    assert diary.times("moved") == [0, 110, 200, 310, 420]
    assert game.status("ann").position == (4, 3)


def test_leaving_lets_go_of_the_buttons():
    game = game_on(HALL)
    diary = play(game, (Buttons(right=True, fire=True), 0))
    game.join("ann", game.leave("ann"))
    game.advance(1000)
    assert diary.take() == ["moved", "shot", "left", "joined"]


def test_the_view_shows_cooling_heat_and_a_shot_while_it_is_fresh():
    game = game_on(HALL)
    play(game, (FIRE, 0), (RELEASED, 279))
    assert game.view(None) == {
        "round": 1,
        "runners": [{"playerId": "ann", "x": 1, "y": 1, "facing": "right", "wins": 0, "heat": 280, "capacity": 2000}],
        "shots": [{"playerId": "ann", "at": 0, "from": {"x": 1, "y": 1}, "to": {"x": 14, "y": 1}}],
    }
    game.advance(501)
    assert "shots" not in game.view(None)
    assert game.view(None)["runners"][0]["heat"] == 180


def test_a_damaged_wall_is_a_terrain_change():
    game = game_on(ONE_STEP)
    play(game, (Buttons(down=True, fire=True), 0))
    assert game.take_events() == [Event(TERRAIN_CHANGED, {"x": 1, "y": 2, "hp": 4.5})]


def test_an_overheat_feels_like_a_hit_and_counts_the_bursts_left():
    game = game_on(HALL)
    play(game, (FIRE, 2500))
    assert game.status("ann").note == "Overheated"
    assert game.view(None)["runners"][0]["lockedMs"] == 9600
    game.advance(100_000)
    assert game.take_events() == [you_hit("ann", left, "ann") for left in (3, 2, 1, 0)]
    assert game.status("ann").note == "No shots left"


def test_a_win_feels_like_a_death_to_the_others_and_a_new_maze_like_a_spawn_to_all():
    game = game_on(players=["ann", "bob"])
    win(game)
    assert [event for event in game.take_events() if event.to] == [you_died("bob", 5000, "ann")]
    game.advance(1000)
    ann, bob = game.status("ann"), game.status("bob")
    assert (ann.score, ann.back_in_ms, ann.note) == (1, None, "You won!")
    assert (bob.score, bob.back_in_ms, bob.note) == (0, 4000, "{who} won. New maze coming")
    assert (ann.is_waiting, bob.is_waiting, bob.who) == (True, True, "ann")
    assert (game.view(None)["winnerId"], game.view(None)["nextInMs"]) == ("ann", 4000)

    game.advance(4000)
    new_terrain, *spawns = game.take_events()
    assert new_terrain == NEW_TERRAIN
    assert [(event.name, event.to) for event in spawns] == [("YOU_SPAWNED", "ann"), ("YOU_SPAWNED", "bob")]
    assert spawns[0].data == {"tankId": game.status("ann").life_id, "position": game.terrain()["start"]}
    assert game.status("ann").life_id != ann.life_id


@pytest.mark.parametrize(("party", "endings", "last_maze"), [(False, [], 4), (True, [15_000], 3)])
def test_only_a_party_round_ends_after_a_third_win(party, endings, last_maze):
    game, ended_at, notes = game_on(party=party), [], []
    for _ in range(3):
        win(game)
        notes.append(game.status("ann").note)
        for ms in (4999, 1):
            game.advance(ms)
            ended_at += [game.race.now] * game.take_events().count(ROUND_OVER)
    assert ended_at == endings
    assert notes == ["You won!", "You won!", "You won the round!" if party else "You won!"]
    assert game.terrain()["round"] == last_maze
    assert game.view(None).get("winsNeeded") == (3 if party else None)


PLAYERS = ["ann", "bob", "cy"]
scripts = st.lists(
    st.tuples(st.sampled_from(PLAYERS), st.builds(Buttons, *[st.booleans()] * 5), st.integers(0, 4000)),
    min_size=10,
    max_size=40,
)


@given(st.integers(0, 999), scripts, st.integers(7, 500))
def test_the_result_is_the_same_however_time_is_sliced(seed, script, slice_ms):
    def outcome(slices):
        game = game_on(players=PLAYERS, seed=seed, options={"maze_cols": 2, "maze_rows": 2})
        diary = Diary(game.race)
        for player, buttons, ms in script:
            game.press(player, buttons)
            for piece in slices(ms):
                game.advance(piece)
                game.view(None)
        return diary.entries, game.view(None), game.terrain(), game.take_events()

    assert outcome(lambda ms: [ms]) == outcome(lambda ms: [slice_ms] * (ms // slice_ms) + [ms % slice_ms])


@given(st.integers(0, 999), scripts)
def test_a_screen_that_applies_every_change_has_the_maze_and_nobody_is_in_a_wall(seed, script):
    game = game_on(players=PLAYERS, seed=seed, options={"maze_cols": 3, "maze_rows": 2})
    walls = copy.deepcopy(game.terrain()["wallHp"])
    for player, buttons, ms in script:
        game.press(player, buttons)
        game.advance(ms)
        for event in game.take_events():
            if event == NEW_TERRAIN:
                walls = copy.deepcopy(game.terrain()["wallHp"])
            elif event.name == TERRAIN_CHANGED:
                walls[event.data["y"]][event.data["x"]] = event.data["hp"]
        assert walls == game.terrain()["wallHp"]
        assert all(walls[row["y"]][row["x"]] == 0 for row in game.view(None)["runners"])
