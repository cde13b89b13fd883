"""Between two rounds: the result is stored, then shown, and the pads vote on what comes next."""

from collections.abc import Callable

from pentapad.buttons import DIRECTIONS, Buttons

from ...games.game import Json
from .. import ranking
from ..guests import Guest
from ..room import Room
from ..seats import Seat
from .ballot import Ballot

PODIUM_MS = 12_000
VOTES_COUNT_AFTER_MS = 1500  # until then, a press is someone still playing
LOT_SHOWN_MS = 3000
LONGEST_SAVE_MS = 5000  # a disk that has stopped answering must not stop the game
LONGEST_STEP_MS = 1000  # a room that nobody watched has not shown its podium yet


class Podium:
    def __init__(self, room: Room, off_ballot: set[str]) -> None:
        self.room = room
        self.is_shown = False
        self.left_ms: float = PODIUM_MS
        self.ledger: list[ranking.Line] = []
        crowd = sum(seat.playing for seat in room.seats)
        self.ballot = Ballot(room.settings, crowd, len(room.event.results), off_ballot)
        self._on_shown: Callable[[], None] = lambda: None
        self._began_at = self._counted_to = room.clock.now()

    def begin(self, ledger: list[ranking.Line], on_shown: Callable[[], None]) -> None:
        self.ledger, self._on_shown = ledger, on_shown
        self.room.event.add_result(self.room.settings.game, self.room.settings.map_name, ledger, self._show)

    def beat(self, now: float) -> None:
        elapsed, self._counted_to = min(now - self._counted_to, LONGEST_STEP_MS), now
        if not self.is_shown:
            if now >= self._began_at + LONGEST_SAVE_MS:
                self._show()
        elif not self.room.settings.paused:
            self.left_ms -= elapsed
            if self.left_ms <= 0:
                self._close_vote()

    def vote(self, seat: Seat, before: Buttons) -> None:
        if self.room.settings.voting and self.left_ms <= PODIUM_MS - VOTES_COUNT_AFTER_MS:
            for direction, held, was_held in zip(DIRECTIONS, seat.buttons, before, strict=False):
                if held and not was_held:
                    self.ballot.vote(seat.id, direction)

    def edit(self, guest: Guest) -> None:
        """The host has renamed or removed them. Without a removed player, the others move up."""
        if guest.is_removed:
            self.ballot.votes.pop(guest.id, None)
        if any(line.player == guest.id for line in self.ledger):
            others = [line for line in self.ledger if line.player != guest.id or not guest.is_removed]
            self.ledger = [line._replace(name=guest.name) if line.player == guest.id else line for line in others]
            self.room.event.amend_last_result(self.ledger)

    def describe(self) -> Json:
        places = [line.describe() | {"place": place} for place, line in ranking.placed(self.ledger)]
        news: Json = {"phase": "podium", "endsInMs": max(0, round(self.left_ms)), "podium": places}
        if totals := ranking.team_scores(self.ledger):
            news["teamScores"] = totals
        if self.room.settings.voting:
            news["ballot"] = self.ballot.describe()
            if self.ballot.drawn:
                news["lot"] = {"tied": self.ballot.tied, "drawn": self.ballot.drawn}
        return news

    def _show(self) -> None:
        self.is_shown = True
        self._on_shown()

    def _close_vote(self) -> None:
        room, ballot = self.room, self.ballot
        if room.settings.voting and not ballot.drawn and len(ballot.leaders()) > 1:
            ballot.draw_lot(room.random("lot"))
            self.left_ms = LOT_SHOWN_MS
            return
        choice = ballot.winner() if room.settings.voting else ballot.default
        upcoming = {"game": choice.game, "map": choice.map or room.settings.map}
        changed = {key: value for key, value in upcoming.items() if value != getattr(room.settings, key)}
        room.settings.game, room.settings.map = choice.game, upcoming["map"]
        room.event.particulars.next_round |= changed
        room.event.save()
        room.start_round()
