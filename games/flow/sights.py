"""The parts of a view. Each is made once for each change and then shared, so none of them is ever altered."""

from collections.abc import Container, Mapping
from typing import Any

from pentapad.server.games.game import Json, PlayerId

from . import views
from .board import Nation
from .hand import Hand
from .tick import Report
from .world import World

EVERYTHING, NOTHING = 0, -1  # beside the nations' own numbers


class Sights:
    def __init__(
        self, world: World, hands: Mapping[PlayerId, Hand], bots: Container[PlayerId], base_presses: int
    ) -> None:
        self._world, self._hands, self._bots, self._base_presses = world, hands, bots, base_presses
        self.report = Report()
        self._boards: dict[int, Json] = {}
        self._cursors: list[list[Any]] | None = None
        self._tables: Json | None = None
        self._owners_in_tables: list[int] = []

    def forget(self) -> None:
        self._boards, self._cursors, self._tables = {}, None, None

    def forget_boards(self) -> None:
        self._boards = {}

    def forget_cursors(self) -> None:
        self._cursors = None

    def of_everything(self) -> Json:
        return {"board": self._board(EVERYTHING), "cursors": self._cursor_rows(), **self._scores_and_nations()}

    def through_fog(self, nation: Nation | None) -> Json:
        if not nation:
            return {"board": self._board(NOTHING), "cursors": [], "blind": True, **self._scores_and_nations()}
        cursors = [row for row in self._cursor_rows() if row[2] == nation.id]
        return {"board": self._board(nation.id), "cursors": cursors, **self._scores_and_nations()}

    def _board(self, seen_by: int) -> Json:
        if seen_by not in self._boards:
            board = self._world.board
            if seen_by == NOTHING:
                self._boards[seen_by] = views.starting_map(board)
            elif seen_by == EVERYTHING:
                self._boards[seen_by] = views.whole(board, self.report, self._base_presses)
            else:
                self._boards[seen_by] = views.fogged(board, self._board(EVERYTHING), seen_by)
        return self._boards[seen_by]

    def _cursor_rows(self) -> list[list[Any]]:
        if self._cursors is None:
            self._cursors = [
                [player, self._hands[player].cursor.cell, citizen.nation.id, self._hands[player].flags]
                for player, citizen in self._world.citizens.items()
                if citizen.nation
            ]
        return self._cursors

    def _scores_and_nations(self) -> Json:
        board, citizens = self._world.board, self._world.citizens
        if self._tables is None or self._owners_in_tables != board.owners:  # a moat costs a cell between ticks
            self._owners_in_tables = list(board.owners)
            worths = {nation: board.worth(nation.id) for nation in board.nations.values()}
            with_people = {each.nation for player, each in citizens.items() if player not in self._bots}
            only_bots = {each.nation for each in citizens.values()} - with_people
            nations = [
                {
                    "id": nation.id,
                    "look": nation.look,
                    "worth": worth,
                    "alive": nation.is_alive,
                    "bot": nation in only_bots,
                }
                for nation, worth in worths.items()
            ]
            scores = [
                [player, each.score(worths[each.nation]), each.nation.id] if each.nation else [player, 0, 0]
                for player, each in citizens.items()
            ]
            self._tables = {"nations": nations, "scores": scores}
        return self._tables
