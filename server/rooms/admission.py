"""Who may sit down: reading a registration, knowing a guest again, and the refusals in the protocol's order."""

from itertools import chain, count
from typing import NamedTuple
from urllib.parse import urlsplit

from pentapad.buttons import describe
from pentapad.names import MAX_NAME_LENGTH, clean_name, name_key, numbered

from ..games.game import Refused
from .guests import Guest
from .making_way import find_place, find_seat
from .room import Room
from .seats import MAX_PLAYERS, SHORT_ABSENCE_SECONDS, Pad, Seat
from .settings import is_one_of
from .switches import set_mode

MAX_SKIN_LENGTH = 500


class Registration(NamedTuple):
    name: str
    skin: str | None = None
    token: str | None = None
    address: str = ""
    is_made_up: bool = False  # the client invented the name, so it is never matched with an absent guest's
    asks_first: bool = False  # the client will ask its user before it takes over an absent guest
    switches: int | None = None
    has_pressed: bool | None = None  # None if the protocol has no presses before a seat

    # A game's own protocol may differ in these.
    is_unique: bool = True
    may_return: bool = True
    never_rests: bool = False


class Admitted(NamedTuple):
    seat: Seat
    token: str | None


class NameInDoubt(Refused):
    """The name's owner is at this same address and seems to be here, as a pad does for a moment after it reboots."""


def read_registration(message: object) -> Registration:
    if not isinstance(message, dict):
        raise _invalid(f'REGISTER_USER is {describe(message)}; it must be an object such as {{"name": "Ann"}}.')
    skin, token = message.get("skin"), message.get("resumeToken")
    if skin is not None and not _is_picture_address(skin):
        raise _invalid(f"`skin` must be an http(s) address of at most {MAX_SKIN_LENGTH} characters, or be left out.")
    name, token = read_name(message.get("name")), token if isinstance(token, str) else None
    is_made_up, asks_first = message.get("madeUpName") is True, message.get("askFirst") is True
    if (switches := message.get("switches")) is not None and not is_one_of(range(3), switches):
        raise _invalid(f"`switches` is {describe(switches)}; it must be 0, 1 or 2, or be left out.")
    return Registration(name, skin, token, is_made_up=is_made_up, asks_first=asks_first, switches=switches)


def read_name(value: object) -> str:
    if not isinstance(value, str):
        raise _invalid(f"`name` is {'missing' if value is None else describe(value)}; it must be a string.")
    name = clean_name(value)
    if not name:
        raise _invalid(f"That name would not show on the TV. Type 1 to {MAX_NAME_LENGTH} letters, digits or emoji.")
    if len(name) > MAX_NAME_LENGTH:
        raise _invalid(f"That name is too long. Use 1 to {MAX_NAME_LENGTH} characters.")
    return name


def admit(room: Room, pad: Pad, request: Registration) -> Admitted:
    """Seat a new or returning person, or raise Refused."""
    if request.address in room.event.particulars.kept_out:
        raise Refused("kept_out", "The host is keeping out players from this connection. Ask them to let you in.")
    known, name = _identify(room, request)
    guest = known or Guest(room.new_player_id(), name)
    seat = room.seats.of(guest)
    if seat.pad:
        # REPLACED makes a client forget its token. A silent one that has lost its seat to a name must keep it.
        event = "REPLACED" if room.guests.with_token(request.token) else None
        seat.pad.dismiss(event, "This player has come back on another connection.")
        room.disconnect(seat)
    if request.is_unique and (namesake := room.seats.named(name)) and namesake.is_bot:
        room.remove(namesake)

    seat.name, seat.skin = name, request.skin
    seat.is_returning, seat.never_rests = known is not None, request.never_rests
    if seat.id not in room.seats.present:
        _sit_down(room, seat, request)
    token = _record(room, seat, request)
    if request.switches is not None:
        set_mode(room, guest, {"count": request.switches})
    room.connect(seat, pad)
    return Admitted(seat, token)


def holder_of(room: Room, name: str, other_than: Guest | None) -> Guest | None:
    """The guest whose name this is. Under party rules a name stays its owner's while they are away."""
    namesakes = [guest for guest in room.guests.named(name) if guest is not other_than]
    seated = [guest for guest in namesakes if guest.id in room.seats.present]
    if room.settings.party:
        return next((guest for guest in seated + namesakes if guest.tokens or guest in seated), None)
    return next((guest for guest in seated if name_key(guest.name) == name_key(name)), None)


def numbered_name(room: Room, name: str, token: str | None) -> str:
    """The first of "Ann 2", "Ann 3" and so on that is free."""
    # Absent guests keep their names, and to try thousands in turn would hold up everyone's presses.
    numbers, asker = chain(range(2, MAX_PLAYERS), count(MAX_PLAYERS + len(room.guests))), room.guests.with_token(token)
    return next(free for number in numbers if not holder_of(room, free := numbered(name, number), asker))


def why_taken(room: Room, holder: Guest, name: str) -> str:
    """It must not send anyone looking for a name that is not on the TV."""
    if room.settings.party and holder.away_since is not None:
        return f"The name {name} is kept for someone who is away."
    if name_key(holder.name) != name_key(name):
        return f"The name {name} is kept for someone whom the host has renamed."
    return f"Someone here is already called {name}."


def _identify(room: Room, request: Registration) -> tuple[Guest | None, str]:
    """Which guest this is, if any, and what they will be called."""
    by_token = room.guests.with_token(request.token)
    is_name_settled = by_token and (by_token.given_name or (room.settings.party and request.is_made_up))
    name = by_token.name if by_token and is_name_settled else request.name
    keeps_own_name = room.settings.party and by_token and name_key(name) == name_key(by_token.name)
    holder = holder_of(room, name, by_token) if request.is_unique and not keeps_own_name else None
    if holder and (by_token or not _may_be(room, holder, request)):
        raise _name_is_taken(room, holder, request, has_token=by_token is not None)
    if room.settings.locked and (not by_token or by_token.is_suspect):
        raise Refused("locked", "The host has stopped new players from joining. Ask them to let you in.")
    if holder and request.asks_first:
        points = room.event.points()[holder.id]
        question = f"Are you {holder.name}, with {points} {'point' if points == 1 else 'points'}?"
        raise Refused("is_this_you", question, name=holder.name, points=points)
    return (holder, holder.name) if holder else (by_token, name)


def _is_known_by_name(room: Room, guest: Guest, request: Registration) -> bool:
    return room.settings.party and not request.is_made_up and not guest.has_made_up_name


def _may_be(room: Room, guest: Guest, request: Registration) -> bool:
    """Whether someone who has no token, but this guest's name, is this guest."""
    if guest.away_since is None or not _is_known_by_name(room, guest, request):
        return False
    is_long_gone = guest.is_away_for(SHORT_ABSENCE_SECONDS, room.clock.epoch_seconds())
    return is_long_gone or room.guests.is_alone_at(guest, request.address)


def _name_is_taken(room: Room, holder: Guest, request: Registration, has_token: bool) -> Refused:
    could_be_them = not has_token and _is_known_by_name(room, holder, request)
    message = f"{why_taken(room, holder, request.name)} Choose another name."
    if could_be_them and holder.away_since is not None and not room.settings.locked:
        message = f"Someone called {request.name} has just left. Choose another name or, if it is you, wait 2 minutes."
    in_doubt = could_be_them and room.guests.is_alone_at(holder, request.address)
    return (NameInDoubt if in_doubt else Refused)("duplicate_name", message)


def _sit_down(room: Room, seat: Seat, request: Registration) -> None:
    has_pressed = request.has_pressed or seat.has_pressed
    is_eager = request.has_pressed is not False
    find_seat(room, request.address, has_pressed, is_new=is_eager and not seat.is_returning)
    find_place(room, lambda: room.add(seat), may_displace=is_eager or has_pressed)


def _record(room: Room, seat: Seat, request: Registration) -> str | None:
    """Bring the list of guests up to date with this arrival. Returns their token."""
    guests, guest = room.guests, seat.guest
    for other in room.seats.people():
        if other is not seat and other.is_here and other.guest.address == request.address:
            guest.had_company = True
            if not other.guest.had_company:
                guests.update(other.guest, had_company=True)
    keeps_chosen_name = seat.is_returning and guest.name == seat.name and not guest.has_made_up_name
    is_made_up = request.is_made_up and not keeps_chosen_name
    guests.update(guest, name=seat.name, look=seat.look, has_made_up_name=is_made_up)
    token = guests.welcome(guest, request.address, request.token, request.may_return)
    guests.make_room(room.event.max_guests, room.seats.present, room.event.points())
    return token


def _is_picture_address(skin: object) -> bool:
    if not isinstance(skin, str) or len(skin) > MAX_SKIN_LENGTH or not skin.isprintable():
        return False
    try:
        address = urlsplit(skin)
    except ValueError:
        return False
    on_the_web = address.scheme in ("http", "https") and bool(address.hostname)
    return on_the_web or (address.scheme == "data" and address.path.startswith("image/"))


def _invalid(message: str) -> Refused:
    return Refused("invalid_payload", message)
