"""What a room's host can see and change."""

from collections.abc import Sequence

from pentapad.buttons import describe

from ..games.game import Json, Refused
from ..games.registry import GAMES
from .admission import read_name
from .room import Room
from .seats import Seat
from .settings import MAX_BOTS

STARTS_A_ROUND = ("game", "map", "rules", "teams")


def overview(room: Room) -> Json:
    settings = room.settings
    report = {key: getattr(settings, key) for key in _choices(room, settings.game)} | {
        "code": room.about.get("code"),
        "map": settings.map_name,
        "games": [{"name": kind.name, "title": kind.title} for kind in GAMES.values()],
        "maps": list(settings.maps_of(settings.game)),
        "hasTeams": settings.kind.has_teams,
        "players": [seat.describe() for seat in room.seats],
    }
    return {key: value for key, value in report.items() if value is not None}


def obey(room: Room, order: Json) -> None:
    """Carry out the whole order, or raise Refused and change nothing."""
    room.catch_up()
    if "remove" in order:
        _remove(room, _seat(room, order["remove"]))
    elif "rename" in order:
        _rename(room, _seat(room, order["rename"]), read_name(order.get("name")))
    elif order.get("restart") is True:
        room.start_round()
    else:
        _change_settings(room, order)
    room.screens.publish_soon()


def _choices(room: Room, game: str) -> dict[str, Sequence[object]]:
    return {
        "game": list(GAMES),
        "map": list(room.settings.maps_of(game)),
        "rules": ("classic", "party"),
        "teams": ("off", "two", "bots"),
        "bots": range(MAX_BOTS + 1),
        "skill": ("easy", "normal", "hard"),
        **dict.fromkeys(("locked", "paused", "voting"), (False, True)),
    }


def _change_settings(room: Room, order: Json) -> None:
    game = order["game"] if order.get("game") in list(GAMES) else room.settings.game
    choices = _choices(room, game)
    for key, value in order.items():
        if key not in choices:
            raise Refused("bad_order", f"There is no setting {describe(key)}. There are: {', '.join(choices)}.")
        if not any(type(value) is type(choice) and value == choice for choice in choices[key]):
            allowed = f"0 to {MAX_BOTS}" if key == "bots" else ", ".join(map(describe, choices[key])) or "none"
            raise Refused("bad_order", f"{key} cannot be {describe(value)}. The choices are: {allowed}.")

    before = overview(room)
    changed = [key for key, value in order.items() if before.get(key) != value]
    for key, value in order.items():
        setattr(room.settings, key, value)
    if any(key in STARTS_A_ROUND for key in changed):
        room.start_round()
    elif "paused" in changed:
        room.repeat_buttons()
    room.screens.tell(room.screens.room_message())


def _seat(room: Room, player: object) -> Seat:
    if isinstance(player, str) and player in room.seats.present:
        return room.seats.present[player]
    raise Refused("bad_order", "That player is no longer here.")


def _remove(room: Room, seat: Seat) -> None:
    room.remove(seat, may_return=False)
    if seat.pad:
        seat.pad.dismiss("REMOVED", "The host has removed you from the game.")
    else:
        room.settings.bots = max(0, room.settings.bots - 1)  # or another would take its place at once
    _withdraw_name(room, seat)


def _rename(room: Room, seat: Seat, name: str) -> None:
    if room.seats.named(name) not in (None, seat):
        raise Refused("bad_order", f"Someone here is already called {name}.")
    seat.name, seat.renamed_by_host = name, True
    room.screens.roster_changed()
    _withdraw_name(room, seat)


def _withdraw_name(room: Room, seat: Seat) -> None:
    for feature in room.features:
        feature.name_withdrawn(seat)
