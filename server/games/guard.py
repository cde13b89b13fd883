"""Every call into a game goes through here, so that its bugs stay its own."""

import copy
import dataclasses
import math
from collections.abc import Callable, Mapping
from random import Random
from typing import Any, NamedTuple, TypeVar

from pentapad.buttons import Buttons

from .encoding import from_json, to_json
from .faults import BUGS, BadAnswer, Fault
from .game import ABSENT_SCORE, Bot, Event, Game, GameKind, Json, PlayerId, Refused, Setup, Skill, Status
from .shapes import BOT_METHODS, GAME_METHODS, OPTIONAL_GAME_METHODS, check_methods

MAX_VIEW_BYTES = 500_000  # a screen with twice this waiting for it is cut off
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
            if may_refuse and isinstance(error, Refused) and is_in_words(error):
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


def is_in_words(refusal: Refused) -> bool:
    """One that is not could not be sent, and so is a bug."""
    return isinstance(refusal.code, str) and isinstance(refusal.message, str)


def new_bot(kind: GameKind, player: PlayerId, skill: Skill, rng: Random) -> Bot:
    """For a kind that has one. The caller catches BUGS."""
    assert kind.new_bot
    bot = kind.new_bot(player, skill, rng)
    check_methods(bot, kind.new_bot, "bot", BOT_METHODS)
    return bot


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
    # The game may change its map, as by eating what is on it. The next round and `capacity` get it as it was.
    game = kind.new_game(dataclasses.replace(setup, map=copy.deepcopy(setup.map)))
    optional = {name: arguments for name, arguments in OPTIONAL_GAME_METHODS.items() if hasattr(game, name)}
    check_methods(game, kind.new_game, "game", GAME_METHODS | optional)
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
    encoded([status.note, status.life_id, *place], game.status, "status()")
    return status


def _terrain(game: Game) -> Json:
    terrain = dict_from(game.terrain(), game.terrain, "terrain()")
    encoded(terrain, game.terrain, "terrain()")
    return terrain


def _state(game: Game, kind: GameKind, viewer: PlayerId | None, labels: Mapping[PlayerId, Json], extras: Json) -> State:
    view = dict_from(game.view(viewer), game.view, "view()")
    try:
        for rows in kind.named_lists:
            for row in view[rows]:
                row.update(labels.get(row["playerId"], ()))
    except (KeyError, TypeError):
        raise BadAnswer(game.view, "Each of named_lists must be in view(), with a playerId in every row.") from None
    data = view | extras
    text = encoded(data, game.view, "view()")
    if len(text) > MAX_VIEW_BYTES:
        advice = "Put what seldom changes in terrain(), and look for a list that only grows."
        raise BadAnswer(game.view, f"view() is over {MAX_VIEW_BYTES // 1000} kB, too much to keep sending. {advice}")
    return State(kind.view_event, data, text)


def _events(game: Game) -> list[Event]:
    events = _taken(game)
    more = _taken(game) if events else []
    if more and more == events:
        advice = "Hand each over once: events, self.events = self.events, []"
        raise BadAnswer(game.take_events, f"take_events() gave the same events twice. {advice}")
    return events + more


def _taken(game: Game) -> list[Event]:
    events = game.take_events()
    if not isinstance(events, list | tuple):
        raise BadAnswer(game.take_events, f"take_events() returned {_named(events)}. Return a list, even if empty.")
    return [_copy_of(event, game.take_events) for event in events]


def _copy_of(event: object, function: object) -> Event:
    """An event waits for the next view, and by then the game may have changed its data."""
    if not isinstance(event, Event):
        raise BadAnswer(function, f"take_events() gave {_named(event)}, not an Event(name, data).")
    if not isinstance(event.to, str | None) or (event.name_in and not isinstance(event.data.get(event.name_in), str)):
        raise BadAnswer(function, f"In the event {event.name}, `to` and `name_in` must give players' ids.")
    if event.name == ABSENT_SCORE and not _is_a_players_score(event.data):
        raise BadAnswer(function, f"Make the event {ABSENT_SCORE} with absent_score(player, score).")
    return event._replace(data=from_json(encoded(event.data, function, f"The event {event.name}'s data")))


def _is_a_players_score(data: Json) -> bool:
    return isinstance(data.get("player"), str) and isinstance(data.get("score"), int) and abs(data["score"]) < MAX_SCORE


def dict_from(answer: object, function: object, call: str) -> Json:
    if not isinstance(answer, dict):
        raise BadAnswer(function, f"{call} returned {_named(answer)}. Return a dict, even if empty.")
    return answer


def encoded(value: object, function: object, label: str) -> bytes:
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
