"""One game, played at random through the guard, with a record of all that could be seen. check.py compares records."""

import math
from collections.abc import Iterator, Mapping, Sequence
from operator import methodcaller
from random import Random
from types import CodeType
from typing import Any, Literal, NamedTuple, NoReturn, get_args

from pentapad.buttons import RELEASED, Buttons
from pentapad.errors import PentapadError

from .encoding import from_json, to_json
from .faults import BUGS, BadAnswer, Fault
from .game import Bot, GameKind, Json, PlayerId, Refused, Setup, Skill
from .guard import GuardedGame, decision, new_bot

PEOPLE = ("ann", "bob", "cy", "di", "ed", "flo")
BOTS: Mapping[PlayerId, Skill] = {f"{skill}-bot": skill for skill in get_args(Skill)}
WAITS_MS = (1, 7, 16, 33, 33, 50, 100, 250, 1000)
SLICES_MS = (1, 2, 5, 16, 17, 100)
ODD_VALUES: Sequence[object] = (None, True, 0, 1, -1, 10**12, 0.5, "", "?", [], [0, 0], [-1, 10**6], ["a", None], {})
ROOMS_OWN_KEYS = ("tick", "mapDiff")

Manner = Literal["plain", "sliced", "curious"]  # the second cuts each wait into pieces; the third looks more often


class Case(NamedTuple):
    party: bool
    map: str | None
    has_teams: bool
    options: Mapping[str, object]
    seed: int

    def __str__(self) -> str:
        parts = ["party rules" if self.party else "classic rules", f"seed {self.seed}"]
        parts += [f"map {self.map}"] if self.map else []
        parts += ["teams"] if self.has_teams else []
        return ", ".join([*parts, *(f"{name}={value!r}" for name, value in self.options.items())])


class Failed(PentapadError):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Trial:
    """The same case gives the same moves, for as long as the game answers alike."""

    def __init__(self, kind: GameKind, case: Case, commands: Sequence[Json], manner: Manner) -> None:
        self.moves: list[str] = []  # as an author would write them
        self.sights: list[tuple[int, bytes]] = []  # how many moves had been made, and what there was to see
        self.manner, self.has_had_players = manner, False
        self._kind, self._case, self._commands = kind, case, commands
        self._rng, self._slicer = Random(f"moves {case.seed}"), Random(case.seed)
        self._held: dict[PlayerId, Buttons] = {}  # by those who are in the game
        self._saved: dict[PlayerId, object] = {}
        self._minds: dict[PlayerId, Bot] = {}
        self._teams: dict[PlayerId, int] = {}
        self._bots: set[PlayerId] = set()
        self._events: list[object] = []
        self._now = 0

    def play(self, ms: int, is_strict: bool = False) -> None:
        """Raises Failed."""
        kind, case, self._is_strict = self._kind, self._case, is_strict
        terrain = kind.maps[case.map] if case.map else None
        setup = Setup(Random(case.seed), case.party, terrain, self._teams, case.options, self._bots)
        self._game = GuardedGame(kind, setup, _fail)
        try:
            self._wait(self._rng.choice(WAITS_MS))  # a TV may be there before any player
            self._look()
            while self._now < ms:
                self._move()
                self._look()
            for player in list(self._held):
                self._leave(player)
            self._wait(max(WAITS_MS))
            self._look()
        except Failed:
            raise
        except BUGS as error:
            _fail(Fault.of(error))

    def _move(self) -> None:
        rng, luck = self._rng, self._rng.random()
        absent = [player for player in (*PEOPLE, *(BOTS if self._kind.new_bot else ())) if player not in self._held]
        people = [player for player in self._held if player not in BOTS]
        if absent and (luck < 0.06 or (luck < 0.3 and not people)):
            self._join(rng.choice(absent))
        elif luck < 0.08 and self._held:
            self._leave(rng.choice(list(self._held)))
        elif luck < 0.09 and people:
            self._drop_for_an_instant(rng.choice(people))
        elif luck < 0.5 and people:
            self._press(rng.choice(people), Buttons(*(rng.random() < 0.3 for _ in Buttons._fields)))
        elif luck < 0.7 and people and self._game.takes_commands:
            self._command(rng.choice(people))
        else:
            self._wait(rng.choice(WAITS_MS))
            self._let_bots_think()

    def _join(self, player: PlayerId) -> None:
        saved = self._saved.get(player)
        if self._case.has_teams:
            self._teams[player] = (*PEOPLE, *BOTS).index(player) % 2
        if player in BOTS:
            self._bots.add(player)
        self.moves.append(f"join({player!r}, {'None' if saved is None else 'saved'})")
        try:
            self._game.ask(lambda game: game.join(player, saved), may_refuse=True)
        except Refused as refusal:
            self.moves[-1] += f"  # refused: {refusal.message}"
            self._forget(player)
            return
        self._held[player], self.has_had_players = RELEASED, True
        if player in BOTS:
            self._minds[player] = new_bot(self._kind, player, BOTS[player], Random(self._rng.random()))

    def _leave(self, player: PlayerId) -> None:
        self.moves.append(f"saved = leave({player!r})")
        saved = self._game.ask(lambda game: game.leave(player))
        self._saved[player] = None if player in BOTS else saved
        del self._held[player]
        self._forget(player)

    def _forget(self, player: PlayerId) -> None:
        self._teams.pop(player, None)
        self._minds.pop(player, None)
        self._bots.discard(player)

    def _drop_for_an_instant(self, player: PlayerId) -> None:
        before = self._game.status(player)
        self._leave(player)
        self._join(player)
        after = self._game.status(player) if player in self._held else None
        if self._case.party and before and after and after.score < before.score:
            lost = f"{player} left with a score of {before.score}, and came back at once with {after.score}."
            raise BadAnswer(self._rules.join, f"{lost} Return it from leave(), and take it from `saved` here.")

    def _press(self, player: PlayerId, buttons: Buttons) -> None:
        if buttons != self._held[player]:
            self._held[player] = buttons
            held = ", ".join(f"{name}=True" for name, is_held in buttons._asdict().items() if is_held)
            self.moves.append(f"press({player!r}, Buttons({held}))")
            self._game.ask(lambda game: game.press(player, buttons))

    def _command(self, player: PlayerId) -> None:
        """One of the author's, perhaps spoilt, or one put together from the words in command() itself."""
        rng, words = self._rng, sorted({"type", *_words_in(getattr(self._rules.command, "__code__", None))})
        message = dict(rng.choice(self._commands)) if self._commands and rng.random() < 0.8 else {}
        keys = list(message) or words
        for key in rng.sample(keys, rng.randint(0, 1 if message else len(keys))):
            message[key] = rng.choice(rng.choice((words, ODD_VALUES)))
        if message and rng.random() < 0.1:
            del message[rng.choice(list(message))]
        self.moves.append(f"command({player!r}, {message!r})")
        try:
            self._game.ask(lambda _: self._rules.command(player, from_json(to_json(message))), may_refuse=True)
        except Refused as refusal:
            self.moves[-1] += f"  # refused: {refusal.message}"

    def _wait(self, ms: int) -> None:
        self._now += ms
        self.moves.append(f"advance({ms})")
        while ms:
            part = min(ms, self._slicer.choice(SLICES_MS)) if self.manner == "sliced" else ms
            self._game.ask(methodcaller("advance", part))
            self._events += map(list, self._game.take_events())
            ms -= part

    def _let_bots_think(self) -> None:
        for player, mind in self._minds.items():
            terrain, view = self._game.terrain() or {}, self._view(player if self._kind.views_differ else None)
            before = to_json([terrain, view])
            buttons = decision(mind, terrain, view, self._now)
            if to_json([terrain, view]) != before:
                raise BadAnswer(mind.decide, "decide() changed the terrain or the view, which others share.")
            self._press(player, buttons)

    def _look(self) -> None:
        events, self._events = [*self._events, *map(list, self._game.take_events())], []
        if self.manner == "curious":
            self._sight()
        self.sights.append((len(self.moves), to_json(self._sight() | {"take_events()": events})))

    def _sight(self) -> Json:
        viewers = [None, *self._held] if self._kind.views_differ else [None]
        sight: Json = {f"view({viewer!r})": self._view(viewer) for viewer in viewers}
        terrain = self._game.terrain()
        if self._is_strict:
            self._be_strict(sight, terrain)
        statuses = {player: self._game.status(player) for player in self._held}
        sight |= {f"status({player!r})": status and status._asdict() for player, status in statuses.items()}
        return sight | {"terrain()": terrain, "is_under_way()": self._game.is_under_way()}

    def _view(self, viewer: PlayerId | None) -> Json:
        state = self._game.state(viewer, {}, {})
        return state.data if state else {}

    def _be_strict(self, views: Json, terrain: Json | None) -> None:
        """What the server lets pass, since it has no time to look, but a screen would get wrong."""
        for label, view in views.items():
            if taken := [key for key in ROOMS_OWN_KEYS if key in view]:
                raise BadAnswer(self._rules.view, f"view() has the key {taken[0]!r}, which pentapad sets. Rename it.")
            _check_plain(view, self._rules.view, label)
        if not self.sights:
            _check_plain(terrain, self._rules.terrain, "terrain()")

    @property
    def _rules(self) -> Any:
        return self._game.rules


def _fail(fault: Fault) -> NoReturn:
    raise Failed(fault)


def _check_plain(value: object, function: object, label: str) -> None:
    """orjson and json, which a Pi Zero uses, each take some things that the other refuses."""
    if isinstance(value, dict):
        for key, part in value.items():
            if not isinstance(key, str):
                raise BadAnswer(function, f"{label} has the key {key!r:.40}. Use only text as keys.")
            _check_plain(part, function, f"{label}[{key!r}]")
    elif isinstance(value, list | tuple) and type(value) in (list, tuple):
        for index, part in enumerate(value):
            _check_plain(part, function, f"{label}[{index}]")
    elif not (isinstance(value, str | int | None) or (isinstance(value, float) and math.isfinite(value))):
        advice = "Use only dicts, lists, text, ordinary numbers, True, False and None."
        raise BadAnswer(function, f"{label} is {value!r:.40}, which not every computer can send. {advice}")


def _words_in(constant: object) -> Iterator[str]:
    if isinstance(constant, str) and constant.isidentifier():
        yield constant
    elif isinstance(constant, CodeType | tuple | frozenset):
        for part in constant.co_consts if isinstance(constant, CodeType) else constant:
            yield from _words_in(part)
