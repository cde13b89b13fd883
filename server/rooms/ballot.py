"""What may be played next, and the vote on it."""

from collections import Counter
from typing import NamedTuple

from pentapad.buttons import Direction

from ..games.game import Json, PlayerId
from ..games.registry import GAMES
from .settings import Settings

TILES_PER_PLAYER = 26  # what a map needs to find everyone a place to spawn
BUTTONS: tuple[Direction, ...] = ("up", "left", "right", "down")


class Choice(NamedTuple):
    game: str
    map: str | None


def next_maps(settings: Settings, game: str, players: int) -> list[str | None]:
    """The game's maps in the order they come up, leaving out those too small or far too large for this crowd."""
    areas = {name: terrain["width"] * terrain["height"] for name, terrain in settings.maps_of(game).items()}
    if not areas:
        return [None]
    smallest = min((area for area in areas.values() if area >= players * TILES_PER_PLAYER), default=max(areas.values()))
    usual = max(smallest, next(iter(areas.values())))
    names = list(areas)
    after = names.index(settings.map or names[0]) + 1 if (settings.map or names[0]) in names else 0
    return [name for name in names[after:] + names[:after] if smallest <= areas[name] <= 2 * usual]


class Ballot:
    """The first choice carries on with the same game, and wins if nobody votes or on a tie."""

    def __init__(self, settings: Settings, players: int) -> None:
        games = sorted(GAMES, key=lambda game: game != settings.game)
        maps = {game: next_maps(settings, game, players) for game in games}
        firsts = [Choice(game, maps[game][0]) for game in games]
        seconds = [Choice(game, name) for game in games for name in maps[game][1:2]]
        self.choices = dict(zip(BUTTONS, firsts + seconds, strict=False))
        self.votes: dict[PlayerId, Direction] = {}

    def vote(self, player: PlayerId, button: Direction) -> None:
        if button in self.choices:
            self.votes[player] = button

    def winner(self) -> Choice:
        tally = Counter(self.votes.values())
        return self.choices[max(self.choices, key=lambda button: tally[button])]

    def describe(self) -> list[Json]:
        tally = Counter(self.votes.values())
        return [
            {"button": button, "game": game, "title": GAMES[game].title, "votes": tally[button]}
            | ({"map": name} if name else {})
            for button, (game, name) in self.choices.items()
        ]
