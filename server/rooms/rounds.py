"""Under party rules: timed rounds, a podium between them, and the next round by itself."""

from pentapad.buttons import DIRECTIONS, Buttons

from ..games.game import ROUND_OVER, Event, Game, Json
from . import ranking
from .ballot import Ballot
from .feature import Feature, Message
from .room import Room
from .seats import Seat

ROUND_MS = 180_000
PODIUM_MS = 12_000
VOTES_COUNT_AFTER_MS = 1500  # until then, a press is someone still playing


class Rounds(Feature):
    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.number = 1
        self.phase = "waiting"
        self.left_ms: float = ROUND_MS
        self.standings: list[Json] = []
        self.podium: list[Json] = []
        self.ballot: Ballot | None = None
        self._game_is_over = False
        self._counted_to = 0.0
        self._announced: object = None

    def round_started(self) -> None:
        self.phase, self.left_ms = "playing" if self._anyone_playing() else "waiting", ROUND_MS
        self.podium, self.ballot, self._game_is_over, self._announced = [], None, False, None

    def joining(self, seat: Seat) -> None:
        """The first to come gets a whole round, and does not find the bots an hour's score ahead."""
        seats = self.room.seats
        is_first = seat.pad and not seats.people() and not seats.away
        if is_first and self.room.settings.party and (self.room.bots or self.left_ms < ROUND_MS):
            self.room.start_round()

    def happened(self, event: Event) -> None:
        self._game_is_over |= event.name == ROUND_OVER.name

    def pressed(self, seat: Seat, before: Buttons) -> None:
        if self.ballot and self.room.settings.voting and self.left_ms <= PODIUM_MS - VOTES_COUNT_AFTER_MS:
            for direction, held, was_held in zip(DIRECTIONS, seat.buttons, before, strict=False):
                if held and not was_held:
                    self.ballot.vote(seat.id, direction)

    def beat(self, now: float) -> None:
        elapsed, self._counted_to = min(now - self._counted_to, 1000), now
        if not self.room.settings.party:
            return
        if not self.room.settings.paused:
            self._move_on(elapsed)
        settings, votes = self.room.settings, dict(self.ballot.votes) if self.ballot else None
        gist = (self.phase, votes, settings.paused, settings.voting, self.left_ms // 10_000)
        if gist != self._announced:
            self._announced = gist
            self.room.screens.tell(self._message())

    def greeting(self) -> list[Message]:
        return [self._message()] if self.room.settings.party else []

    def name_withdrawn(self, seat: Seat) -> None:
        keep = seat.id in self.room.seats.present
        for rows in (self.standings, self.podium):
            mine = [row for row in rows if row["playerId"] == seat.id]
            for row in mine:
                row["name"] = seat.name
            rows[:] = [row for row in rows if keep or row not in mine]
        self._announced = None

    def _move_on(self, elapsed: float) -> None:
        if self.phase == "podium":
            self.left_ms -= elapsed
            if self.left_ms <= 0 and self.ballot:
                self._play_next(self.ballot)
        elif not self._anyone_playing():
            # The clock stops, and the bots put on a show. Scores are kept for those who may come back.
            self.phase = "waiting"
            if self._game_is_over:
                self.room.start_round()
        elif self.phase == "waiting":
            self.phase = "playing"
        else:
            self.left_ms -= elapsed
            if self.left_ms <= 0 or self._game_is_over:
                self._show_podium()

    def _show_podium(self) -> None:
        self.room.catch_up()
        self.podium = ranking.podium(self.room.ask(self._scores) or [])
        self.standings = ranking.standings_after(self.standings, self.podium)
        self.ballot = Ballot(self.room.settings, len(self.podium))
        self.phase, self.left_ms, self.room.on_hold = "podium", PODIUM_MS, True

    def _scores(self, game: Game) -> list[Json]:
        return [seat.describe() | {"score": game.status(seat.id).score} for seat in self.room.seats if seat.playing]

    def _play_next(self, ballot: Ballot) -> None:
        settings = self.room.settings
        if not settings.voting:
            ballot.votes.clear()
        choice = ballot.winner()
        settings.game, settings.map = choice.game, choice.map or settings.map
        self.number += 1
        self.room.start_round()

    def _anyone_playing(self) -> bool:
        return any(seat.playing for seat in self.room.seats.people())

    def _message(self) -> Message:
        news: Json = {"number": self.number, "phase": self.phase, "standings": self.standings}
        if self.phase != "waiting":
            news["endsInMs"] = max(0, round(self.left_ms))
        if self.ballot:
            news["podium"] = self.podium
            if totals := ranking.team_scores(self.podium):
                news["teamScores"] = totals
            if self.room.settings.voting:
                news["ballot"] = self.ballot.describe()
        return "ROUND", news
