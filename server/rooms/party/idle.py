"""Under party rules, someone who has put their pad down sits out until they press a button."""

from pentapad.buttons import Buttons

from ...games.game import PlayerId, Refused
from ..feature import Feature
from ..making_way import find_place
from ..room import Room
from ..seats import Seat

IDLE_MS = 60_000
COUNT_EVERY_MS = 500


class Idle(Feature):
    def __init__(self, room: Room) -> None:
        self.room = room
        self._idle_ms: dict[PlayerId, float] = {}
        self._waited_ms: dict[PlayerId, float] = {}  # while the game stood still, which is forgiven once it runs
        self._counted_to = 0.0

    def beat(self, now: float) -> None:
        room, elapsed = self.room, now - self._counted_to
        if elapsed < COUNT_EVERY_MS:
            return
        self._counted_to = now
        if not room.settings.party or room.settings.paused or room.hold == "podium" or not room.game.is_under_way():
            return
        idlers = [seat for seat in room.seats.people() if self._is_idling(seat)]
        if not room.hold:
            self._waited_ms.clear()
        count = self._waited_ms if room.hold else self._idle_ms
        for seat in idlers:
            count[seat.id] = count.get(seat.id, 0) + min(elapsed, 2 * COUNT_EVERY_MS)
        if overdue := [seat for seat in idlers if count[seat.id] > IDLE_MS]:
            room.leave_game(*overdue)

    def left(self, seat: Seat) -> None:
        self._start_again(seat)

    def acted(self, seat: Seat, before: Buttons) -> None:
        self._start_again(seat)
        if not seat.playing:
            try:
                find_place(self.room, lambda: self.room.enter_game(seat))
            except Refused as refusal:
                self.room.publisher.turned_away(refusal)

    def _start_again(self, seat: Seat) -> None:
        self._idle_ms.pop(seat.id, None)
        self._waited_ms.pop(seat.id, None)

    def _is_idling(self, seat: Seat) -> bool:
        if not seat.playing or not seat.pad or seat.never_rests or any(seat.buttons):
            return False
        status = self.room.game.status(seat.id)
        is_out = status is not None and status.hp == 0 < status.max_hp  # and so has nothing to press
        return not is_out
