"""Maze Race: the first to the goal wins, and shots wear down walls. See docs/maze.md."""

from ..game import GameKind
from .bot import MazeBot
from .play import MazeGame

KIND = GameKind(
    name="maze",
    title="Maze Race",
    hint="First to the flag wins. Ten shots open a wall, but rapid FIRE overheats.",
    new_game=MazeGame,
    new_bot=MazeBot,
)
