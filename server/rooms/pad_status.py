"""Tells each pad about its own player, since controllers get no STATE.

A pad may be a small board. So YOU is sent only when that pad's own news has changed, and never because of another
player's vote; it stays short however many play; and `about` is in it only when that has changed.
"""

from pentapad.buttons import Buttons

from ..games.encoding import without_blanks
from ..games.game import Json, PlayerId, Status
from .feature import Feature
from .pad_results import Results
from .party.rounds import Rounds
from .room import Room
from .seats import Seat
from .switches import mode_of

LOOK_EVERY_MS = 120
SEATS_PER_BEAT = 32  # a full room is told over four beats, so that no press waits for all of it
LONGEST_TEXT = 200  # of a game's own words
COUNTDOWNS = ("respawnInMs", "nextInMs")  # pads run these down by themselves

SITTING_OUT = "Sitting out. Press any button to play."
NO_PLACE = "The game is full. Press a button to try again."


class PadStatus(Feature):
    def __init__(self, room: Room, rounds: Rounds) -> None:
        self.room, self._rounds = room, rounds
        self._told: dict[PlayerId, tuple[Json, Json]] = {}  # YOU without its countdowns, and `about`
        self._scores: dict[PlayerId, int] = {}
        self._found_no_place: set[PlayerId] = set()
        self._due: list[Seat] = []
        self._look_at = 0.0

    def beat(self, now: float) -> None:
        if not self._due and now >= self._look_at:
            self._look_at, self._due = now + LOOK_EVERY_MS, self.room.seats.people()
        seats, self._due = self._due[:SEATS_PER_BEAT], self._due[SEATS_PER_BEAT:]
        if seats:
            news = self._rounds.news() if self.room.settings.party else {}
            about, results = self._about(news), Results(self.room.event, self._rounds.podium, news)
            for seat in seats:
                if seat.id in self.room.seats.present:
                    self._tell(seat, self._you(seat, news) | results.of(seat.id), about)

    def round_started(self) -> None:
        self._scores.clear()
        self._found_no_place.clear()
        # A pad that was waiting to respawn would otherwise wait for ever.
        for seat in self.room.seats.people():
            if seat.pad and seat.playing:
                life, position = self.room.life_of(seat)
                seat.pad.send("YOU_SPAWNED", {"tankId": life, "position": position})

    def acted(self, seat: Seat, before: Buttons) -> None:
        if seat.playing:
            self._found_no_place.discard(seat.id)
        else:  # an earlier feature has just tried to bring them back in
            self._found_no_place.add(seat.id)

    def connected(self, seat: Seat) -> None:
        self._told.pop(seat.id, None)

    def left(self, seat: Seat) -> None:
        self._told.pop(seat.id, None)
        self._scores.pop(seat.id, None)
        self._found_no_place.discard(seat.id)

    def _tell(self, seat: Seat, you: Json, about: Json) -> None:
        steady = you | {key: key in you for key in COUNTDOWNS}
        told, told_about = self._told.get(seat.id, ({}, {}))
        if seat.pad and (steady != told or about != told_about):
            self._told[seat.id] = steady, about
            seat.pad.send("YOU", you if about == told_about else you | {"about": about})

    def _about(self, news: Json) -> Json:
        settings, room = self.room.settings, self.room.about
        about = {"title": settings.kind.title[:LONGEST_TEXT], "hint": settings.kind.hint[:LONGEST_TEXT]}
        where = {"room": room.get("code"), "event": room.get("title"), "logo": room.get("logo")}
        when = {"round": news.get("number"), "lastRound": news.get("lastRound"), "practice": news.get("practice")}
        playing = {} if self._rounds.is_event_over else when | {"map": settings.map_name}
        return without_blanks(about | where | playing)

    def _you(self, seat: Seat, news: Json) -> Json:
        room = self.room
        status = (room.game.status(seat.id) if seat.playing else None) or Status(self._scores.get(seat.id, 0))
        self._scores[seat.id] = status.score
        phase, note = self._rooms_phase(seat, news) or (self._games_phase(status), self._games_note(status))
        you: Json = {"playerId": seat.id, "name": seat.name, "look": seat.look, "team": seat.team}
        you |= {"game": room.settings.game, "phase": phase, "note": note or None, "switches": mode_of(seat.guest)}
        you |= {"score": status.score, "hp": status.hp, "maxHp": status.max_hp}
        if room.hold != "podium":
            you["respawnInMs"] = status.back_in_ms
        elif news.get("phase") == "podium":
            is_running = not (room.settings.paused or news.get("held") or room.event.has_had_its_rounds)
            you["nextInMs"] = news["endsInMs"] if is_running else None
        return without_blanks(you)

    def _rooms_phase(self, seat: Seat, news: Json) -> tuple[str, str] | None:
        """The phase and the note, whenever it is the room and not the game that keeps this player from playing."""
        room = self.room
        resting = "" if seat.playing else NO_PLACE if seat.id in self._found_no_place else SITTING_OUT
        if self._rounds.is_event_over:
            return "finished", "The event is over"
        if room.hold == "podium":
            return "podium", resting or self._podiums_note(news)
        if resting:
            return "resting", resting
        if room.settings.paused:
            return "paused", "Paused"
        return ("ready", "Press any button to start") if room.hold else None

    def _podiums_note(self, news: Json) -> str:
        if self.room.settings.paused:
            return "Paused"
        if self.room.event.has_had_its_rounds:
            return "That was the last round"
        return "Round over. Waiting for the host." if news.get("held") else "Round over"

    def _games_phase(self, status: Status) -> str:
        if status.is_waiting or not self.room.game.is_under_way():
            return "waiting"
        return "out" if status.back_in_ms is not None or status.hp <= 0 < status.max_hp else "playing"

    def _games_note(self, status: Status) -> str:
        other = self.room.seats.present.get(str(status.who))
        return status.note[:LONGEST_TEXT].replace("{who}", other.name if other else "someone")
