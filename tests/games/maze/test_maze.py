from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pentapad.games.maze.maze import Hit, Maze, Tile
from tests.games.maze.races import game_on, race_on

mazes = st.builds(Maze, st.integers(2, 16), st.integers(2, 16), st.integers(0, 10**6).map(Random))


def floor_of(maze):
    return {(x, y) for y, row in enumerate(maze.hp) for x, hp in enumerate(row) if hp == 0}


def walks_from(start, floor):
    walks, edge, length = {}, {tuple(start)}, 0
    while edge:
        walks.update(dict.fromkeys(edge, length))
        around = {near for x, y in edge for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))}
        edge, length = (around & floor) - walks.keys(), length + 1
    return walks


@given(mazes)
def test_every_maze_is_a_tree_that_holds_every_cell(maze):
    floor = floor_of(maze)
    cells = {(x, y) for x in range(1, maze.width, 2) for y in range(1, maze.height, 2)}
    links = sum(((x + 1, y) in floor) + ((x, y + 1) in floor) for x, y in floor)
    assert cells <= floor
    assert len(floor) == 2 * len(cells) - 1
    assert walks_from((1, 1), floor).keys() == floor
    assert links == len(floor) - 1


@given(mazes)
def test_the_start_is_a_cell_and_the_goal_is_a_long_walk_from_it(maze):
    walks = walks_from(maze.start, floor_of(maze))
    assert maze.start.x % 2 == maze.start.y % 2 == 1
    assert walks[maze.goal] >= max(1, int(0.8 * max(walks.values())))


@given(mazes)
def test_the_outer_ring_is_unbreakable_and_every_other_wall_has_five_health(maze):
    for y, row in enumerate(maze.hp):
        for x, hp in enumerate(row):
            outer = x in (0, maze.width - 1) or y in (0, maze.height - 1)
            assert hp in ((-1,) if outer else (5,) if x % 2 == y % 2 == 0 else (0, 5))


def test_any_cell_may_be_the_start_and_any_far_tile_the_goal():
    # A 2 x 2 maze is one corridor of 7 tiles: the farthest is 6 away from an end, and 4 from the other cells.
    seen, starts = set(), set()
    for maze in (Maze(2, 2, Random(seed)) for seed in range(200)):
        walks = walks_from(maze.start, floor_of(maze))
        seen.add((max(walks.values()), walks[maze.goal]))
        starts.add(maze.start)
    assert seen == {(6, 4), (6, 5), (6, 6), (4, 3), (4, 4)}
    assert starts == {(1, 1), (1, 3), (3, 1), (3, 3)}


@pytest.mark.parametrize(("options", "size"), [({}, (21, 21)), ({"maze_cols": 2, "maze_rows": 64}, (5, 129))])
def test_size_in_tiles(options, size):
    maze = game_on(options=options).race.maze
    assert (maze.width, maze.height) == (len(maze.hp[0]), len(maze.hp)) == size


def test_the_tenth_hit_opens_a_wall_and_the_next_shot_flies_through():
    maze = race_on("####### #S.x.G# #######")[0].maze
    hits = [maze.shoot(maze.start, "right") for _ in range(11)]
    assert hits[:10] == [Hit("wall", (3, 1), hp) for hp in (4.5, 4, 3.5, 3, 2.5, 2, 1.5, 1, 0.5, 0)]
    assert maze.is_floor(Tile(3, 1))
    assert hits[10] == Hit("border", (6, 1), None)
    assert maze.hp[1][6] == -1


@pytest.mark.parametrize(("floor", "hit"), [(39, Hit("wall", (41, 1), 4.5)), (40, Hit("maxRange", (41, 1)))])
def test_a_shot_reaches_forty_tiles(floor, hit):
    ring = "#" * (floor + 5)
    maze = race_on(f"{ring} #S{'.' * floor}xG# {ring}")[0].maze
    assert maze.shoot(maze.start, "right") == hit
