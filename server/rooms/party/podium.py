"""Between two rounds: the result is stored, then shown, and the pads vote on what comes next."""

from collections.abc import Callable

from pentapad.buttons import DIRECTIONS, Buttons, Direction

from ...games.game import Json, PlayerId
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
    def __init__(self, room: Room, off_ballot: set[str], turn: int) -> None:
        self.room, self._off_ballot, self._turn = room, off_ballot, turn
        self.number = room.event.next_number
        self.counts = room.event.particulars.stage == "scoring"
        self.is_shown = False
        self.left_ms: float = PODIUM_MS
        self.ledger: list[ranking.Line] = []
        self._crowd = sum(seat.playing for seat in room.seats)
        self.ballot = self._new_ballot()
        self._shown_ms = 0.0
        self._had_winner = False
        self._on_shown: Callable[[], None] = lambda: None
        self._began_at = self._counted_to = room.clock.now()

    def begin(self, ledger: list[ranking.Line], on_shown: Callable[[], None]) -> None:
        self.ledger, self._on_shown = ledger, on_shown
        room = self.room
        if self.counts:
            room.event.add_result(room.settings.game, room.settings.map_name, ledger, self._show)
        else:
            self._show()

    @property
    def has_ballot(self) -> bool:
        return self.room.settings.voting and not self.room.event.has_had_its_rounds

    def beat(self, now: float) -> None:
        elapsed, self._counted_to = min(now - self._counted_to, LONGEST_STEP_MS), now
        if not self.is_shown:
            if now >= self._began_at + LONGEST_SAVE_MS:
                self._show()
        elif not self.room.settings.paused:
            self._shown_ms += elapsed
            self.left_ms -= 0 if self.room.settings.hold_podium else elapsed
            if self.left_ms <= 0:
                self._close_vote()

    def vote(self, seat: Seat, before: Buttons) -> None:
        if self._shown_ms >= VOTES_COUNT_AFTER_MS:
            for direction, held, was_held in zip(DIRECTIONS, seat.buttons, before, strict=False):
                if held and not was_held:
                    self.choose(seat.id, direction)

    def choose(self, player: PlayerId, button: Direction) -> None:
        if self.is_shown and self.has_ballot:
            self.ballot.vote(player, button)

    def settings_changed(self) -> None:
        """If the host has changed what may be played, the vote begins again."""
        if (ballot := self._new_ballot()).choices != self.ballot.choices:
            self.ballot = ballot

    def edit(self, guest: Guest) -> None:
        """The host has renamed or removed them. Without a removed player, the others move up."""
        if guest.is_removed:
            self.ballot.votes.pop(guest.id, None)
        if any(line.player == guest.id for line in self.ledger):
            self._had_winner |= ranking.has_winner(self.ledger)
            others = [line for line in self.ledger if line.player != guest.id or not guest.is_removed]
            self.ledger = [line._replace(name=guest.name) if line.player == guest.id else line for line in others]
            if self.counts:
                self.room.event.amend({self.number: self.ledger})

    def merge(self, gone: Guest, heir: Guest) -> None:
        self.ballot.votes.pop(gone.id, None)
        self.ledger = [ranking.handed_over(line, gone.id, heir) for line in self.ledger]

    def describe(self) -> Json:
        places = [line.describe() | {"place": place} for place, line in ranking.placed(self.ledger)]
        news: Json = {"phase": "podium", "endsInMs": max(0, round(self.left_ms)), "podium": places}
        if totals := ranking.team_scores(self.ledger):
            news["teamScores"] = totals
        if self._had_winner and not ranking.has_winner(self.ledger):  # those who are left did not draw
            news["winnerRemoved"] = True
        if self.room.settings.hold_podium:
            news["held"] = True
        if self.has_ballot:
            news["ballot"] = self.ballot.describe()
            if self._shown_ms < VOTES_COUNT_AFTER_MS:
                news["votingOpensInMs"] = round(VOTES_COUNT_AFTER_MS - self._shown_ms)
            if self.ballot.drawn:
                news["lot"] = {"tied": self.ballot.tied, "drawn": self.ballot.drawn}
        return news

    def _new_ballot(self) -> Ballot:
        return Ballot(self.room.settings, self._crowd, self._turn, self._off_ballot)

    def _show(self) -> None:
        self.is_shown = True
        self._on_shown()

    def _close_vote(self) -> None:
        room, ballot = self.room, self.ballot
        if self.has_ballot and not ballot.drawn and len(ballot.leaders()) > 1:
            ballot.draw_lot(room.random("lot"))
            self.left_ms = LOT_SHOWN_MS
            return
        choice = ballot.winner() if self.has_ballot else ballot.default
        upcoming = {"game": choice.game, "map": choice.map or room.settings.map}
        changed = {key: value for key, value in upcoming.items() if value != getattr(room.settings, key)}
        room.settings.game, room.settings.map = choice.game, upcoming["map"]
        room.event.particulars.next_round |= changed
        room.event.save()
        room.start_round()
