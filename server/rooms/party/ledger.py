"""This round's ledger, as it grows: everyone who has played, with the score that they were last seen with."""

from collections.abc import Iterable

from ...games.game import PlayerId
from ..guests import Guest
from ..ranking import Line, handed_over
from ..room import Room
from ..seats import Seat
from ..teams import side_chosen_by_host


class Ledger:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._lines: dict[PlayerId, Line] = {}  # by the seat that earned each, whose guest may since have been merged
        self.players: set[PlayerId] = set()  # the people who have pressed something
        self._par: float = 0  # what a game gives for only being there

    def open(self) -> None:
        """Play begins."""
        self.read(self._room.seats)
        self._par = min((line.score for line in self._lines.values()), default=0)

    def read(self, seats: Iterable[Seat]) -> None:
        for seat, score in self._room.scores(seats).items():
            self._lines[seat.id] = Line(seat.id, seat.name, seat.look, score, seat.team, seat.is_bot)

    def set_score(self, player: PlayerId, score: float) -> None:
        if player in self._lines:
            self._lines[player] = self._lines[player]._replace(score=score)

    def edit(self, guest: Guest) -> None:
        """The host has renamed or removed them, or chosen their side."""
        if guest.is_removed:
            self._lines = {seat: line for seat, line in self._lines.items() if line.player != guest.id}
            self.players.discard(guest.id)
        else:
            self.merge(guest, guest)
            if (side := side_chosen_by_host(guest, self._room.settings)) is not None:
                theirs = {seat: line for seat, line in self._lines.items() if line.player == guest.id}
                self._lines |= {seat: line._replace(team=side) for seat, line in theirs.items()}

    def merge(self, gone: Guest, heir: Guest) -> None:
        self._lines = {seat: handed_over(line, gone.id, heir) for seat, line in self._lines.items()}
        if gone.id in self.players:
            self.players = self.players - {gone.id} | {heir.id}

    def lines(self) -> list[Line]:
        """Those who count: they pressed, they scored, or they are in the game."""
        return [line for line in self._one_each() if self._has_played(line) or self._is_in_game(line)]

    def benched(self) -> list[Line]:
        """Those who count, but are not in the game just now."""
        return [line for line in self._one_each() if self._has_played(line) and not self._is_in_game(line)]

    def has_a_person_scored(self) -> bool:
        return any(self._has_scored(line) and not line.is_bot for line in self._lines.values())

    def _one_each(self) -> Iterable[Line]:
        """Of two guests who were merged, the better line, so that one person does not take two places."""
        best: dict[PlayerId, Line] = {}
        for seat, line in self._lines.items():
            other = best.get(line.player)
            if not other or line.score > other.score or (line.score == other.score and seat == line.player):
                best[line.player] = line
        return best.values()

    def _has_scored(self, line: Line) -> bool:
        return line.score not in (0, self._par)

    def _has_played(self, line: Line) -> bool:
        return line.player in self.players or self._has_scored(line)

    def _is_in_game(self, line: Line) -> bool:
        seat = self._room.seats.present.get(line.player)
        return seat is not None and seat.playing
