"""A host's orders: changes to the settings, and actions on the round, the event or a guest."""

from collections.abc import Callable, Sequence
from typing import get_args

from pentapad.buttons import describe

from ..games.game import Json, Refused
from . import guest_edits, switches
from .admission import read_name
from .event import Stage
from .guest_edits import person, player
from .overview import shown_address
from .party.rounds import rounds_of
from .room import Room
from .settings import LISTS, is_allowed, is_one_of


def carry_out(room: Room, order: Json) -> None:
    """Carry out the whole order, or raise Refused and change nothing."""
    room.catch_up()
    if action := next((ACTIONS[key] for key in order if key in ACTIONS), None):
        action(room, order)
    elif order:
        _change_settings(room, order)
    room.publisher.publish_soon()


def _change_settings(room: Room, order: Json) -> None:
    settings, choices = room.settings, room.settings.choices(order.get("game"))
    for key, value in order.items():
        if key not in choices:
            raise Refused("bad_order", f"There is no setting {describe(key)}. There are: {', '.join(choices)}.")
        if key == "map" and isinstance(value, str) and value not in choices[key]:  # the game may have just changed
            raise Refused("bad_order", f"This game has no map called {describe(value)}.")
        if not is_allowed(key, choices[key], value):
            raise _not_a_choice(key, value, choices[key])

    before, rounds = _what_is_played(room), rounds_of(room)
    for key, value in order.items():
        settings.set(key, value)
    is_waiting = settings.party and not rounds.is_in_progress and not rounds.podium
    if (is_waiting and order.keys() & LISTS) or settings.game != before[0]:
        _keep_to_what_is_in(room, order)
    if _what_is_played(room) != before:
        room.start_round()
    for feature in room.features:
        feature.settings_changed()
    room.event.choose(order)
    room.repeat_buttons()
    room.publisher.tell(room.publisher.room_message())


def _what_is_played(room: Room) -> tuple[object, ...]:
    return room.settings.game, room.settings.map_name, room.settings.rules, room.settings.teams


def _keep_to_what_is_in(room: Room, order: Json) -> None:
    """A game or a map that the order names is played even if it is out."""
    settings, before = room.settings, {"game": room.settings.game, "map": room.settings.map}
    if "game" not in order:
        settings.move_to_chosen_game()
    if "map" not in order:
        settings.move_to_chosen_map()
    room.event.particulars.next_round |= {key: settings.get(key) for key in before if settings.get(key) != before[key]}


def _set_stage(room: Room, order: Json) -> None:
    stage, about = _chosen(order, "stage", get_args(Stage)), room.event.particulars
    if not room.settings.party:
        raise Refused("bad_order", "Only party rules have rounds and points. Choose those first.")
    if about.stage == "finished" and stage != "finished":
        or_reopen = "" if about.code else f', or start pentapad again with --event "{about.label}"'
        raise Refused("bad_order", f"This event is finished. Start a new event{or_reopen}.")
    if stage != about.stage:
        if stage == "scoring":
            _keep_to_what_is_in(room, {})
        room.event.set_stage(order["stage"])
        if stage != "practice":
            room.start_round()


def _strike(room: Room, order: Json) -> None:
    """The order names the round, so that a second tap on the button does not strike out another."""
    if not room.event.results or not is_one_of([room.event.results[-1].number], order["strike"]):
        raise Refused("bad_order", "Only the last finished round can be struck out, and that is not it.")
    room.event.strike_last_result()
    for feature in room.features:
        feature.results_changed()


def _begin_new_event(room: Room, order: Json) -> None:
    _chosen(order, "newEvent", [True])
    room.seats.vacated.clear()
    _keep_to_what_is_in(room, {})
    room.event.begin_anew(staying=room.seats.present)
    room.start_round()


def _restart(room: Room, order: Json) -> None:
    _chosen(order, "restart", [True])
    room.start_round()


def _assign(room: Room, order: Json) -> None:
    _chosen(order, "team", (0, 1, None))
    guest_edits.assign(room, person(room, order["assign"]), order.get("team"))


def _let_in(room: Room, order: Json) -> None:
    about = room.event.particulars
    about.kept_out = [address for address in about.kept_out if shown_address(room, address) != order["letIn"]]
    room.event.save()


def _chosen(order: Json, key: str, choices: Sequence[object]) -> object:
    if not is_one_of(choices, order.get(key)):
        raise _not_a_choice(key, order.get(key), choices)
    return order.get(key)


def _not_a_choice(key: str, value: object, choices: Sequence[object]) -> Refused:
    allowed = f"{choices[0]} to {choices[-1]}" if isinstance(choices, range) else ", ".join(map(describe, choices))
    return Refused("bad_order", f"{key} cannot be {describe(value)}. The choices are: {allowed or 'none'}.")


ACTIONS: dict[str, Callable[[Room, Json], None]] = {
    "restart": _restart,
    "stage": _set_stage,
    "strike": _strike,
    "newEvent": _begin_new_event,
    "remove": lambda room, order: guest_edits.remove(room, player(room, order["remove"])),
    "rename": lambda room, order: guest_edits.rename(room, player(room, order["rename"]), read_name(order.get("name"))),
    "merge": lambda room, order: guest_edits.merge(room, person(room, order["merge"]), person(room, order.get("into"))),
    "assign": _assign,
    "switchesFor": lambda room, order: switches.set_mode(room, person(room, order["switchesFor"]), order),
    "keepOut": lambda room, order: guest_edits.keep_out(room, person(room, order["keepOut"])),
    "letIn": _let_in,
}
