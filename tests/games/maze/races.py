"""Races on mazes drawn by hand, and a watcher that writes down what happens."""

from random import Random

from pentapad.games.maze.game import KIND
from pentapad.games.maze.maze import Tile
from pentapad.games.maze.race import Watcher
from pentapad.server.games.game import Setup

HALL = """
    ###############
    #S............#
    #.x.xxxxxxxxx.#
    #............G#
    ###############
"""
ONE_STEP = """
    #####
    #SG.#
    #xxx#
    #...#
    #####
"""


class Diary(Watcher):
    def __init__(self, race):
        self.race = race
        self.entries = []
        self.hits = []
        race.watchers.append(self)

    def runner_changed(self, news, runner):
        self.entries.append((self.race.now, news, runner.id))

    def shot_landed(self, runner, hit):
        self.hits.append(hit)

    def round_began(self):
        self.entries.append((self.race.now, "round", None))

    def times(self, wanted):
        return [at for at, news, _ in self.entries if news == wanted]

    def take(self):
        entries, self.entries = self.entries, []
        return [news for _, news, _ in entries]


def redraw(race, picture):
    """`#` is the outer wall, `x` an inner one, `S` the start and `G` the goal."""
    maze, lines = race.maze, picture.split()
    maze.width, maze.height = len(lines[0]), len(lines)
    maze.hp = [[{"#": -1, "x": 5}.get(mark, 0) for mark in line] for line in lines]
    where = {mark: Tile(x, y) for y, line in enumerate(lines) for x, mark in enumerate(line)}
    maze.start, maze.goal = where["S"], where["G"]
    for runner in race.runners.values():
        runner.tile = maze.start


def game_on(picture=None, players=("ann",), seed=1, **setup):
    game = KIND.new_game(Setup(Random(seed), **setup))
    if picture:
        redraw(game.race, picture)
    for player in players:
        game.join(player, None)
    return game


def race_on(picture, players=("ann",)):
    race = game_on(picture, players).race
    return race, Diary(race)


def fire_every(race, ms, times, player="ann"):
    for _ in range(times):
        race.fire(player)
        race.timers.advance(ms)
