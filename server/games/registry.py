"""Every game the server can run. A new one needs its folder, its drawing in renderer/, and its place here."""

from . import maze, standing, tanks

GAMES = {kind.name: kind for kind in (tanks.KIND, maze.KIND, standing.KIND)}
