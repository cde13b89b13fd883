"""Maze Race: the first to the goal wins, and shots wear down walls."""

from pentapad.server.games.game import GameKind, Option

from .bot import MazeBot
from .maze import DEFAULT_CELLS
from .play import MazeGame
from .protocol import DIALECT

SIDES = range(2, 65)

KIND = GameKind(
    name="maze",
    title="Maze Race",
    hint="First to the flag wins. Ten shots open a wall, but rapid FIRE overheats.",
    new_game=MazeGame,
    new_bot=MazeBot,
    options=(
        Option("maze_cols", DEFAULT_CELLS, "A maze's width, in cells.", SIDES, variable="MAZE_COLS"),
        Option("maze_rows", DEFAULT_CELLS, "A maze's height, in cells.", SIDES, variable="MAZE_ROWS"),
    ),
    dialects=(DIALECT,),
    keeps_top_score=False,
)
