"""When a game or a room is full, bots give way to a person. Under party rules, so do people who have never pressed."""

from collections import Counter
from collections.abc import Callable

from ..games.game import Refused
from .room import Room
from .seats import MAX_PLAYERS, Seat

CROWDED_ADDRESS = 8  # this many who have never pressed


def find_place(room: Room, enter: Callable[[], None], may_displace: bool = True) -> None:
    """Call `enter` until the game takes them, or raise its refusal. Whoever gives way sits out until they press."""
    while True:
        try:
            return enter()
        except Refused:
            if _a_bot_gives_way(room):
                continue
            idlers = [seat for seat in _never_pressed(room) if seat.playing] if may_displace else []
            if not idlers:
                raise
            room.leave_game(idlers[0])


def find_seat(room: Room, address: str, has_pressed: bool, is_new: bool) -> None:
    """See that the room has a free seat, or raise Refused.

    Someone who has not pressed either takes a seat only once, and only from someone who is clearly not using it.
    """
    if len(room.seats) < MAX_PLAYERS or _a_bot_gives_way(room):
        return
    idlers = _never_pressed(room)
    crowds = Counter(seat.guest.address for seat in idlers)
    for seat in idlers:
        is_one_of_a_flood = seat.guest.address != address and crowds[seat.guest.address] >= CROWDED_ADDRESS
        if has_pressed or (is_new and (is_one_of_a_flood or not seat.playing)):
            if seat.pad:
                seat.pad.dismiss(None, "The room is full, and this player had pressed nothing.")
                room.disconnect(seat)
            if seat.id in room.seats.present:
                room.remove(seat)
            return
    raise Refused("room_full", f"This room is full: it holds {MAX_PLAYERS} players. Wait for a place.")


def _a_bot_gives_way(room: Room) -> bool:
    return any(feature.give_way() for feature in room.features)


def _never_pressed(room: Room) -> list[Seat]:
    """The first to give way is from the address that has the most of them, and has been here longest."""
    idlers = [seat for seat in room.seats.people() if room.settings.party and not seat.has_pressed]
    crowds = Counter(seat.guest.address for seat in idlers)
    return sorted(idlers, key=lambda seat: (seat.guest.has_played, -crowds[seat.guest.address]))
