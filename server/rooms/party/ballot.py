"""What may be played next, and the vote on it."""

from collections import Counter
from collections.abc import Container
from random import Random
from typing import NamedTuple

from pentapad.buttons import Direction

from ...games.game import Json, PlayerId
from ..settings import Settings

BUTTONS: tuple[Direction, ...] = ("up", "left", "right", "down")
TOO_LARGE = 2  # a map this many times the usual size is offered only to a crowd that needs it


class Choice(NamedTuple):
    game: str
    map: str | None


def next_maps(settings: Settings, game: str, players: int) -> list[str | None]:
    """The game's maps in the order they come up, leaving out those too small or far too large for this crowd."""
    chosen, sizes = settings.chosen_maps(game), settings.capacities(game)
    names = chosen or list(settings.maps_of(game))
    if not names:
        return [None]
    current = settings.map_name if game == settings.game else settings.map or names[0]
    after = names.index(current) + 1 if current in names else 0
    in_turn = names[after:] + names[:after]
    if chosen or not sizes:  # the host knows the crowd
        return [*in_turn]
    smallest = min((size for size in sizes.values() if size >= players), default=max(sizes.values()))
    usual = max(smallest, sizes[names[0]])
    return [name for name in in_turn if smallest <= sizes[name] <= max(usual, TOO_LARGE * usual)]


def games_on_offer(settings: Settings, turn: int, off_ballot: Container[str]) -> list[str]:
    """The current game, then as many others as fit. If there are more, each `turn` offers the next ones."""
    games = [game for game in settings.chosen_games() if game not in off_ballot] or [settings.game]
    first = settings.game if settings.game in games else games[0]
    others, places = [game for game in games if game != first], len(BUTTONS) - 1
    start = turn * places % len(others) if len(others) > places else 0
    return [first, *(others[start:] + others[:start])[:places]]


class Ballot:
    """The first choice carries on with the same game, and wins if nobody votes. A tie is drawn by lot."""

    def __init__(self, settings: Settings, players: int, turn: int, off_ballot: Container[str]) -> None:
        self._games = settings.games
        maps = {game: next_maps(settings, game, players) for game in games_on_offer(settings, turn, off_ballot)}
        firsts = [Choice(game, names[0]) for game, names in maps.items()]
        seconds = [Choice(game, name) for game, names in maps.items() for name in names[1:2]]
        self.choices = dict(zip(BUTTONS, firsts + seconds, strict=False))
        self.default = firsts[0]
        self.votes: dict[PlayerId, Direction] = {}
        self.tied: list[Direction] = []
        self.drawn: Direction | None = None

    def vote(self, player: PlayerId, button: Direction) -> None:
        if button in self.choices and not self.drawn:
            self.votes[player] = button

    def leaders(self) -> list[Direction]:
        tally = Counter(self.votes.values())
        return [button for button in self.choices if tally[button] == max(tally.values(), default=None)]

    def draw_lot(self, rng: Random) -> None:
        self.tied = self.leaders()
        self.drawn = rng.choice(self.tied)

    def winner(self) -> Choice:
        button = self.drawn or next(iter(self.leaders()), None)
        return self.choices[button] if button else self.default

    def describe(self) -> list[Json]:
        tally = Counter(self.votes.values())
        return [
            {"button": button, "game": game, "title": self._games[game].title, "votes": tally[button]}
            | ({"map": name} if name else {})
            for button, (game, name) in self.choices.items()
        ]
