"""Finding games and loading them: ours, installed packages, and folders."""

import dataclasses
import functools
import hashlib
import logging
import os
import sys
from collections.abc import Callable, Mapping
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec
from importlib.metadata import entry_points
from importlib.util import module_from_spec
from itertools import count
from pathlib import Path

from pentapad.errors import Problem
from pentapad.names import printable

from . import watchdog
from .faults import BUGS, FOLDER_GAMES, OUR_GAMES, BadAnswer, Fault
from .game import GameKind
from .guard import capacities, encoded
from .shapes import check_kind

DEFAULT_GAME = "tanks"
ENTRY_POINTS = "pentapad.games"
MAX_FILES = 5000  # of a folder's files, how many are watched for changes

log = logging.getLogger(__name__)
_loads = count(1)


class BrokenGame(Problem):
    """A game that cannot be loaded."""

    fault: Fault


@functools.cache
def installed_games() -> Mapping[str, GameKind]:
    """Ours, the default first, and then other packages'. One that is broken is left out, with a warning."""
    folders = sorted(path.parent.name for path in Path(import_module(OUR_GAMES).__path__[0]).glob("*/game.py"))
    modules = [(f"{OUR_GAMES}.{name}", "") for name in sorted(folders, key=lambda name: name != DEFAULT_GAME)]
    modules += sorted((entry.module, entry.attr or "") for entry in entry_points(group=ENTRY_POINTS))
    games: dict[str, GameKind] = {}
    for module, attribute in modules:
        if not module.startswith(OUR_GAMES):
            watchdog.game_packages.add(module.partition(".")[0])
        try:
            kind = _load(functools.partial(_kind_in, module, attribute))
        except BrokenGame as problem:
            log.warning("%s It is left out.", problem.cause)
            continue
        if games.setdefault(kind.name, kind) is not kind:
            log.warning("The game in %s is left out, since another is already called %s.", module, kind.name)
    return games


def load_folder(folder: str | os.PathLike[str]) -> GameKind:
    """The game in this folder, read afresh each time. Raises Problem."""
    path = Path(os.path.expanduser(folder)).resolve()  # noqa: PTH111 (Path raises on ~ before an unknown user)
    if not (path / "game.py").is_file():
        advice = "Give the folder that holds game.py and index.js. `pentapad new NAME` makes one."
        raise Problem(f"There is no game.py in {printable(str(path))}.", advice)
    edition = edition_of(path)
    # A package of its own: its modules may have any names, and no earlier load of it is found again.
    package = f"{FOLDER_GAMES}.load{next(_loads)}"
    for name, places in ((FOLDER_GAMES, []), (package, [str(path)])):
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = places
        sys.modules.setdefault(name, module_from_spec(spec))
    invalidate_caches()
    # Python tells whether bytecode is stale by whole seconds, and would miss a second save within one.
    writes_none, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        return dataclasses.replace(_load(lambda: _kind_in(package, "")), edition=edition)
    finally:
        sys.dont_write_bytecode = writes_none


def edition_of(folder: Path) -> str:
    """Changes whenever one of the author's files does."""
    marks: list[object] = []
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if _is_the_authors(Path(parent, name)))
        for path in (Path(parent, name) for name in sorted(files)):
            try:
                if _is_the_authors(path):
                    marks.append((str(path), (stat := path.stat()).st_mtime_ns, stat.st_size))
            except OSError:
                continue  # an editor is replacing it
        if len(marks) > MAX_FILES:
            break
    return hashlib.sha256(ascii(marks).encode()).hexdigest()[:8]


def _is_the_authors(path: Path) -> bool:
    """Not hidden, not a draft or a log, and not what a tool has made."""
    is_draft = path.name.startswith((".", "#")) or path.name.endswith(("~", ".tmp", ".log", ".out"))
    is_made = path.name in ("__pycache__", "node_modules") or os.path.exists(path / "pyvenv.cfg")  # noqa: PTH110
    return not (is_draft or is_made)


def _load(find: Callable[[], GameKind]) -> GameKind:
    try:
        return find()
    except BUGS as error:
        fault = Fault.of(error)
        if isinstance(error, ModuleNotFoundError) and (fault.file.parent / f"{error.name}.py").exists():
            hint = f"Import a file of the game's own with a dot: from . import {error.name}"
            fault = dataclasses.replace(fault, message=f"{fault.message}. {hint}")
        problem = BrokenGame(f"Cannot load a game: {fault}", "Mend that line, and try again.")
        problem.fault = fault
        raise problem from None


def _kind_in(name: str, attribute: str) -> GameKind:
    """`name` is a package with a game.py, or a module that has the GameKind."""
    module = import_module(name)
    if not attribute and hasattr(module, "__path__") and not hasattr(module, "KIND"):
        module = import_module(f"{name}.game")
    kind = getattr(module, attribute or "KIND", None)
    if not isinstance(kind, GameKind):
        raise BadAnswer(module, "It must end with KIND = GameKind(name, title, hint, new_game=...).")
    if not module.__package__:  # or the folder served to TVs would be all of site-packages
        raise BadAnswer(module, "An installed game must be a package, with its drawing inside it.")
    kind = dataclasses.replace(kind, folder=Path(module.__file__ or "").parent)
    check_kind(kind, module)
    encoded([kind.title, kind.hint, *kind.maps], module, "KIND's title, hint and maps' names")
    capacities(kind, kind.maps)
    return kind
