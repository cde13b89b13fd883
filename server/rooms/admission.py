"""Who may sit down: reading a registration, and the refusals in the order that the protocol gives them."""

from typing import NamedTuple
from urllib.parse import urlsplit

from pentapad.buttons import describe
from pentapad.names import MAX_NAME_LENGTH, clean_name

from ..games.game import Refused
from .room import Room
from .seats import MAX_PLAYERS, Pad, Seat

MAX_SKIN_LENGTH = 500


class Registration(NamedTuple):
    name: str
    skin: str | None = None
    token: str | None = None


def read_registration(message: object) -> Registration:
    if not isinstance(message, dict):
        raise _invalid(f'REGISTER_USER is {describe(message)}; it must be an object such as {{"name": "Ann"}}.')
    skin, token = message.get("skin"), message.get("resumeToken")
    if skin is not None and not _is_picture_address(skin):
        raise _invalid(f"`skin` must be an http(s) address of at most {MAX_SKIN_LENGTH} characters, or be left out.")
    return Registration(read_name(message.get("name")), skin, token if isinstance(token, str) else None)


def read_name(value: object) -> str:
    if not isinstance(value, str):
        raise _invalid(f"`name` is {'missing' if value is None else describe(value)}; it must be a string.")
    name = clean_name(value)
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise _invalid(f"`name` must have 1 to {MAX_NAME_LENGTH} visible characters; it has {len(name)}.")
    return name


def admit(room: Room, pad: Pad, request: Registration, unique_name: bool = True) -> Seat:
    """Seat a new or returning person, or raise Refused."""
    seat = room.seats.with_token(request.token, room.clock.now())
    name = seat.name if seat and seat.renamed_by_host else request.name
    if unique_name and room.seats.named(name) not in (None, seat) and not _someone_gives_way(room, name):
        raise Refused("duplicate_name", f"Someone here is already called {name}. Choose another name.")
    if not seat and room.settings.locked:
        raise Refused("locked", "The host has stopped new players from joining. Ask them to let you in.")

    if seat and seat.pad and seat.id in room.seats.present:
        room.remove(seat)
        seat.pad.dismiss("REPLACED", "This player has come back on another connection.")
    if len(room.seats) >= MAX_PLAYERS and not _someone_gives_way(room, None):
        raise Refused("room_full", f"This room is full: it holds {MAX_PLAYERS} players. Wait for a place.")
    seat = seat or Seat(name, pad)
    seat.name, seat.skin, seat.pad = name, request.skin, pad
    while True:
        try:
            room.add(seat)
            return seat
        except Refused:
            if not _someone_gives_way(room, None):
                raise


def _someone_gives_way(room: Room, name: str | None) -> bool:
    return any(feature.give_way(name) for feature in room.features)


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
