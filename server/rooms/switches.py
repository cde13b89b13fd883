"""Playing with one or two switches: a guest's choice, and showing them what is on offer. scanner.py has the rules."""

from pentapad.buttons import RELEASED, describe

from ..games.game import Json, PlayerId, Refused
from .feature import Feature, Message
from .guests import Guest
from .room import Room
from .scanner import Scanner
from .seats import Seat
from .settings import is_one_of

# By its name in a message: a field of Guest, its values, and those in words.
PARTS = {
    "count": ("switches", range(3), "0, 1 or 2"),
    "paceMs": ("pace_ms", range(300, 5001), "300 to 5000"),
    "autoFire": ("auto_fire", (False, True), "true or false"),
}


def mode_of(guest: Guest) -> Json | None:
    return {key: getattr(guest, field) for key, (field, *_) in PARTS.items()} if guest.switches else None


def set_mode(room: Room, guest: Guest, message: Json) -> None:
    """Change the parts that the message has, or raise Refused."""
    changes = {}
    for key, (field, choices, in_words) in PARTS.items():
        if key in message and not is_one_of(choices, message[key]):
            raise Refused("invalid_payload", f"The switches' {key} cannot be {describe(message[key])}. Use {in_words}.")
        if message.get(key, getattr(guest, field)) != getattr(guest, field):
            changes[field] = message[key]
    if changes:
        room.guests.update(guest, **changes)
        if seat := room.seats.present.get(guest.id):
            _fit_scanner(room, seat)
            room.press(seat, RELEASED)


def _fit_scanner(room: Room, seat: Seat) -> None:
    guest = seat.guest
    seat.scanner = Scanner(guest.switches, guest.pace_ms, guest.auto_fire, room.clock.now()) if guest.switches else None


class Switches(Feature):
    def __init__(self, room: Room) -> None:
        self.room = room
        self._offers: dict[PlayerId, Json] = {}

    def connected(self, seat: Seat) -> None:
        _fit_scanner(self.room, seat)
        if self._offers.pop(seat.id, None):  # so that the new connection is told too
            self.room.publisher.tell(self._message())

    def beat(self, now: float) -> None:
        offers = {}
        for seat in self.room.seats.people():
            if seat.scanner and seat.pad:
                seat.scanner.advance(now)
                offers[seat.id] = {"button": seat.scanner.offer, "taken": seat.scanner.is_taken}
                if offers[seat.id] != self._offers.get(seat.id):
                    seat.pad.send("OFFER", offers[seat.id])
                if self.room.running and seat.playing and seat.scanner.fires(now):
                    self.room.press(seat, seat.scanner.held._replace(fire=True), urgent=False)
                    self.room.press(seat, seat.scanner.held, urgent=False)
        if offers != self._offers:
            self._offers = offers
            self.room.publisher.tell(self._message())

    def greeting(self) -> list[Message]:
        return [self._message()] if self._offers else []

    def _message(self) -> Message:
        return "OFFERS", {"offers": dict(self._offers)}
