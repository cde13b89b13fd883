"""What a nation's pads feel when it loses land. Cells change hands all the time, so most losses pass unfelt."""

from pentapad.server.games.game import Event, PlayerId, absent_score, you_died, you_hit

from .board import NEUTRAL, Nation
from .tick import Report
from .world import World

CELL_FELT_EVERY_MS, BASE_FELT_EVERY_MS = 6000, 1500


class Losses:
    def __init__(self, world: World) -> None:
        self._world = world
        self._quiet_until: dict[tuple[Nation, bool], int] = {}  # for a nation's bases, and for its other cells

    def hits(self, report: Report, now: int) -> list[Event]:
        board, events = self._world.board, list[Event]()
        for cell, loser, victor in sorted(report.losses, key=lambda loss: not board.is_base(loss[0])):
            if loser == NEUTRAL or loser in report.fallen:
                continue
            nation, is_base = board.nations[loser], board.is_base(cell)
            if now >= self._quiet_until.get((nation, is_base), 0):
                self._quiet_until[nation, False] = now + CELL_FELT_EVERY_MS
                if is_base:
                    self._quiet_until[nation, True] = now + BASE_FELT_EVERY_MS
                bases, by = len(board.bases_of(loser)), self._face_of(victor)
                events += [you_hit(player, bases, by) for player in self._world.members(nation)]
        return events

    def deaths(self, report: Report, fallen: Nation, back_in_ms: int) -> list[Event]:
        board = self._world.board
        victor = min(victor for cell, loser, victor in report.losses if loser == fallen.id and board.is_base(cell))
        deaths = [you_died(player, back_in_ms, self._face_of(victor)) for player in self._world.members(fallen)]
        return deaths + [absent_score(player, 0) for player in self._world.absentees(fallen)]

    def _face_of(self, nation: int) -> PlayerId:
        return next(iter(self._world.members(self._world.board.nations[nation])), "")
