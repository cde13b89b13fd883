"""While a round's game stands still for want of players, who leaves it first must decide nothing."""

from ..room import Room
from ..seats import Seat


class Standstill:
    """A game may make someone the winner, or bring them back, because another has left. This notices."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._scores: dict[Seat, float] = {}

    def note_scores(self) -> None:
        """Call it before anyone leaves."""
        self._scores |= self._room.scores(seat for seat in self._room.seats if seat not in self._scores)

    def is_disturbed(self) -> bool:
        now = self._room.scores(self._scores)
        return any(now.get(seat, seat.score_on_leaving) != score for seat, score in self._scores.items())

    def end(self) -> None:
        self._scores = {}
