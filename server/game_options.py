"""Each game's own options, as flags of `play` and `serve` and as environment variables."""

import logging
from collections.abc import Container, Mapping, Set

import click

from pentapad.errors import Problem
from pentapad.names import printable

from .games.game import GameKind, Option
from .rooms.settings import long_name

PREFIX = "game_option_"  # keeps them apart from the command's own parameters
SWITCH_WORDS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}

log = logging.getLogger(__name__)


class Renamed(Option):
    """Under a longer name, since another game has its own. It always has a value, or it would get the other's."""


def options_of(games: dict[str, GameKind], our_flags: Set[str], asked_for: Container[str]) -> list[Option]:
    """Games share an option that they describe alike. Of two that differ, a game that was asked for keeps the flag.

    A game that wants one of the server's own flags is refused or, if it was not asked for, leaves `games`.
    """
    owners: dict[str, Option | None] = dict.fromkeys(our_flags)
    for kind in sorted(games.values(), key=lambda kind: kind.name not in asked_for):
        wanted = dict(owners)
        options = [_clear_of(owners, kind, option) for option in kind.options]
        flags = [(flag, option) for option in options for flag in _flags_of(option)]
        if taken := [flag for flag, option in flags if wanted.setdefault(flag, option) != option]:
            advice = "Give that Option another name, such as one that starts with the game's."
            problem = Problem(f"{printable(kind.title)} wants the flag {taken[0]}, which is taken.", advice)
            if kind.name in asked_for:
                raise problem
            log.warning("%s It is left out.", problem.cause)
            del games[kind.name]
        else:
            owners = wanted
    return list({option.name: option for option in owners.values() if option}.values())


def _clear_of(owners: Mapping[str, Option | None], kind: GameKind, option: Option) -> Option:
    is_another_games = any(owners.get(flag) not in (None, option) for flag in _flags_of(option))
    return Renamed(long_name(kind, option), *option[1:]) if is_another_games else option


def _flags_of(option: Option) -> list[str]:
    flag = flag_of(option)
    return [flag, f"--no-{flag[2:]}"] if isinstance(option.default, bool) else [flag]


def flag_of(option: Option) -> str:
    return f"--{option.name.replace('_', '-')}"


def as_parameter(option: Option) -> click.Option:
    flag, name = flag_of(option), PREFIX + option.name
    meaning = option.meaning + (f"  [env var: {option.variable}]" if option.variable else "")
    if isinstance(option.default, bool):
        return click.Option(["/".join(_flags_of(option)), name], default=None, help=meaning)
    metavar = "N" if isinstance(option.default, int) else "|".join(map(str, option.choices)) or "TEXT"
    default = "" if option.default == "" else f"  [default: {option.default}]"
    return click.Option([flag, name], metavar=metavar, help=meaning + default)


def read_value(option: Option, given: str | bool | None, environ: Mapping[str, str]) -> object:
    """From the flag, or else from the variable. None if neither is set."""
    if isinstance(given, bool):
        return given
    source = flag_of(option) if given is not None else option.variable or ""
    text = (environ.get(source, "") if given is None else given).strip()
    if given is None and not text:
        return option.default if isinstance(option, Renamed) else None
    value, allowed = _parse(option, text)
    if value is None:
        raise Problem(f'The option {source} cannot be "{printable(text)}".', f"Set {source} to {allowed}.")
    return value


def _parse(option: Option, text: str) -> tuple[object, str]:
    """The value or None, and what would have done."""
    choices = option.choices
    if isinstance(option.default, bool):
        return SWITCH_WORDS.get(text.lower()), "true or false"
    if choices and not isinstance(choices, range):
        matches = (choice for choice in choices if str(choice).lower() == text.lower())
        return next(matches, None), f"one of: {', '.join(map(str, choices))}"
    if isinstance(option.default, str):
        return text, "any text"
    number = int(text) if text.removeprefix("-").isdecimal() and len(text) < 20 else None
    if not choices:
        return number, "a whole number"
    return number if number in choices else None, f"a whole number from {choices[0]} to {choices[-1]}"
