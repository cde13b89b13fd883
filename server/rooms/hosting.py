"""What a room's host can see and change."""

from pentapad.buttons import describe

from ..games.game import Json, Refused
from .admission import holder_of, read_name, why_taken
from .guests import Guest
from .room import Room
from .settings import MAX_BOTS, is_one_of

STARTS_A_ROUND = ("game", "map", "rules", "teams")


def overview(room: Room) -> Json:
    settings = room.settings
    report = {key: getattr(settings, key) for key in settings.choices()} | {
        "code": room.about.get("code"),
        "map": settings.map_name,
        "games": [{"name": kind.name, "title": kind.title} for kind in settings.games.values()],
        "maps": list(settings.maps_of(settings.game)),
        "hasTeams": settings.kind.has_teams,
        "players": [seat.describe() for seat in room.seats],
    }
    return {key: value for key, value in report.items() if value is not None}


def carry_out(room: Room, order: Json) -> None:
    """Carry out the whole order, or raise Refused and change nothing."""
    room.catch_up()
    if "remove" in order:
        _remove(room, _player(room, order["remove"]))
    elif "rename" in order:
        _rename(room, _player(room, order["rename"]), read_name(order.get("name")))
    elif order.get("restart") is True:
        room.start_round()
    elif order:
        _change_settings(room, order)
    room.publisher.publish_soon()


def _change_settings(room: Room, order: Json) -> None:
    choices = room.settings.choices(order.get("game"))
    for key, value in order.items():
        if key not in choices:
            raise Refused("bad_order", f"There is no setting {describe(key)}. There are: {', '.join(choices)}.")
        if not is_one_of(choices[key], value):
            allowed = f"0 to {MAX_BOTS}" if key == "bots" else ", ".join(map(describe, choices[key])) or "none"
            raise Refused("bad_order", f"{key} cannot be {describe(value)}. The choices are: {allowed}.")

    before = overview(room)
    for key, value in order.items():
        setattr(room.settings, key, value)
    room.event.choose(order)
    if any(key in STARTS_A_ROUND and before.get(key) != value for key, value in order.items()):
        room.start_round()
    for feature in room.features:
        feature.settings_changed()
    room.repeat_buttons()
    room.publisher.tell(room.publisher.room_message())


def _player(room: Room, player: object) -> Guest:
    """A bot or a guest, who may be away."""
    if isinstance(player, str):
        seat = room.seats.present.get(player)
        guest = seat.guest if seat else room.guests.by_id.get(player)
        if guest and not guest.is_removed:
            return guest
    raise Refused("bad_order", "That player is no longer here.")


def _remove(room: Room, guest: Guest) -> None:
    seat = room.seats.present.get(guest.id)
    if seat and seat.is_bot:
        guest.is_removed = True
        room.settings.bots = max(0, room.settings.bots - 1)  # or another would take its place at once
        room.event.choose({"bots": room.settings.bots})
    else:
        room.guests.expel(guest, room.clock.epoch_seconds())
    if seat:
        if seat.pad:
            seat.pad.dismiss("REMOVED", "The host has removed you from the game.")
        room.remove(seat)
    _announce_edit(room, guest)


def _rename(room: Room, guest: Guest, name: str) -> None:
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
    _announce_edit(room, guest)


def _announce_edit(room: Room, guest: Guest) -> None:
    for feature in room.features:
        feature.edited_by_host(guest)
