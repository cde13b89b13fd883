"""`pentapad.testing.check_game`: plays any game at random, in several ways that must all come out the same."""

import os
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, product

from .discover import load_folder
from .encoding import from_json
from .game import GameKind, Json
from .trial import Case, Failed, Manner, Trial
from .watchdog import game_packages, watchdog

MOVES_SHOWN = 6

# Each replay differs from the first play in one way, so a difference has one cause.
REPLAYS: dict[Manner, str] = {
    "plain": "The same seed and moves gave another game. Use setup.rng and advance() in place of the random and time "
    "modules, keep the game's state in self, and sort a set before you go through it.",
    "sliced": "The game changes with how time is sliced: one long advance() must do the same as many short ones.",
    "curious": "Looking at the game changed it: view(), terrain() and status() must change nothing.",
}


def check_game(
    game: GameKind | str | os.PathLike[str],
    *,
    seconds: int = 30,
    seeds: int = 2,
    options: Mapping[str, object] | None = None,
    commands: Sequence[Json] = (),
) -> None:
    """Play a game, or a folder's, at random. Raises AssertionError at the first thing that would go wrong in a room.

    Each map is played under both rules, and with teams if there are any: `seeds` times, for `seconds` of the game's
    own time. `options` are for its own Options. `commands` are good messages for its command(), to be sent as they
    are and spoilt.
    """
    __tracebackhide__ = True  # pytest then shows the author's call, and not this function
    with watchdog():
        kind = game if isinstance(game, GameKind) else load_folder(game)
        package = getattr(kind.new_game, "__module__", "").partition(".")[0]
        game_packages.update({package} - {"pentapad", "functools", ""})
        for case in _cases(kind, seeds, options or {}):
            if complaint := _complaint(kind, case, seconds * 1000, commands):
                raise AssertionError(f"{complaint}\nThis was under {case}.")


def _cases(kind: GameKind, seeds: int, given: Mapping[str, object]) -> Iterator[Case]:
    options = {option.name: option.default for option in kind.options} | dict(given)
    maps: list[str | None] = [*kind.maps] or [None]
    seed = count(1)
    for _, party, name, has_teams in product(range(seeds), (True, False), maps, sorted({False, kind.has_teams})):
        yield Case(party, name, has_teams, options, next(seed))


def _complaint(kind: GameKind, case: Case, ms: int, commands: Sequence[Json]) -> str | None:
    first = trial = Trial(kind, case, commands, "plain")
    try:
        first.play(ms, is_strict=True)
        if not first.has_had_players:
            return f"Nobody could play: join() refused everyone.{_last_moves(first.moves)}"
        for manner, cause in REPLAYS.items():
            trial = Trial(kind, case, commands, manner)
            trial.play(ms)
            if difference := _first_difference(first, trial):
                return f"{cause}\n{difference}"
    except Failed as failure:
        earlier = "" if trial is first else _first_difference(first, trial)
        bug = f"{failure.fault}\n    {failure.fault.source}{_last_moves(trial.moves)}"
        return f"{REPLAYS[trial.manner]}\n{earlier}" if earlier else bug
    return None


def _first_difference(first: Trial, second: Trial) -> str | None:
    for (moves, one), (_, other) in zip(first.sights, second.sights, strict=False):
        if one != other:
            return (
                f"First difference: {_difference(from_json(one), from_json(other))}{_last_moves(first.moves[:moves])}"
            )
    return None


def _difference(one: object, other: object, label: str = "") -> str:
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        one, other = dict(enumerate(one)), dict(enumerate(other))
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        for key in one:
            if repr(one[key]) != repr(other[key]):
                return _difference(one[key], other[key], f"{label}[{key!r}]" if label else key)
    return f"{label or 'the game'} was {one!r:.200}, and then {other!r:.200}."


def _last_moves(moves: Sequence[str]) -> str:
    return "\nThe last moves were:" + "".join(f"\n    {move}" for move in moves[-MOVES_SHOWN:]) if moves else ""
