"""A service does not start in this folder, so each file and folder in its command needs its whole path."""

import os
from pathlib import Path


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
    """As `play` and `serve` read it: a game's or a map's name comes before a path."""
    if option not in ("--config", "--map", "--game", "--logo") or not value:
        return False
    from pentapad.server.games.discover import installed_games  # a bridge's service never loads the server

    games = installed_games()
    names = {"--game": list(games), "--map": [name for kind in games.values() for name in kind.maps]}.get(option, [])
    is_name = value.strip().lower() in map(str.lower, names)
    is_there = os.path.exists if option == "--game" else os.path.isfile  # Path raises on a name that is too long
    return not is_name and is_there(full_path(value))
