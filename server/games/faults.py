"""A bug in a game, pinned to its author's file and line."""

import inspect
import linecache
import logging
import re
import traceback
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import FrameType

from pentapad.errors import PentapadError
from pentapad.names import printable

from .game import GameKind

OUR_GAMES = "pentapad.games"
FOLDER_GAMES = "pentapad_folder_games"  # the package under which a folder's modules are imported
MAX_MESSAGE_LENGTH = 300

Place = tuple[Path, int]  # a file and a line

log = logging.getLogger(__name__)


class BadAnswer(PentapadError):
    """`function` returned something that the room cannot use."""

    def __init__(self, function: object, message: str) -> None:
        super().__init__(message)
        self.function = function


class Stuck(BaseException):
    """Raised inside a game that does not return. It is no Exception, so that the game's own handlers let it pass."""

    place: Place  # of the loop, as the watchdog saw it

    def __str__(self) -> str:
        return "This has run for seconds without returning. Look for a loop that never ends, or a wait."


BUGS = (Exception, Stuck, SystemExit)  # all that a game's code can end in, short of Ctrl-C


@dataclass(frozen=True)
class Fault:
    """Two faults are the same if they are at the same place."""

    file: Path
    line: int
    message: str = field(compare=False)
    error: BaseException = field(compare=False)
    is_ours: bool = field(compare=False, default=False)

    @classmethod
    def of(cls, error: BaseException) -> "Fault":
        message = printable(_explained(error))[:MAX_MESSAGE_LENGTH]
        if isinstance(error, SyntaxError) and error.filename and _is_a_file(error.filename):
            return cls(Path(error.filename), error.lineno or 1, message, error)
        if isinstance(error, BadAnswer):
            return cls(*_definition_of(error.function), message, error)
        if isinstance(error, Stuck):
            return cls(*error.place, message, error)
        stack = list(traceback.walk_tb(error.__traceback__))
        frame, line = (authors_part(stack) or stack)[-1]
        return cls(Path(frame.f_code.co_filename), line, message, error, module_of(frame).startswith("pentapad."))

    @property
    def source(self) -> str:
        linecache.checkcache(str(self.file))
        return printable(linecache.getline(str(self.file), self.line).strip())

    @property
    def is_stuck(self) -> bool:
        """Each time that this one is met, every room stands still for seconds."""
        return isinstance(self.error, Stuck)

    def __str__(self) -> str:
        return f"{name_place(self.file, self.line)}: {self.message}"


class FaultLog:
    """Tells the terminal of each fault once, however many rooms meet it."""

    def __init__(self) -> None:
        self._told: set[tuple[str, str, Path, int]] = set()

    def tell(self, title: str, edition: str, fault: Fault) -> None:
        key = (title, edition, fault.file, fault.line)
        if key not in self._told:
            self._told.add(key)
            wants_traceback = fault.is_ours or log.isEnabledFor(logging.DEBUG)
            error = fault.error if wants_traceback else None
            log.error("A bug in %s: %s\n    %s", printable(title), fault, fault.source, exc_info=error)

    def tell_of_drawing(self, kind: GameKind, file: str, line: int, message: str) -> None:
        """A browser says so, and any page may claim to be one, so only the first of each edition is believed."""
        if (key := (kind.title, kind.edition, Path(kind.drawing), 0)) not in self._told:
            self._told.add(key)
            place = printable(file[:MAX_MESSAGE_LENGTH]) + (f", line {line}" if line else "")
            log.error("A bug in %s: %s: %s", printable(kind.title), place, printable(message[:MAX_MESSAGE_LENGTH]))


def authors_part(stack: Iterable[tuple[FrameType, int]]) -> list[tuple[FrameType, int]]:
    """Of a stack that starts in pentapad, the frames in the first other package: the game's, not its libraries'."""
    written = [(frame, line) for frame, line in stack if _is_a_file(frame.f_code.co_filename)]
    foreign = [(frame, line) for frame, line in written if not _is_machinery(module_of(frame))]
    return [(frame, line) for frame, line in foreign if _home(module_of(frame)) == _home(module_of(foreign[0][0]))]


def module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", ""))


def place_of(frame: FrameType) -> Place:
    return Path(frame.f_code.co_filename), frame.f_lineno or frame.f_code.co_firstlineno


def name_place(file: Path, line: int) -> str:
    return f"{printable(str(file))}, line {line}"


def _is_a_file(name: str) -> bool:
    """Code that Python has made, such as a dataclass's methods, is in "<string>"."""
    return not name.startswith("<")


def _home(module: str) -> str:
    return module.partition(".")[0]


def _is_machinery(module: str) -> bool:
    return _home(module) in ("pentapad", "importlib") and not module.startswith(OUR_GAMES)


def _explained(error: BaseException) -> str:
    if isinstance(error, BadAnswer | Stuck):
        return str(error)
    if isinstance(error, SystemExit):
        return "A game cannot exit(), which would stop the server. To end the round, give the event ROUND_OVER."
    detail = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__


def _definition_of(function: object) -> Place:
    """Of a module, that is where it sets KIND."""
    if inspect.ismodule(function):
        return _line_in(function.__file__ or function.__name__, r"KIND\b")
    if isinstance(function, partial):
        return _definition_of(function.func)
    code = getattr(function.__init__ if inspect.isclass(function) else function, "__code__", None)
    if code and _is_a_file(code.co_filename):
        return Path(code.co_filename), code.co_firstlineno
    made_by = function if inspect.isclass(function) else type(function)
    return _line_in(getattr(inspect.getmodule(made_by), "__file__", "game.py"), rf"\s*class {made_by.__name__}\b")


def _line_in(file: str, start: str) -> Place:
    linecache.checkcache(file)
    lines = enumerate(linecache.getlines(file), 1)
    return Path(file), next((number for number, line in lines if re.match(start, line)), 1)
