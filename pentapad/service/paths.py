"""A service does not start in this folder, so each file and folder in its command needs its whole path."""

import os
from pathlib import Path

# Each option that may name a path, and the file that must be there for it to do so. Any other value is left as it is,
# since it may be the name of a map or a game. Only the server knows those names, so a game's folder is told by game.py.
_TELLTALES = {"--config": "{}", "--map": "{}", "--game": "{}/game.py"}


def with_full_paths(arguments: list[str]) -> list[str]:
    result = []
    for earlier, argument in zip(["", *arguments], arguments, strict=False):
        option, equals, value = argument.partition("=")
        if _is_path(earlier, argument):
            argument = full_path(argument)
        elif _is_path(option, value):
            argument = option + equals + full_path(value)
        result.append(argument)
    return result


def full_path(path: str) -> str:
    return str(Path(os.path.expanduser(path)).absolute())  # noqa: PTH111 (Path raises on ~ before an unknown user)


def _is_path(option: str, value: str) -> bool:
    if option not in _TELLTALES or not value:
        return False
    telltale = _TELLTALES[option].format(full_path(value))
    return os.path.isfile(telltale)  # noqa: PTH113 (Path raises on a name that is too long)
