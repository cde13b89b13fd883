"""One controller's visit, whatever carries its messages."""

import logging
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from pentapad.buttons import RELEASED, Buttons, parse_input
from pentapad.errors import BadInput

from ..games.game import Json, Refused
from ..rooms.admission import admit, read_registration
from ..rooms.allowance import Allowance
from ..rooms.room import Room
from ..rooms.seats import Seat
from .doors import TOO_FAST

if TYPE_CHECKING:
    from .hub import Hub

log = logging.getLogger(__name__)


class PadSession:
    """`send(event, data)` and `hang_up()` are the transport's. It calls `close` when the connection has ended."""

    def __init__(self, hub: "Hub", room: Room, send: Callable[[str, Json], None], hang_up: Callable[[], None]) -> None:
        self.hub, self.room, self.send, self.hang_up = hub, room, send, hang_up
        self.seat: Seat | None = None
        self.buttons = RELEASED
        self.pressed_at: dict[str, float] = {}  # by time.monotonic(), so that the workshop can show a short tap
        self.round_trip_ms: float | None = None
        self.complaint: str | None = None
        self._is_suspended = False
        self._is_dismissed = False
        self._complaints = Allowance(per_second=1, burst=1)
        # More changes than thumbs can make still count, but wait for the next state, so they crowd out nobody's.
        self._hurry = Allowance(per_second=60, burst=30)
        hub.pads[self] = None

    def register(self, message: object) -> Json:
        """Answers with an event, and returns the acknowledgement."""
        try:
            seat = self.seat = self._admit(message)
        except Refused as refusal:
            self.complaint = refusal.message
            if refusal.code in ("no_spawn", "room_full", "locked"):
                self.room.screens.turned_away(refusal)
            self.send("REGISTER_REJECTED", {"code": refusal.code, "message": refusal.message})
            return {"ok": False, "code": refusal.code, "message": refusal.message}

        log.info("%s joined.", seat.name)
        life, position = self.room.life_of(seat)
        welcome = {"playerId": seat.id, "tankId": life, "spawnPosition": position}
        welcome |= {"resumeToken": seat.token, "name": seat.name}
        self.buttons, self.complaint = RELEASED, None
        self.send("REGISTERED", welcome)
        self.room.screens.publish_soon()
        return {"ok": True, **welcome}

    def input(self, message: object) -> None:
        try:
            self.press(parse_input(message))
        except BadInput as fault:
            self.complain(str(fault))

    def press(self, buttons: Buttons) -> None:
        if not self.seat:
            self.complain('INPUT came before a successful REGISTER_USER. Send that first, with {"name": "Ann"}.')
        elif buttons != self.seat.buttons:
            self.room.press(self.seat, buttons, urgent=self._hurry.take(self.room.clock.now()))
        self.buttons, self._is_suspended = buttons, False
        self.pressed_at.update((name, time.monotonic()) for name, held in buttons._asdict().items() if held)

    def complain(self, reason: str) -> None:
        self.complaint = reason
        if self._complaints.take(self.room.clock.now()) or reason == TOO_FAST:
            self.send("INPUT_DROPPED", {"reason": reason})

    def suspend(self) -> None:
        """The controller has gone quiet: let go of its buttons until it is heard again."""
        self._is_suspended = True
        if self.seat:
            self.room.press(self.seat, RELEASED)

    def heard(self) -> None:
        if self._is_suspended and self.seat:
            self.room.press(self.seat, self.buttons)
        self._is_suspended = False

    def dismiss(self, event: str, message: str) -> None:
        self.seat, self._is_dismissed = None, True
        self.send(event, {"message": message})
        self.hang_up()

    def close(self) -> None:
        self.hub.pads.pop(self, None)
        # The seat waits for its player, and must not keep the whole dead connection in memory meanwhile.
        self.send, self.hang_up = lambda event, data: None, lambda: None
        seat, self.seat = self.seat, None
        if seat:
            log.info("%s left.", seat.name)
            self.room.remove(seat)
            self.room.screens.publish_soon()

    def _admit(self, message: object) -> Seat:
        request = read_registration(message)
        if self.seat or self._is_dismissed:
            raise Refused("already_registered", "This connection has a player. Open another for a second one.")
        return admit(self.room, self, request)
