"""What Flow's own protocol says of a view. It is given nothing else, so it can tell no more than the view does."""

from pentapad.server.games.game import Json

from .grid import CELLS, HEIGHT, WIDTH, Cell, Grid, place_of
from .looks import colour_of
from .maps import BASE, BUILT, HILL, PLAIN, WATER
from .views import HIDDEN, pairs

TERRAIN = {PLAIN: "plain", HILL: "hill", BASE: "base", BUILT: "base", WATER: "water"}

# A cell's owner, troops, land and its owner's arrows; then the viewer's inactive arrows, a site's progress, a shield.
Facts = tuple[int, int, str, int, int, float | None, bool]


class Narrator:
    """Tells one client what has changed since the view before. Make a new one for a new board."""

    def __init__(self, grid: Grid, about: Json) -> None:
        self._grid, self._about = grid, about
        self._view: Json | None = None
        self._cells: dict[Cell, Facts] = {}
        self._has_said_over = False

    def news(self, view: Json) -> list[Json]:
        before, self._view = self._view, view
        messages: list[Json] = []
        if before is None or before.get("you") != view.get("you"):
            self._cells, self._has_said_over = _visible_cells(view), False
            start = {"t": "init", "w": WIDTH, "h": HEIGHT, "grid": self._grid.name, "you": view.get("you")}
            cells = [self._described(*each) for each in self._cells.items()]
            messages.append(start | self._about | {"players": _players(view), "cells": cells})
            before = view
        if before["nations"] is not view["nations"] and _players(before) != _players(view):
            messages.append({"t": "players", "players": _players(view)})
        if before["board"] is not view["board"]:
            known, self._cells = self._cells, _visible_cells(view)
            changed = [self._described(cell, facts) for cell, facts in self._cells.items() if known.get(cell) != facts]
            hidden = [list(place_of(cell)) for cell in known if cell not in self._cells]
            messages += [{"t": "delta", "cells": changed, "hidden": hidden}] if changed or hidden else []
        if "over" in view and not self._has_said_over:
            self._has_said_over = True
            messages.append({"t": "over", "winner": view["winner"]})
        return messages

    def time_is_up(self) -> list[Json]:
        """A party's round has ended, perhaps with no nation's win. Then the one that is worth most wins."""
        if not self._view or self._has_said_over:
            return []
        self._has_said_over, most = True, max((each["worth"] for each in self._view["nations"]), default=0)
        leaders = [each["id"] for each in self._view["nations"] if each["worth"] == most]
        return [{"t": "over", "winner": leaders[0] if len(leaders) == 1 else None}]

    def _described(self, cell: Cell, facts: Facts) -> Json:
        owner, troops, land, arrows, planned, progress, is_shielded = facts
        x, y = place_of(cell)
        extras = {"p": self._grid.names(planned), "built": land == BUILT, "shield": is_shielded}
        site = {} if progress is None else {"b": progress}
        plain = {"x": x, "y": y, "o": owner, "n": troops, "t": TERRAIN[land], "d": self._grid.names(arrows)}
        return plain | site | {key: value for key, value in extras.items() if value}


def _visible_cells(view: Json) -> dict[Cell, Facts]:
    board, you = view["board"], str(view.get("you"))
    arrows = {nation: dict(pairs(flat)) for nation, flat in board["arrows"].items()}
    yours, sites, shields = arrows.get(you, {}), dict(pairs(board["sites"])), set(board["shields"])
    return {
        cell: (
            int(owner),
            troops,
            land,
            arrows[owner].get(cell, 0) if owner in arrows else 0,
            0 if owner == you else yours.get(cell, 0),
            sites.get(cell),
            cell in shields,
        )
        for cell, owner, troops, land in zip(CELLS, board["owners"], board["troops"], board["land"], strict=True)
        if owner != HIDDEN
    }


def _players(view: Json) -> Json:
    living = (nation for nation in view["nations"] if nation["alive"])
    return {
        str(each["id"]): {"colour": colour_of(each["look"]), "bot": each["bot"], "look": each["look"]}
        for each in living
    }
