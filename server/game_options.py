"""Each game's own options, as flags of `play` and `serve` and as environment variables."""

from collections.abc import Container, Iterable, Mapping

import click

from pentapad.errors import Problem
from pentapad.names import printable

from .games.game import GameKind, Option

PREFIX = "game_option_"  # keeps them apart from the command's own parameters
SWITCH_WORDS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


def options_of(kinds: Iterable[GameKind], our_flags: Container[str]) -> list[Option]:
    """Games may share an option, if they describe it alike."""
    options: dict[str, Option] = {}
    for kind in kinds:
        for option in kind.options:
            if flag_of(option) in our_flags or options.setdefault(option.name, option) != option:
                advice = "Give that Option another name, such as one that starts with the game's."
                raise Problem(f"{printable(kind.title)} wants the flag {flag_of(option)}, which is taken.", advice)
    return list(options.values())


def flag_of(option: Option) -> str:
    return f"--{option.name.replace('_', '-')}"


def as_parameter(option: Option) -> click.Option:
    flag, name = flag_of(option), PREFIX + option.name
    if isinstance(option.default, bool):
        return click.Option([f"{flag}/--no-{flag[2:]}", name], default=None, help=option.meaning)
    metavar = "N" if isinstance(option.default, int) else "|".join(map(str, option.choices)) or "TEXT"
    return click.Option([flag, name], metavar=metavar, help=f"{option.meaning}  [default: {option.default}]")


def read_value(option: Option, given: str | bool | None, environ: Mapping[str, str]) -> object:
    """From the flag, or else from the variable. None if neither is set."""
    if isinstance(given, bool):
        return given
    source = flag_of(option) if given is not None else option.variable or ""
    text = (environ.get(source, "") if given is None else given).strip()
    if given is None and not text:
        return None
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
