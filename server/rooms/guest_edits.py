"""What a host can do about one guest, present or not. Each raises Refused, with nothing changed."""

from ..games.game import Refused
from . import ranking
from .admission import holder_of, why_taken
from .guests import MAX_TOKENS, Guest
from .room import Room
from .teams import side_chosen_by_host

MAX_KEPT_OUT = 200


def player(room: Room, player_id: object) -> Guest:
    """A bot or a guest."""
    if isinstance(player_id, str):
        seat = room.seats.present.get(player_id)
        guest = seat.guest if seat else room.guests.by_id.get(player_id)
        if guest and not guest.is_removed:
            return guest
    raise Refused("bad_order", "That player is no longer here.")


def person(room: Room, player_id: object) -> Guest:
    guest = player(room, player_id)
    if guest.id not in room.guests.by_id:
        raise Refused("bad_order", f"{guest.name} is a bot. That is only for people.")
    return guest


def remove(room: Room, *guests: Guest) -> None:
    seats = [room.seats.present[guest.id] for guest in guests if guest.id in room.seats.present]
    for guest in guests:
        if guest.id in room.guests.by_id:
            room.guests.expel(guest, room.clock.epoch_seconds())
        else:
            guest.is_removed = True
            room.settings.bots = max(0, room.settings.bots - 1)  # or another would take its place at once
            room.event.choose({"bots": room.settings.bots})
    for seat in seats:
        if seat.pad:
            seat.pad.dismiss("REMOVED", "The host has removed you from the game.")
    room.remove(*seats)
    for guest in guests:
        _announce(room, guest)


def keep_out(room: Room, guest: Guest) -> None:
    """Remove everyone who was last at this guest's address, and let nobody else in from there."""
    address, kept_out = guest.address, room.event.particulars.kept_out
    if not address:
        raise Refused("bad_order", f"It is not known where {guest.name} came from. Remove them instead.")
    if len(kept_out) >= MAX_KEPT_OUT:
        raise Refused("bad_order", f"{MAX_KEPT_OUT} addresses are kept out already. Stop new joins instead.")
    kept_out.append(address)
    remove(room, *(other for other in room.guests if other.address == address and not other.is_removed))


def rename(room: Room, guest: Guest, name: str) -> None:
    seat = room.seats.present.get(guest.id)
    if room.seats.named(name) not in (None, seat):
        raise Refused("bad_order", f"Someone here is already called {name}.")
    if holder := holder_of(room, name, guest):
        raise Refused("bad_order", why_taken(room, holder, name))
    if seat and seat.is_bot:
        guest.name = name
    else:
        room.guests.update(guest, name=name, given_name=guest.given_name or guest.name)
    if seat:
        seat.name = name
        room.publisher.roster_changed()
    _announce(room, guest)


def assign(room: Room, guest: Guest, team: int | None) -> None:
    """They change sides at once, with their score. With None they stay where they are until the next round."""
    room.guests.update(guest, team=team)
    seat = room.seats.present.get(guest.id)
    if seat and (side := side_chosen_by_host(guest, room.settings)) is not None:
        seat.team = side
        if seat.playing:
            room.teams[seat.id] = side
        room.publisher.roster_changed()
    _announce(room, guest)


def merge(room: Room, double: Guest, original: Guest) -> None:
    """Two guests become one, with the original's name and look. Whoever is playing just now plays on."""
    if double is original:
        raise Refused("bad_order", "Choose two different guests to merge.")
    connected = {seat.guest for seat in room.seats if seat.pad}
    gone, heir = (original, double) if double in connected and original not in connected else (double, original)
    if seat := room.seats.present.get(gone.id):
        if seat.pad:
            seat.pad.dismiss("REPLACED", f"The host has merged this player into {original.name}.")
        room.remove(seat)
    room.seats.vacated.pop(gone.id, None)
    # The points move before a guest is deleted, so that a power cut in between loses none.
    theirs = (result for result in room.event.results if gone.id in result.points)
    room.event.amend(
        {each.number: [ranking.handed_over(line, gone.id, heir) for line in each.ledger] for each in theirs}
    )
    room.guests.forget(gone)

    if gone not in connected:  # a pad that has just been dismissed must not come straight back as the heir
        # The heir's tokens come last, so that using them does not revoke the others.
        tokens = [*gone.tokens, *heir.tokens][-MAX_TOKENS:]
        # With a given name, the pad that still says the double's name does not rename them.
        room.guests.update(heir, tokens=tokens, given_name=heir.given_name or double.name)
    room.guests.update(heir, name=original.name, has_made_up_name=original.has_made_up_name, has_played=True)
    if seat := room.seats.present.get(heir.id):
        if original.look is not None and original.look not in {other.look for other in room.seats}:
            seat.look = original.look
        seat.name = heir.name
        room.guests.update(heir, look=seat.look)
        room.publisher.roster_changed()
    for feature in room.features:
        feature.merged(gone, heir)
    assign(room, heir, double.team if original.team is None else original.team)


def _announce(room: Room, guest: Guest) -> None:
    for feature in room.features:
        feature.edited_by_host(guest)
