"""Under party rules: a round from its first press to its whistle, and then the podium."""

from collections.abc import Sequence

from pentapad.buttons import Buttons

from ...games.game import ROUND_OVER, Event, Json
from ..clock import Timer
from ..feature import Feature, Message
from ..guests import Guest
from ..room import Room
from ..seats import SHORT_ABSENCE_SECONDS, Seat
from .ledger import Ledger
from .podium import Podium

ROUND_MS = 180_000
READ_BOTS_EVERY_MS = 250
TELL_TIME_EVERY_MS = 10_000  # the TV counts down by itself in between


class Rounds(Feature):
    """A round goes through these stages, and its clock runs only in the third.

    A show:       no person is in the game. The bots play, and it is thrown away when someone comes.
    Ready:        people are in, and the game stands still until one of them presses something.
    Begun:        someone has pressed. A game with a lobby may still keep the clock waiting.
    Interrupted:  everyone who was playing has dropped. The game stands still until one is back.
    The podium.
    """

    def __init__(self, room: Room, off_ballot: set[str]) -> None:
        self.room, self._off_ballot = room, off_ballot
        self._give_up: Timer | None = None
        self._standings = room.event.standings()
        self._reset()

    def _reset(self) -> None:
        self.closed()
        self.number = len(self.room.event.results) + 1
        self.left_ms: float = ROUND_MS
        self.ledger = Ledger(self.room)
        self.podium: Podium | None = None
        self._is_show = self._has_begun = self._game_is_over = self._is_clock_running = False
        self._scores_when_interrupted: dict[Seat, float] | None = None
        self._counted_to = 0
        self._is_being_played = False
        self._bots_read_at = 0.0
        self._announced: object = None

    def round_started(self) -> None:
        self._reset()
        self._move_on()

    def closed(self) -> None:
        if self._give_up:
            self._give_up.cancel()
            self._give_up = None

    def entering(self, seat: Seat) -> None:
        if self._is_show and not seat.is_bot:
            self.room.start_round()
            self._is_show = False

    def leaving(self, seats: Sequence[Seat]) -> None:
        if self._has_begun and not self.podium and self._scores_when_interrupted is None:
            self.ledger.read(seats)

    def connected(self, seat: Seat) -> None:
        self._move_on()

    def deserted(self) -> None:
        self._move_on()

    def settings_changed(self) -> None:
        self._move_on()

    def happened(self, event: Event) -> None:
        self._game_is_over |= event.name == ROUND_OVER.name

    def acted(self, seat: Seat, before: Buttons) -> None:
        if self.podium:
            self.podium.vote(seat, before)
        elif self.room.settings.party and seat.playing and not self.room.settings.paused:
            self._is_being_played = True
            if seat.id not in self.ledger.players:
                self.ledger.players.add(seat.id)
                self._has_begun = True
                self._move_on()

    def edited_by_host(self, guest: Guest) -> None:
        self.ledger.edit(guest)
        if self.podium:
            self.podium.edit(guest)
        self._refresh_standings()

    def beat(self, now: float) -> None:
        if not self.room.settings.party:
            return
        if self.podium:
            self.podium.beat(now)
        else:
            self._notice_play(now)
            self._move_on()
        self._announce()

    def greeting(self) -> list[Message]:
        return [self._message()] if self.room.settings.party else []

    def _notice_play(self, now: float) -> None:
        """Bots' scores are read only while people press, so that an abandoned round ends as they left it."""
        for seat in self.room.seats.people():
            if any(seat.buttons):  # perhaps since before the round, or through a pause
                self.acted(seat, seat.buttons)
        if self._is_being_played and now >= self._bots_read_at + READ_BOTS_EVERY_MS and not self.podium:
            self._is_being_played, self._bots_read_at = False, now
            self.ledger.read(seat for seat in self.room.seats if seat.is_bot)

    def _move_on(self) -> None:
        room = self.room
        if not room.settings.party or self.podium or room.game.rules is None:
            return
        if self._is_clock_running:
            self.left_ms -= room.game_ms - self._counted_to
        self._counted_to = room.game_ms
        if not self._has_begun:
            self._wait_for_first_press()
        elif room.settings.paused:
            return
        elif self._scores_when_interrupted is not None:
            self._wait_for_a_return(self._scores_when_interrupted)
        elif self.left_ms <= 0 or self._game_is_over:
            room.catch_up()
            self.ledger.read(room.seats)
            self._finish()
        elif not self._is_anyone_playing():
            self._interrupt()
        else:
            room.set_hold(None)
        self._is_clock_running = self._has_begun and not room.hold and room.game.is_under_way()

    def _wait_for_first_press(self) -> None:
        if self._game_is_over:
            self.room.start_round()
            return
        has_people = any(seat.playing for seat in self.room.seats.people())
        self._is_show = not has_people and (self._is_show or bool(self.room.bots))
        self.room.set_hold("waiting" if has_people and self.room.game.is_under_way() else None)

    def _is_anyone_playing(self) -> bool:
        return any(seat.playing and seat.is_here and seat.id in self.ledger.players for seat in self.room.seats)

    def _interrupt(self) -> None:
        room = self.room
        room.set_hold("waiting")
        self.ledger.read(room.seats.people())
        if any(seat.playing and seat.id in self.ledger.players for seat in room.seats):
            self._scores_when_interrupted = self.ledger.scores_now(room.seats)
            self._give_up = room.clock.after(SHORT_ABSENCE_SECONDS * 1000, self._stop_waiting)
        else:
            self._abandon()  # they have all sat out

    def _wait_for_a_return(self, scores_then: dict[Seat, float]) -> None:
        # A game may make someone the winner because another has left. Who timed out first must not decide that.
        scores_now = self.ledger.scores_now(scores_then)
        if self._game_is_over or any(score != scores_then[seat] for seat, score in scores_now.items()):
            self._abandon()
        elif self._is_anyone_playing():
            self.closed()
            self._scores_when_interrupted = None
            self.room.set_hold(None)

    def _stop_waiting(self) -> None:
        if self.room.settings.paused:
            self._give_up = self.room.clock.after(SHORT_ABSENCE_SECONDS * 1000, self._stop_waiting)
        else:
            self._abandon()

    def _abandon(self) -> None:
        """The round ends as it stood. If no person has scored, it never was."""
        if any(line.score and not line.is_bot for line in self.ledger.lines()):
            self._finish()
        else:
            self.room.start_round()

    def _finish(self) -> None:
        room = self.room
        if room.game.rules is None:
            return  # a fault has just ended the round
        self.closed()
        room.hold = "podium"
        self.podium = Podium(room, self._off_ballot)
        self.podium.begin(self.ledger.lines(), self._refresh_standings)

    def _refresh_standings(self) -> None:
        if not self.podium or self.podium.is_shown:
            self._standings = self.room.event.standings()
        self._announced = None

    def _announce(self) -> None:
        """Tell screens whenever something changes that they cannot work out for themselves."""
        stage = self.podium.signature() if self.podium else self.left_ms // TELL_TIME_EVERY_MS
        signature = (stage, self._is_clock_running, self.room.hold, self.room.settings.paused, self.ledger.benched())
        if signature != self._announced:
            self._announced = signature
            self.room.publisher.tell(self._message())

    def _message(self) -> Message:
        news: Json = {"number": self.number, "phase": "waiting", "standings": self._standings}
        if self.podium and self.podium.is_shown:
            news |= self.podium.describe()
        elif self.podium or self._is_clock_running:
            news |= {"phase": "playing", "endsInMs": 0 if self.podium else max(0, round(self.left_ms))}
        elif self.room.hold:
            news["waitingFor"] = "press" if self._scores_when_interrupted is None else "return"
        elif any(seat.playing for seat in self.room.seats.people()):
            news["waitingFor"] = "match"
        if benched := self.ledger.benched():
            news["benched"] = [line.describe() for line in benched]
        return "ROUND", news
