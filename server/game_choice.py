"""--game and --map: names or paths, as the user typed them."""

import difflib
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pentapad.errors import Problem
from pentapad.names import printable

from .games.discover import installed_games, load_folder
from .games.faults import BUGS, Fault
from .games.game import GameKind, Json
from .games.guard import capacities, dict_from
from .games.watchdog import watchdog

MAX_MAP_BYTES = 1_000_000
MAX_MAP_NAME_LENGTH = 30


class ChosenGames(NamedTuple):
    games: dict[str, GameKind]  # all that are on offer
    first: str
    folders: tuple[str, ...]  # the names of those that came from folders


class ChosenMaps(NamedTuple):
    first: str | None
    own: dict[str, dict[str, Json]]  # by game
    only: list[str]  # several are the ones to play, in turn; one alone is only where to start


def read_games(typed: Sequence[str]) -> ChosenGames:
    """A name comes before a folder of that name. A folder's game takes the place of an installed one of its name."""
    with watchdog():
        installed = installed_games()
        chosen = [_named(text, installed) or _from_folder(text, installed) for text in dict.fromkeys(typed)]
    from_folders: dict[str, GameKind] = {}
    for kind in chosen:
        if kind is not installed.get(kind.name) and from_folders.setdefault(kind.name, kind).folder != kind.folder:
            raise Problem(f"Two folders have a game called {kind.name}.", "Change the name in the KIND of one of them.")
    games = {**installed, **from_folders}
    if not games:
        raise Problem("There are no games.", "Install pentapad again, or give a game's folder with --game.")
    return ChosenGames(games, chosen[0].name if chosen else next(iter(games)), tuple(from_folders))


def read_maps(typed: Sequence[str], games: Mapping[str, GameKind], first_game: str) -> ChosenMaps:
    kinds = sorted(games.values(), key=lambda kind: kind.name != first_game)
    names = {name.lower(): name for kind in reversed(kinds) for name in kind.maps}
    chosen: list[str] = []
    own: dict[str, dict[str, Json]] = {}
    for text in dict.fromkeys(typed):
        if not (name := names.get(text.strip().lower())):
            kind, terrain = _read_map(_content_of(text, names.values()), kinds)
            name = printable(Path(text).stem)[:MAX_MAP_NAME_LENGTH]
            if own.setdefault(kind.name, {}).setdefault(name, terrain) != terrain:
                raise Problem(f"Two map files are called {name}.", "Rename one of them.")
        chosen.append(name)
    return ChosenMaps(chosen[0] if chosen else None, own, list(dict.fromkeys(chosen)) if len(set(chosen)) > 1 else [])


def _named(text: str, installed: Mapping[str, GameKind]) -> GameKind | None:
    return next((kind for name, kind in installed.items() if name.lower() == text.strip().lower()), None)


def _from_folder(text: str, installed: Mapping[str, GameKind]) -> GameKind:
    path = _at_home(text)
    if not text or not os.path.exists(path):  # noqa: PTH110 (Path.exists raises for a name that is too long)
        advice = f"{_suggestion(text, installed)}Give a game's folder, or one of: {', '.join(installed)}."
        raise Problem(f'There is no game or folder "{printable(text)}".', advice)
    return load_folder(path.parent if path.name == "game.py" else path)


def _content_of(text: str, names: Iterable[str]) -> bytes:
    try:
        with _at_home(text).open("rb") as file:
            content = file.read(MAX_MAP_BYTES + 1)
    except OSError as error:
        advice = f"{_suggestion(text, names)}Give a map's file, or one of: {', '.join(names)}."
        raise Problem(f"Cannot open the map {printable(text)}: {error.strerror}.", advice) from None
    if len(content) > MAX_MAP_BYTES:
        raise Problem("The map file is over 1 MB.", "Is it the right file? A map is a small text file.")
    return content


def _read_map(content: bytes, kinds: Sequence[GameKind]) -> tuple[GameKind, Json]:
    """It belongs to the first game that can read it. If none can, the first says why."""
    problems = []
    for kind in kinds:
        try:
            if kind.read_map:
                with watchdog(breaks_in=False):  # it may take its time, since nobody is playing yet
                    terrain = dict_from(kind.read_map(content), kind.read_map, "read_map()")
                    capacities(kind, {"": terrain})
                return kind, terrain
        except Problem as problem:
            problems.append(problem)
        except BUGS as error:
            problems.append(Problem(f"A game failed to read the map: {Fault.of(error)}", "Mend that line, or the map."))
    raise problems[0] if problems else Problem("None of these games reads map files.", "Leave out --map.")


def _at_home(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path raises on ~ before an unknown user)


def _suggestion(text: str, names: Iterable[str]) -> str:
    spelt = {name.lower(): name for name in names}
    return "".join(f"Did you mean {spelt[name]}? " for name in difflib.get_close_matches(text.lower(), spelt, 1))
