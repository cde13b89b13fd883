"""What a connection does in a room, whichever protocol it speaks: join, press, command, and leave."""

import logging
import time
from collections.abc import Callable
from itertools import compress

from pentapad.buttons import RELEASED, Buttons
from pentapad.rate_limit import RateLimit

from ..games.game import Json, Refused
from ..rooms.admission import Registration, admit
from ..rooms.room import Room
from ..rooms.seats import Seat
from .transport.connection import Connection
from .transport.limits import TOO_FAST

NO_SEAT = 'came before a successful REGISTER_USER. Send that first, with {"name": "Ann"}.'

log = logging.getLogger(__name__)


class Client:
    """`send(event, data)` puts an event in the protocol's own form. Call `close` when the connection has ended."""

    def __init__(self, room: Room, connection: Connection, send: Callable[[str, Json], None]) -> None:
        self.room, self.connection, self.send = room, connection, send
        self.seat: Seat | None = None
        self.buttons = RELEASED
        self.pressed_at: dict[str, float] = {}  # by time.monotonic(), so that the workshop can show a short tap
        self.complaint: str | None = None
        self._is_suspended = False
        self._is_dismissed = False
        self._complaints = RateLimit(per_second=1, burst=1)
        # More changes than thumbs can make still count, but wait for the next state, so they crowd out nobody's.
        self._urgent_changes = RateLimit(per_second=60, burst=30)

    def join(self, request: Registration) -> Json:
        """Take a seat and return the welcome, or raise Refused."""
        if self.seat or self._is_dismissed:
            raise Refused("already_registered", "This connection has a player. Open another for a second one.")
        try:
            seat, token = admit(self.room, self, request._replace(address=self.connection.address))
        except Refused as refusal:
            self.complaint = refusal.message
            if refusal.code in ("no_spawn", "room_full", "locked"):
                self.room.publisher.turned_away(refusal)
            raise
        log.info("%s joined.", seat.name)
        self.seat, self.buttons, self.complaint = seat, RELEASED, None
        life, position = self.room.life_of(seat)
        self.room.publisher.publish_soon()
        return {"playerId": seat.id, "tankId": life, "spawnPosition": position, "resumeToken": token, "name": seat.name}

    def press(self, buttons: Buttons) -> None:
        if self._is_suspended:
            self._note_return()
        if not self.seat:
            self.complain(f"INPUT {NO_SEAT}")
        else:
            self._hold(self.seat, buttons)
        self.buttons = buttons
        self.pressed_at.update(dict.fromkeys(compress(Buttons._fields, buttons), time.monotonic()))

    def command(self, message: Json) -> None:
        """May raise Refused."""
        self.room.command(self.seat_for("COMMAND"), message, self._urgent_changes.allow(self.room.clock.now()))

    def seat_for(self, event: str) -> Seat:
        if not self.seat:
            raise Refused("not_in_session", f"{event} {NO_SEAT}")
        return self.seat

    def complain(self, reason: str) -> None:
        self.complaint = reason
        if self._complaints.allow(self.room.clock.now()) or reason == TOO_FAST:
            self.send("INPUT_DROPPED", {"reason": reason})

    def suspend(self) -> None:
        """The controller has gone quiet: let go of its buttons until it is heard again."""
        self._is_suspended = True
        if self.seat:
            self._hold(self.seat, RELEASED)
            self.room.mark_away(self.seat)

    def heard(self) -> None:
        if self._is_suspended:
            self._note_return()
            if self.seat:
                self._hold(self.seat, self.buttons)

    def dismiss(self, event: str | None, message: str) -> None:
        self.seat, self._is_dismissed = None, True
        if event:
            self.send(event, {"message": message})
        self.connection.end(message)

    def close(self) -> None:
        seat, self.seat = self.seat, None
        if seat:
            log.info("%s left.", seat.name)
            self.room.disconnect(seat)
            self.room.publisher.publish_soon()

    def _hold(self, seat: Seat, buttons: Buttons) -> None:
        now = self.room.clock.now()
        held = seat.scanner.press(buttons, now) if seat.scanner else buttons
        if held != seat.buttons:
            self.room.press(seat, held, self._urgent_changes.allow(now))

    def _note_return(self) -> None:
        self._is_suspended = False
        if self.seat:
            self.room.mark_away(self.seat, False)
