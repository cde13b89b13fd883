"""Under party rules, someone who has put their pad down sits out until they press a button."""

from pentapad.buttons import Buttons

from ..games.game import PlayerId, Refused
from .feature import Feature
from .room import Room
from .seats import Seat

IDLE_MS = 60_000


class Idle(Feature):
    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._idle_ms: dict[PlayerId, float] = {}
        self._counted_to = 0.0

    def beat(self, now: float) -> None:
        elapsed = now - self._counted_to
        if elapsed < 500:
            return
        self._counted_to = now
        if not (self.room.settings.party and self.room.running):
            return
        for seat in self.room.seats.people():
            if seat.playing and not seat.never_rests and not any(seat.buttons) and not self._is_out(seat):
                self._idle_ms[seat.id] = self._idle_ms.get(seat.id, 0) + min(elapsed, 1000)
                if self._idle_ms[seat.id] > IDLE_MS:
                    self.room.leave_game(seat)

    def left(self, seat: Seat) -> None:
        self._idle_ms.pop(seat.id, None)

    def pressed(self, seat: Seat, before: Buttons) -> None:
        self._idle_ms[seat.id] = 0
        if not seat.playing and any(seat.buttons):
            try:
                self.room.enter_game(seat)
            except Refused as refusal:
                self.room.screens.turned_away(refusal)

    def _is_out(self, seat: Seat) -> bool:
        """Someone who is waiting to come back has nothing to press."""
        status = self.room.ask(lambda game: game.status(seat.id))
        return status is not None and status.hp == 0 < status.max_hp
