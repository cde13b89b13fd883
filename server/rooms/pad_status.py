"""Tells each pad about its own player, since controllers get no STATE."""

from ..games.game import Json, PlayerId, Status
from .feature import Feature
from .party.rounds import Rounds
from .room import Room
from .seats import Seat
from .switches import mode_of

LOOK_EVERY_MS = 120


class PadStatus(Feature):
    def __init__(self, room: Room, rounds: Rounds) -> None:
        self.room, self._rounds = room, rounds
        self._told: dict[PlayerId, tuple[object, ...]] = {}
        self._scores: dict[PlayerId, int] = {}
        self._look_at = 0.0

    def beat(self, now: float) -> None:
        if now >= self._look_at:
            self._look_at = now + LOOK_EVERY_MS
            for seat in self.room.seats.people():
                self._update(seat)

    def round_started(self) -> None:
        self._scores.clear()
        # A pad that was waiting to respawn would otherwise wait for ever.
        for seat in self.room.seats.people():
            if seat.pad and seat.playing:
                life, position = self.room.life_of(seat)
                seat.pad.send("YOU_SPAWNED", {"tankId": life, "position": position})

    def connected(self, seat: Seat) -> None:
        self._told.pop(seat.id, None)

    def left(self, seat: Seat) -> None:
        self._told.pop(seat.id, None)
        self._scores.pop(seat.id, None)

    def _update(self, seat: Seat) -> None:
        status = self.room.game.status(seat.id) if seat.playing else None
        status = status or Status(self._scores.get(seat.id, 0))
        self._scores[seat.id] = status.score
        note, game = self._note(seat) or status.note, self.room.settings.game
        mode, is_in = mode_of(seat.guest), status.back_in_ms is None
        shown = (seat.name, seat.look, seat.team, game, note, status.score, status.hp, status.max_hp, is_in, mode)
        if seat.pad and shown != self._told.get(seat.id):
            self._told[seat.id] = shown
            you: Json = {"playerId": seat.id, "name": seat.name, "look": seat.look, "team": seat.team, "game": game}
            you |= {"score": status.score, "hp": status.hp, "maxHp": status.max_hp}
            you |= {"respawnInMs": status.back_in_ms, "note": note or None, "switches": mode}
            seat.pad.send("YOU", {key: value for key, value in you.items() if value is not None})

    def _note(self, seat: Seat) -> str:
        if self._rounds.is_event_over:
            return "The event is over"
        if not seat.playing:
            return "Sitting out. Press any button to play."
        if self.room.settings.paused:
            return "Paused"
        if self.room.hold == "waiting":
            return "Press any button to start"
        if self.room.hold == "podium":
            return "Round over. Vote for the next on the TV." if self.room.settings.voting else "Round over"
        return ""
