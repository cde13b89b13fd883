"""Under party rules, a player whose connection drops stays in the game a while, so that a reload decides nothing."""

from ..clock import Timer
from ..feature import Feature
from ..room import Room
from ..seats import Seat

GRACE_MS = 10_000
COUNT_EVERY_MS = 250


class Drops(Feature):
    """It has a timer of its own, since the room stops beating when its last person drops."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self._waited_ms: dict[Seat, int] = {}
        self._timer: Timer | None = None

    def keeps_seat(self, seat: Seat) -> bool:
        if not (self.room.settings.party and seat.playing and seat.guest.tokens):
            return False
        self._waited_ms[seat] = -COUNT_EVERY_MS if self._timer else 0  # the next count may be at once
        self._timer = self._timer or self.room.clock.after(COUNT_EVERY_MS, self._count)
        return True

    def connected(self, seat: Seat) -> None:
        self._waited_ms.pop(seat, None)

    def left(self, seat: Seat) -> None:
        self._waited_ms.pop(seat, None)

    def settings_changed(self) -> None:
        if not self.room.settings.party:
            self.room.remove(*self._waited_ms)

    def closed(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _count(self) -> None:
        if not self.room.settings.paused:
            self._waited_ms = {seat: ms + COUNT_EVERY_MS for seat, ms in self._waited_ms.items()}
        if overdue := [seat for seat, ms in self._waited_ms.items() if ms >= GRACE_MS]:
            self.room.remove(*overdue)
        self._timer = self.room.clock.after(COUNT_EVERY_MS, self._count) if self._waited_ms else None
