"""A bug in a game, pinned to its author's file and line."""

import inspect
import linecache
import logging
import traceback
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from types import FrameType

from pentapad.errors import PentapadError
from pentapad.names import printable

OUR_GAMES = "pentapad.games"
FOLDER_GAMES = "pentapad_folder_games"  # the package under which a folder's modules are imported
MAX_MESSAGE_LENGTH = 300

log = logging.getLogger(__name__)


class BadAnswer(PentapadError):
    """`function` returned something that the room cannot use."""

    def __init__(self, function: object, message: str) -> None:
        super().__init__(message)
        self.function = function


class Stuck(BaseException):
    """Raised inside a game that does not return. It is no Exception, so that the game's own handlers let it pass."""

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
        message = printable(f"{type(error).__name__}: {error}")[:MAX_MESSAGE_LENGTH]
        if isinstance(error, SyntaxError) and error.filename:
            return cls(Path(error.filename), error.lineno or 1, f"{type(error).__name__}: {error.msg}", error)
        if isinstance(error, BadAnswer):
            return cls(*_definition_of(error.function), printable(str(error))[:MAX_MESSAGE_LENGTH], error)
        stack = list(traceback.walk_tb(error.__traceback__))
        frame, line = (authors_part(stack) or stack)[-1]
        return cls(Path(frame.f_code.co_filename), line, message, error, module_of(frame).startswith("pentapad."))

    def __str__(self) -> str:
        return f"{printable(str(self.file))}, line {self.line}: {self.message}"


class FaultLog:
    """Tells the terminal of each fault once, however many rooms meet it."""

    def __init__(self) -> None:
        self._told: set[tuple[str, str, Path, int]] = set()

    def tell(self, title: str, edition: str, fault: Fault) -> None:
        key = (title, edition, fault.file, fault.line)
        if key not in self._told:
            self._told.add(key)
            linecache.checkcache(str(fault.file))
            source = printable(linecache.getline(str(fault.file), fault.line).strip())
            wants_traceback = fault.is_ours or log.isEnabledFor(logging.DEBUG)
            error = fault.error if wants_traceback else None
            log.error("A bug in %s: %s\n    %s", printable(title), fault, source, exc_info=error)


def authors_part(stack: Iterable[tuple[FrameType, int]]) -> list[tuple[FrameType, int]]:
    """Of a stack that starts in pentapad, the frames in the first other package: the game's, not its libraries'."""
    foreign = [(frame, line) for frame, line in stack if not _is_machinery(module_of(frame))]
    return [(frame, line) for frame, line in foreign if _home(module_of(frame)) == _home(module_of(foreign[0][0]))]


def module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", ""))


def _home(module: str) -> str:
    return module.partition(".")[0]


def _is_machinery(module: str) -> bool:
    return _home(module) in ("pentapad", "importlib") and not module.startswith(OUR_GAMES)


def _definition_of(function: object) -> tuple[Path, int]:
    if inspect.ismodule(function):
        return Path(function.__file__ or function.__name__), 1
    code = getattr(function.__init__ if inspect.isclass(function) else function, "__code__", None)
    return (Path(code.co_filename), code.co_firstlineno) if code else (Path("game.py"), 1)
