"""[play] in the settings file: the options of `play` and `serve`, as their defaults."""

import os
from collections.abc import Iterable

import click

from pentapad.settings import Table, folded

from .games.discover import installed_games

PATHS = ("game", "map", "logo")
ONLY_FOR_PLAY = ("serial", "no-browser")  # `serve` passes over these


def games_in(table: Table) -> list[str]:
    return [_beside_the_file(table, text) for text in table.texts("game")]


def defaults_from(table: Table, context: click.Context, parameters: Iterable[click.Parameter]) -> dict[str, object]:
    """By each parameter's name. A key is a flag without its dashes, and _ may stand for -."""
    by_key = {flag.removeprefix("--"): each for each in parameters for flag in (*each.opts, *each.secondary_opts)}
    known = [key for key in (*by_key, *ONLY_FOR_PLAY) if key not in ("config", "help", "-h")]
    typed_keys = table.keys()
    table.allow(*known, *(key for key in map(folded, typed_keys) if key.replace("_", "-") in known))
    defaults: dict[str, object] = {}
    for typed in typed_keys:
        key = folded(typed).replace("_", "-")
        if (parameter := by_key.get(key)) and parameter.name:
            if parameter.name in defaults:
                raise table.mistake(typed, "repeats an earlier line", "Delete one of the two.")
            defaults[parameter.name] = _value(table, typed, key, parameter)
            try:
                parameter.type_cast_value(context, defaults[parameter.name])
            except click.BadParameter as error:
                raise table.mistake(typed, "cannot have that value", error.message) from None
    return defaults


def _value(table: Table, typed: str, key: str, parameter: click.Parameter) -> object:
    if isinstance(parameter, click.Option) and parameter.is_flag:
        return table.flag(typed) != (f"--{key}" in parameter.secondary_opts)
    value = table.value(typed)
    if parameter.multiple:
        return [_beside_the_file(table, text) if key in PATHS else text for text in table.texts(typed)]
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    text = str(value) if type(value) in (int, float) else table.text(typed) or ""
    return _beside_the_file(table, text) if key in PATHS else text


def _beside_the_file(table: Table, text: str) -> str:
    """A path starts from the settings' folder, wherever the command is run. A bare word may be a name instead."""
    games = installed_games()
    names = {name.lower() for kind in games.values() for name in (kind.name, *kind.maps)}
    path = os.path.join(table.file.parent, os.path.expanduser(text))  # noqa: PTH111, PTH118 (Path raises on odd text)
    return path if text.lower() not in names and (os.path.exists(path) or "." in text or "/" in text) else text  # noqa: PTH110
