"""Every call into a game goes through here, so that its bugs stay its own."""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from pentapad.buttons import Buttons

from .encoding import to_json
from .faults import BUGS, BadAnswer, Fault
from .game import Bot, Event, Game, GameKind, Json, PlayerId, Refused, Setup, Status

METHODS = ("join", "leave", "press", "advance", "terrain", "view", "status", "take_events")
MAX_SCORE = 2**53  # beyond it a browser miscounts
DEEPEST_BLAME = 20
_STATUS_TYPES: dict[str, Any] = {
    "score": int | float,
    "hp": int,
    "max_hp": int,
    "back_in_ms": int | float | None,
    "note": str,
    "life_id": str,
}

T = TypeVar("T")


class State(NamedTuple):
    """A view as screens get it."""

    event: str
    data: Json
    text: bytes  # `data`, encoded


class GuardedGame:
    """At its first fault the game is dropped and `on_fault` is told. From then on every answer is None."""

    def __init__(self, kind: GameKind, setup: Setup, on_fault: Callable[[Fault], None]) -> None:
        self.kind, self._on_fault = kind, on_fault
        self.rules: Game | None = None
        try:
            self.rules = _new_game(kind, setup)
        except BUGS as error:
            on_fault(Fault.of(error))

    def ask(self, question: Callable[[Game], T], may_refuse: bool = False) -> T | None:
        try:
            return None if self.rules is None else question(self.rules)
        except BUGS as error:
            if may_refuse and isinstance(error, Refused):
                raise
            self.rules = None
            self._on_fault(Fault.of(error))
            return None

    def status(self, player: PlayerId) -> Status | None:
        return self.ask(lambda game: _status(game, player))

    def terrain(self) -> Json | None:
        return self.ask(_terrain)

    def state(self, viewer: PlayerId | None, labels: Mapping[PlayerId, Json], extras: Json) -> State | None:
        return self.ask(lambda game: _state(game, self.kind, viewer, labels, extras))

    def take_events(self) -> list[Event]:
        return self.ask(_events) or []

    def is_under_way(self) -> bool:
        return bool(self.ask(lambda game: getattr(game, "is_under_way", lambda: True)()))

    @property
    def takes_commands(self) -> bool:
        return hasattr(self.rules, "command")


def decision(bot: Bot, terrain: Json, view: Json, now_ms: int) -> Buttons:
    """What the bot holds now. The caller catches BUGS, since a bot's bug need not end the round."""
    buttons = bot.decide(terrain, view, now_ms)
    if not isinstance(buttons, Buttons):
        raise BadAnswer(bot.decide, f"decide() returned {_named(buttons)}. Return Buttons(...), or RELEASED for none.")
    return buttons


def capacities(kind: GameKind, maps: Mapping[str, Json]) -> dict[str, int]:
    """Every map goes through this as it is loaded, so a bug in `capacity` shows then, and never at a podium."""
    sizes = {name: kind.capacity(terrain) for name, terrain in maps.items() if kind.capacity}
    if not all(isinstance(size, int) for size in sizes.values()):
        raise BadAnswer(kind.capacity, "capacity() must return a whole number of players for every map.")
    return sizes


def _new_game(kind: GameKind, setup: Setup) -> Game:
    game = kind.new_game(setup)
    if missing := [name for name in METHODS if not callable(getattr(game, name, None))]:
        raise BadAnswer(kind.new_game, f"The game has no method {missing[0]}(). It needs: {', '.join(METHODS)}.")
    return game


def _status(game: Game, player: PlayerId) -> Status:
    status = game.status(player)
    if not isinstance(status, Status):
        raise BadAnswer(game.status, f"status() returned {_named(status)}. Return a Status, such as Status(score=0).")
    for name, allowed in _STATUS_TYPES.items():
        value = getattr(status, name)
        if not isinstance(value, allowed) or (isinstance(value, int | float) and not abs(value) < MAX_SCORE):
            raise BadAnswer(game.status, f"The {name} in status() cannot be {value!r:.40}.")
    place = status.position
    if not (isinstance(place, tuple | list) and len(place) == 2 and all(type(n) in (int, float) for n in place)):
        raise BadAnswer(game.status, "The position in status() must be two numbers, x and y.")
    _encoded([status.note, status.life_id, *place], game.status, "status()")
    return status


def _terrain(game: Game) -> Json:
    terrain = _dict_from(game.terrain(), game.terrain, "terrain()")
    _encoded(terrain, game.terrain, "terrain()")
    return terrain


def _state(game: Game, kind: GameKind, viewer: PlayerId | None, labels: Mapping[PlayerId, Json], extras: Json) -> State:
    view = _dict_from(game.view(viewer), game.view, "view()")
    try:
        for rows in kind.named_lists:
            for row in view[rows]:
                row.update(labels[row["playerId"]])
    except (KeyError, TypeError):
        raise BadAnswer(game.view, "Each of named_lists must be in view(), with a playerId in every row.") from None
    data = view | extras
    return State(kind.view_event, data, _encoded(data, game.view, "view()"))


def _events(game: Game) -> list[Event]:
    events = game.take_events()
    if not isinstance(events, list | tuple):
        raise BadAnswer(game.take_events, f"take_events() returned {_named(events)}. Return a list, even if empty.")
    for event in events:
        if not isinstance(event, Event):
            raise BadAnswer(game.take_events, f"take_events() gave {_named(event)}, not an Event(name, data).")
        if not isinstance(event.to, str | None) or (
            event.name_in and not isinstance(event.data.get(event.name_in), str)
        ):
            raise BadAnswer(game.take_events, f"In the event {event.name}, `to` and `name_in` must give players' ids.")
        _encoded(event.data, game.take_events, f"The event {event.name}'s data")
    return events


def _dict_from(answer: object, function: object, call: str) -> Json:
    if not isinstance(answer, dict):
        raise BadAnswer(function, f"{call} returned {_named(answer)}. Return a dict, even if empty.")
    return answer


def _encoded(value: object, function: object, label: str) -> bytes:
    try:
        return to_json(value)
    except (TypeError, ValueError, RecursionError):
        advice = "Use only dicts with text keys, lists, text, numbers, True, False and None."
        raise BadAnswer(function, f"{_culprit(value, label)}, which cannot be sent. {advice}") from None


def _culprit(value: object, label: str, depth: int = 0) -> str:
    """Which part of `value` is not JSON."""
    if isinstance(value, dict) and (keys := [key for key in value if not isinstance(key, str)]):
        return f"{label} has the key {keys[0]!r:.40}"
    if depth < DEEPEST_BLAME and (isinstance(value, dict | list) or type(value) is tuple):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            try:
                to_json(part)
            except (TypeError, ValueError, RecursionError):
                return _culprit(part, f"{label}[{key!r}]", depth + 1)
    return f"{label} is {_named(value)}"


def _named(value: object) -> str:
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        return str(value)
    kind = type(value).__name__
    return f"an {kind}" if kind[0].lower() in "aeio" else f"a {kind}"
