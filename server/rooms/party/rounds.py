"""Under party rules: a round from its first press to its whistle, and then the podium."""

from collections.abc import Sequence
from typing import Literal

from pentapad.buttons import Buttons, Direction

from ...games.game import ABSENT_SCORE, ROUND_OVER, Event, Json
from ..clock import Timer
from ..feature import Feature, Message
from ..guests import Guest
from ..room import Room
from ..seats import SHORT_ABSENCE_SECONDS, Seat
from .bulletin import Bulletin
from .ledger import Ledger
from .podium import Podium
from .standstill import Standstill

READ_BOTS_EVERY_MS = 250

Stage = Literal["show", "ready", "begun", "interrupted"]


class Rounds(Feature):
    """A round goes through these stages and then has its podium. Its clock runs only in the third.

    show:         No person is in the game. It runs, with any bots, and is thrown away when someone comes.
    ready:        A game's lobby may run, but its play stands still until someone in it has pressed something.
    begun:        They have.
    interrupted:  Everyone who was playing has dropped. The game stands still until one is back.
    """

    def __init__(self, room: Room, off_ballot: set[str]) -> None:
        self.room, self._off_ballot = room, off_ballot
        self._bulletin, self._standstill = Bulletin(room), Standstill(room)
        self._give_up: Timer | None = None
        self._podiums = len(room.event.results)  # practice rounds too move the ballot on
        room.event.plan(room.settings.rounds)
        self._reset()

    @property
    def is_event_over(self) -> bool:
        return self.room.settings.party and self.room.event.particulars.stage == "finished"

    @property
    def is_in_progress(self) -> bool:
        return self.room.settings.party and self.stage in ("begun", "interrupted") and not self.podium

    def _reset(self) -> None:
        self._enter("ready")
        self._bulletin.forget()
        self._set_length()
        self.ledger = Ledger(self.room)
        self.podium: Podium | None = None
        self._game_is_over = self._is_clock_running = self._is_being_played = False
        self._counted_to = 0
        self._bots_read_at = 0.0

    def _set_length(self) -> None:
        self._seconds = self.room.settings.round_seconds
        self.left_ms: float = self._seconds * 1000

    def round_started(self) -> None:
        self._reset()
        event = self.room.event
        if self.room.settings.party and event.has_had_its_rounds and not self.is_event_over:
            event.set_stage("finished")
        if self.is_event_over:
            self.room.hold = "podium"
        self._refresh_standings()
        self._move_on()

    def closed(self) -> None:
        self._stop_counting_the_wait()

    def entering(self, seat: Seat) -> None:
        if self.stage == "show" and not seat.is_bot:
            self.room.start_round()
            self._enter("ready")

    def leaving(self, seats: Sequence[Seat]) -> None:
        if self.room.hold == "waiting":
            self._standstill.note_scores()
        elif self.stage == "begun" and not self.podium:
            self.ledger.read([*seats, *self.room.seats.people()])
        if self.stage == "ready":
            self.ledger.players -= {seat.id for seat in seats}  # to press in a lobby is not yet to play

    def connected(self, seat: Seat) -> None:
        if self._bulletin.is_out_of_date(seat.guest):
            self._refresh_standings()
        self._move_on()

    def deserted(self) -> None:
        self._move_on()

    def settings_changed(self) -> None:
        self.room.event.plan(self.room.settings.rounds, may_end_now=bool(self.podium and self.podium.counts))
        if self.podium:
            self.podium.settings_changed()
        elif self.stage in ("show", "ready"):  # a round that has begun keeps its length
            self._set_length()
        self._count_the_wait()
        self._notice_held_buttons()
        self._move_on()

    def happened(self, event: Event) -> None:
        if event.name == ABSENT_SCORE:
            self.ledger.set_score(event.data["player"], event.data["score"])
        elif event.name == ROUND_OVER.name:
            self._game_is_over = True
            if self.stage == "begun":
                self.room.hold = "podium"  # at once, so that no later press changes the result

    def acted(self, seat: Seat, before: Buttons) -> None:
        if self.podium:
            self.podium.vote(seat, before)
        elif self.room.settings.party and seat.playing and not self.room.settings.paused:
            self._is_being_played = True
            self.ledger.players.add(seat.id)
            if self.room.hold == "waiting" or self.stage == "ready":
                self._move_on()

    def voted(self, seat: Seat, button: Direction) -> None:
        if self.podium:
            self.podium.choose(seat.id, button)

    def merged(self, gone: Guest, heir: Guest) -> None:
        self.ledger.merge(gone, heir)
        if self.podium:
            self.podium.merge(gone, heir)
        self._refresh_standings()

    def results_changed(self) -> None:
        if self.podium and self.podium.counts:  # its own result is the one that has gone
            self.room.start_round()
        self._refresh_standings()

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
            self._notice_held_buttons()
            self._read_bots(now)
            self._move_on()
        self._bulletin.announce(self.news())

    def greeting(self) -> list[Message]:
        return [self._bulletin.message(self.news())] if self.room.settings.party else []

    def _notice_held_buttons(self) -> None:
        """One that has been down since before the round, or through a pause, is a press too."""
        for seat in self.room.seats.people():
            if any(seat.buttons):
                self.acted(seat, seat.buttons)

    def _read_bots(self, now: float) -> None:
        """Only while people press, so that an abandoned round ends as they left it."""
        if self.stage == "begun" and self._is_being_played and now >= self._bots_read_at + READ_BOTS_EVERY_MS:
            self._is_being_played, self._bots_read_at = False, now
            self.ledger.read(seat for seat in self.room.seats if seat.is_bot)

    def _move_on(self) -> None:
        room = self.room
        if not room.settings.party or self.podium or self.is_event_over or room.game.rules is None:
            return
        room.catch_up()
        if self._is_clock_running:
            self.left_ms -= room.game_ms - self._counted_to
        self._counted_to = room.game_ms
        if self.stage in ("show", "ready"):
            self._wait_for_first_press()
        elif room.settings.paused:
            return
        elif self.stage == "interrupted":
            self._wait_for_a_return()
        elif self.left_ms <= 0 or self._game_is_over:
            self.ledger.read(room.seats)
            self._finish()
        elif not self._is_anyone_playing():
            self._interrupt()
        self._is_clock_running = self.stage == "begun" and not room.hold and room.game.is_under_way()

    def _wait_for_first_press(self) -> None:
        room = self.room
        if self._standstill.is_disturbed():
            room.start_round()
        elif self._is_anyone_playing() and (self._game_is_over or room.game.is_under_way()):
            self.ledger.open()
            self._play()
        elif self._game_is_over:
            room.start_round()
        else:
            has_people = any(seat.playing for seat in room.seats.people())
            if not has_people and (room.bots or room.game_ms):
                self._enter("show")
            room.set_hold("waiting" if has_people and room.game.is_under_way() else None)

    def _is_anyone_playing(self) -> bool:
        return any(seat.playing and seat.is_here and seat.id in self.ledger.players for seat in self.room.seats)

    def _play(self) -> None:
        self._enter("begun")
        self.room.set_hold("podium" if self._game_is_over else None)

    def _interrupt(self) -> None:
        room = self.room
        room.hold = "waiting"
        if any(seat.playing and seat.id in self.ledger.players for seat in room.seats):
            self.ledger.read(room.seats.people())
            self._enter("interrupted")
        else:
            self._abandon()  # they have all sat out, and the ledger was read just before

    def _wait_for_a_return(self) -> None:
        if self._game_is_over or self._standstill.is_disturbed() or not self.ledger.players:
            self._abandon()
        elif self._is_anyone_playing():
            self._play()

    def _enter(self, stage: Stage) -> None:
        self.stage = stage
        self._standstill.end()
        self._count_the_wait()

    def _count_the_wait(self) -> None:
        """It has a timer of its own, since a deserted room does not beat. After a pause the wait begins anew."""
        if self.stage != "interrupted" or self.room.settings.paused:
            self._stop_counting_the_wait()
        elif not self._give_up:
            self._give_up = self.room.clock.after(SHORT_ABSENCE_SECONDS * 1000, self._abandon)

    def _stop_counting_the_wait(self) -> None:
        if self._give_up:
            self._give_up.cancel()
            self._give_up = None

    def _abandon(self) -> None:
        """The round ends as it stood. If no person has scored, it never was."""
        if self.ledger.has_a_person_scored():
            self._finish()
        else:
            self.room.start_round()

    def _finish(self) -> None:
        room = self.room
        if room.game.rules is None:
            return  # a fault has just ended the round
        self._enter("begun")
        room.hold = "podium"
        self.podium = Podium(room, self._off_ballot, self._podiums)
        self._podiums += 1
        self.podium.begin(self.ledger.lines(), self._refresh_standings)
        if self.podium.counts:
            for feature in room.features:
                feature.round_counted(room.event.results[-1], self._seconds)

    def _refresh_standings(self) -> None:
        if not self.podium or self.podium.is_shown:
            self._bulletin.refresh_standings()

    def news(self) -> Json:
        """The ROUND message, but for the standings."""
        event, podium = self.room.event, self.podium
        if self.is_event_over:
            return {"number": len(event.results), "phase": "finished"}
        news: Json = {"number": podium.number if podium else event.next_number, **self._progress()}
        if not podium.counts if podium else event.particulars.stage == "practice":
            news["practice"] = True
        return news | ({"lastRound": event.last_round} if event.last_round else {})

    def _progress(self) -> Json:
        news: Json = {"phase": "waiting"}
        if self.podium and self.podium.is_shown:
            news |= self.podium.describe()
        elif self.room.hold == "podium":
            news |= {"phase": "playing", "endsInMs": 0}
        elif self._is_clock_running:
            news |= {"phase": "playing", "endsInMs": max(0, round(self.left_ms))}
        elif self.room.hold:
            news["waitingFor"] = "return" if self.stage == "interrupted" else "press"
        elif any(seat.playing for seat in self.room.seats.people()):
            news["waitingFor"] = "match"
        if benched := self.ledger.benched():
            news["benched"] = [line.describe() for line in benched]
        return news


def rounds_of(room: Room) -> Rounds:
    return next(feature for feature in room.features if isinstance(feature, Rounds))
