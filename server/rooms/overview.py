"""What a room's host can see."""

from collections import Counter

from pentapad.names import name_key

from ..games.encoding import without_blanks
from ..games.game import Json
from .guests import Guest, hashed
from .party.rounds import rounds_of
from .room import Room
from .switches import mode_of

GUESTS_LISTED = 500


def overview(room: Room, find: str = "") -> Json:
    """`find` narrows the guests to those with that in their name."""
    settings, about = room.settings, room.event.particulars
    guests = [guest for guest in room.guests if not guest.is_removed]
    games = [
        {"name": name, "title": kind.title, "maps": list(settings.maps_of(name))}
        for name, kind in settings.games.items()
    ]
    report = {key: settings.get(key) for key in settings.choices()} | {
        "code": about.code,
        "map": settings.map_name,
        "games": games,
        "maps": list(settings.maps_of(settings.game)),
        "hasTeams": settings.kind.has_teams,
        "players": [seat.describe() for seat in room.seats],
        "event": _event(room),
        "guests": _guest_rows(room, guests, name_key(find.strip())),
        "guestCount": len(guests),
        "keptOut": [shown_address(room, address) for address in about.kept_out],
    }
    return without_blanks(report | ({"privateRooms": None} if about.code else {}))


def shown_address(room: Room, address: str) -> str:
    """Anyone can become a private room's host, so they are not told where its guests are."""
    about = room.event.particulars
    return f"address {hashed(about.id + address)[:6]}" if about.code else address


def _event(room: Room) -> Json:
    event, about = room.event, room.event.particulars
    report = {"name": about.label, "title": about.title or None, "stage": about.stage, "played": len(event.results)}
    return without_blanks(report | {"lastRound": event.last_round, "roundInProgress": rounds_of(room).is_in_progress})


def _guest_rows(room: Room, guests: list[Guest], find: str) -> list[Json]:
    seats, standings, points = room.seats.present, room.event.standings(), room.event.points()
    crowds = Counter(guest.address for guest in guests)

    def row(guest: Guest) -> Json:
        seat, standing = seats.get(guest.id), standings.get(guest.id)
        row: Json = {"playerId": guest.id, "name": guest.name, "look": guest.look, "points": points[guest.id]}
        row |= {"place": standing and standing.place, "here": bool(seat and seat.pad), "switches": mode_of(guest)}
        row |= {"resting": (seat and not seat.playing) or None, "team": seat and seat.team, "chosenTeam": guest.team}
        if guest.address:
            row |= {"address": shown_address(room, guest.address), "atAddress": crowds[guest.address]}
        return without_blanks(row)

    found = [guest for guest in guests if find in name_key(guest.name)] if find else guests
    found.sort(key=lambda guest: (guest.id not in seats, -points.get(guest.id, 0)))
    return [row(guest) for guest in found[:GUESTS_LISTED]]
