from itertools import pairwise
from random import Random
from statistics import median

import pytest

from pentapad.buttons import RELEASED, Buttons
from pentapad.games.maze.game import KIND
from tests.games.maze.races import Diary, game_on

SKILLS = ["easy", "normal", "hard"]
TICK_MS = 32


def run(game, skill, seed=0, wins=1, limit_ms=600_000):
    """Lets a bot play Ann, and returns what it pressed."""
    bot, pressed = KIND.new_bot("ann", skill, Random(seed)), []
    while game.status("ann").score < wins and game.race.now < limit_ms:
        game.advance(TICK_MS)
        pressed.append(bot.decide(game.terrain(), game.view(None), game.race.now))
        game.press("ann", pressed[-1])
    return pressed


def test_every_bot_finds_the_goal_and_better_ones_sooner():
    typical = []
    for skill in SKILLS:
        games = [game_on(seed=seed) for seed in range(12)]
        for seed, game in enumerate(games):
            run(game, skill, seed)
            assert game.race.winner
        typical.append(median(game.race.now for game in games))
    assert typical == sorted(typical, reverse=True)
    assert typical[0] > 60_000, "a beginner has a minute to beat an easy bot"


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.parametrize("size", [2, 5])
def test_a_bot_copes_with_holes_in_the_walls_and_plays_round_after_round(skill, size):
    for seed in range(8):
        game, rng = game_on(seed=seed, options={"maze_cols": size, "maze_rows": size}), Random(seed)
        for row in game.race.maze.hp:
            row[:] = [0 if hp > 0 and rng.random() < 0.3 else hp for hp in row]
        run(game, skill, seed, wins=2)
        assert game.status("ann").score == 2


@pytest.mark.parametrize("skill", SKILLS)
def test_a_bot_is_slower_than_a_held_button(skill):
    game = game_on()
    diary = Diary(game.race)
    run(game, skill)
    steps = diary.times("moved")
    assert min(later - earlier for earlier, later in pairwise(steps)) > 110


@pytest.mark.parametrize("skill", SKILLS)
def test_a_bot_does_not_know_which_of_two_long_corridors_leads_to_the_goal(skill):
    def fork(left, right):
        corridors = [f"#{left}xxxxxxxxxxxxx{right}#"] * 2
        return " ".join(["#" * 17, "#.......S.......#", *corridors, "#.......G.......#", "#" * 17])

    def first_choice(picture, seed):
        return next(buttons for buttons in run(game_on(picture), skill, seed) if buttons != RELEASED)

    choices = [first_choice(fork(".", "x"), seed) for seed in range(12)]
    assert choices == [first_choice(fork("x", "."), seed) for seed in range(12)]


def test_a_hard_bot_shoots_through_the_last_wall_without_overheating():
    game = game_on("########### #S........# #xxxxxxxx.# #G........# ###########")
    diary = Diary(game.race)
    assert Buttons(fire=True) in run(game, "hard")
    news = diary.take()
    assert (news.count("shot"), news.count("overheated"), news.count("moved")) == (10, 0, 2)
