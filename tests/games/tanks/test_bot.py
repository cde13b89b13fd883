from random import Random

import pytest

from pentapad.buttons import Buttons
from pentapad.games.tanks.arena import BRICK, FOREST, STEEL, WATER
from pentapad.games.tanks.game import KIND
from pentapad.server.games.game import Setup
from tests.games.tanks.board import block, staged, tank


class Masher:
    def __init__(self, rng):
        self.rng, self.buttons = rng, Buttons()

    def decide(self, terrain, view, now):
        if self.rng.random() < 0.15:
            self.buttons = Buttons(*(self.rng.random() < 0.4 for _ in range(5)))
        return self.buttons


class Beginner:
    """Knows no routes and sees the game 400 ms late, but heads for the enemy and holds FIRE."""

    def __init__(self):
        self.views = []

    def decide(self, terrain, view, now):
        self.views = [*self.views[-12:], view]
        tanks = {tank["playerId"]: tank for tank in self.views[0]["tanks"]}
        if len(tanks) < 2:
            return Buttons()
        dx, dy = (tanks["bot"][axis] - tanks["person"][axis] for axis in "xy")
        in_line = min(abs(dx), abs(dy)) < 1.5
        level = (abs(dx) > abs(dy)) == in_line
        return Buttons(not level and dy < 0, not level and dy > 0, level and dx < 0, level and dx > 0, True)


def play(game, minds, seconds):
    for now in range(0, seconds * 1000, 32):
        view = game.view(None)
        for player, mind in minds.items():
            game.press(player, mind.decide(game.terrain(), view, now))
        game.advance(32)
    return {row["playerId"]: row["kills"] for row in game.view(None)["scoreboard"]}


def match(seed, skill, person):
    game = KIND.new_game(Setup(Random(seed), True, list(KIND.maps.values())[seed % 4]))
    game.join("bot", None)
    game.join("person", None)
    return play(game, {"bot": KIND.new_bot("bot", skill, Random(seed)), "person": person}, seconds=180)


def test_a_bot_beats_a_button_masher_in_nine_matches_of_ten():
    results = [match(seed, "normal", Masher(Random(seed))) for seed in range(10)]
    assert sum(kills["bot"] > kills["person"] for kills in results) >= 9


@pytest.mark.parametrize("skill", ["easy", "normal"])
def test_a_beginner_can_beat_a_bot(skill):
    results = [match(seed, skill, Beginner()) for seed in range(6)]
    assert sum(kills["person"] > kills["bot"] for kills in results) >= 3


@pytest.mark.parametrize(
    "wall",
    [
        block(STEEL, [10], range(19)) | block(STEEL, range(4, 10), [18]),
        block(BRICK, [10, 11], range(24)) | block(STEEL, [10], range(12)),
    ],
    ids=["round steel", "through bricks"],
)
def test_a_bot_reaches_a_tank_behind_a_wall(wall):
    game = staged(wall, bot=(2, 2, "up"), ann=(20, 3, "up"))
    assert play(game, {"bot": KIND.new_bot("bot", "normal", Random(1))}, seconds=40)["bot"] >= 1


def test_a_bot_shoots_across_water_that_it_cannot_cross():
    game = staged(block(WATER, [10, 11], range(24)), bot=(2, 2, "up"), ann=(14, 18, "up"))
    assert play(game, {"bot": KIND.new_bot("bot", "hard", Random(1))}, seconds=20)["bot"] >= 1


def test_a_bot_leaves_team_mates_and_the_hidden_alone():
    forest = block(FOREST, range(6, 12), range(6))
    game = staged(forest, True, {"bot": 0, "mate": 0, "ann": 1}, bot=(2, 2, "up"), mate=(2, 8, "up"), ann=(8, 2, "up"))
    play(game, {"bot": KIND.new_bot("bot", "hard", Random(1))}, seconds=5)
    assert tank(game, "ann")["hp"] == 3
    assert game.players["bot"].tank.fired_at < 0
