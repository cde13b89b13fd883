"""Whether what an author has handed over has the right shape. It is checked once, not at each call.

A function that takes the wrong arguments fails in its caller, so without this the blame would fall on pentapad.
"""

import inspect
import re
from collections.abc import Iterator, Mapping, Sequence

from .dialect import Dialect, Route
from .faults import BadAnswer
from .game import GameKind, Option

MAX_NAME_LENGTH = 40

# Each method's arguments, after self.
GAME_METHODS = {
    "join": "player, saved",
    "leave": "player",
    "press": "player, buttons",
    "advance": "ms",
    "terrain": "",
    "view": "viewer",
    "status": "player",
    "take_events": "",
}
OPTIONAL_GAME_METHODS = {"command": "player, message", "is_under_way": ""}
BOT_METHODS = {"decide": "terrain, view, now_ms"}
SESSION_METHODS = {"receive": "data", "tell": "name, data", "close": ""}

_KIND_FUNCTIONS = {"new_game": "setup", "new_bot": "player, skill, rng", "read_map": "content", "capacity": "map"}
_HTTP_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")


def check_methods(made: object, maker: object, noun: str, methods: Mapping[str, str]) -> None:
    """`maker` returned `made`, which should be a game, a bot or a session."""
    if made is None:
        raise BadAnswer(maker, f"This returned None. Return the {noun}.")
    for name, arguments in methods.items():
        method, wanted = getattr(made, name, None), f"def {name}({', '.join(filter(None, ['self', arguments]))})"
        if not callable(method):
            raise BadAnswer(maker, f"The {noun} has no method {name}(). It needs: {wanted}")
        if not _takes(method, arguments):
            raise BadAnswer(method, f"The {noun}'s {name}() must start: {wanted}")


def check_kind(kind: GameKind, module: object) -> None:
    """`module` is what defines it."""
    for complaints in (_about_words, _about_parts, _about_options, _about_protocols):
        for complaint in complaints(kind):
            raise BadAnswer(module, complaint)
    functions = [(name, getattr(kind, name), arguments) for name, arguments in _KIND_FUNCTIONS.items()]
    functions += [("answer", route.answer, "visitor, body") for route in kind.routes]
    for dialect in kind.dialects:
        functions += [("open", dialect.open, "client"), ("claims", dialect.claims, "first")]
        functions += [("gate", dialect.gate, "visitor")]
    for name, function, arguments in functions:
        if not callable(function) and (function is not None or name in ("new_game", "answer", "open")):
            raise BadAnswer(module, f"{name} must be a class or a function: give its name, without brackets after it.")
        if function is not None and not _takes(function, arguments):
            wanted = f"__init__(self, {arguments})" if inspect.isclass(function) else f"({arguments})"
            raise BadAnswer(function, f"As {name}, this must take {wanted}.")


def _about_words(kind: GameKind) -> Iterator[str]:
    if not _fits(kind.name, rf"\w[\w-]{{0,{MAX_NAME_LENGTH - 1}}}"):
        yield f"KIND's name cannot be {kind.name!r:.50}. Use up to {MAX_NAME_LENGTH} letters, digits, - and _."
    if not all(isinstance(words, str) for words in (kind.title, kind.hint)):
        yield "KIND's title and hint must be text."
    if kind.terrain_event not in ("TERRAIN", "MAP") or kind.view_event not in ("VIEW", "STATE"):
        yield "Screens know only TERRAIN or MAP as a terrain_event, and VIEW or STATE as a view_event."
    if not _is_list_of(kind.named_lists, str):
        yield 'KIND\'s named_lists must be a list of names, such as ["players"].'


def _about_parts(kind: GameKind) -> Iterator[str]:
    if not (_is_by_name(kind.maps) and all(isinstance(terrain, dict) for terrain in kind.maps.values())):
        yield 'KIND\'s maps must be dicts by name, such as {"small": {"width": 10}}.'
    if not (_is_by_name(kind.pages) and all(_fits(path, r"/[\w-]+") for path in kind.pages)):
        yield 'KIND\'s pages must be scripts by path, such as {"/mouse": "mouse.js"}.'
    for script in (kind.drawing, *kind.pages.values()):
        if not (_fits(script, r"\w[\w.-]*\.m?js") and kind.folder and (kind.folder / script).is_file()):
            yield f"There is no script called {script!s:.50} beside this file."


def _about_options(kind: GameKind) -> Iterator[str]:
    if not _is_list_of(kind.options, Option):
        yield 'KIND\'s options must be a list, such as [Option("big_boots", False, "Kick harder.")].'
    for name, default, meaning, choices, variable in kind.options:
        if not _fits(name, r"[a-z][a-z0-9_]*"):
            yield f'An option cannot be called {name!r:.50}. Use a name such as "big_boots".'
        if not isinstance(default, bool | int | str):
            yield f"The default of the option {name} must be True, False, a whole number or text."
        if not ((isinstance(choices, range) or _is_list_of(choices, object)) and (not choices or default in choices)):
            yield f"The choices of the option {name} must be a range or a list that holds its default."
        if not (isinstance(meaning, str) and isinstance(variable, str | None)):
            yield f"The meaning and the variable of the option {name} must be text."


def _about_protocols(kind: GameKind) -> Iterator[str]:
    if not _is_list_of(kind.dialects, Dialect):
        yield 'KIND\'s dialects must be a list, such as [Dialect("/mine", MySession)].'
    if not _is_list_of(kind.routes, Route):
        yield 'KIND\'s routes must be a list, such as [Route("GET", "/api/mine", answer)].'
    for path in [*(dialect.path for dialect in kind.dialects), *(route.path for route in kind.routes)]:
        if not _fits(path, r"/.*"):
            yield f"A path cannot be {path!r:.50}. Start it with /."
    for route in kind.routes:
        if route.method not in _HTTP_METHODS:
            yield f"A route's method must be one of: {', '.join(_HTTP_METHODS)}."


def _fits(text: object, pattern: str) -> bool:
    return isinstance(text, str) and bool(re.fullmatch(pattern, text))


def _is_by_name(value: object) -> bool:
    return isinstance(value, Mapping) and all(isinstance(name, str) for name in value)


def _is_list_of(value: object, kind: type) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str) and all(isinstance(part, kind) for part in value)


def _takes(function: object, arguments: str) -> bool:
    """And runs when it is called, as one with `async` or `yield` does not."""
    if not callable(function) or inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
        return False
    try:
        inspect.signature(function).bind(*arguments.split())
    except TypeError:
        return False
    except ValueError:
        return not inspect.ismethod(function)  # a method without self, or else something written in C
    return True
