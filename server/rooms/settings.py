"""What a room is set to: the host's choices, and what the server was started with."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from ..games.discover import DEFAULT_GAME, installed_games
from ..games.game import GameKind, Json, Option, Skill
from ..games.guard import capacities

Rules = Literal["classic", "party"]
Teams = Literal["off", "two", "bots"]
MAX_BOTS = 32

# With `game`, `map` and LISTS, these are the settings that the host's page offers, by their names in the API.
CHOICES: dict[str, Sequence[object]] = {
    "rules": get_args(Rules),
    "teams": get_args(Teams),
    "bots": range(MAX_BOTS + 1),
    "skill": get_args(Skill),
    "roundSeconds": range(10, 1801),
    "rounds": range(1000),
    **dict.fromkeys(("locked", "paused", "voting", "holdPodium", "privateRooms"), (False, True)),
}
LISTS = ("gamesIn", "mapsIn")  # each takes any number of its choices


@dataclass
class Settings:
    game: str = DEFAULT_GAME
    rules: Rules = "classic"
    map: str | None = None  # None, or a name that this game lacks, means the game's first
    teams: Teams = "off"
    bots: int = 0
    skill: Skill = "normal"
    locked: bool = False
    paused: bool = False
    voting: bool = False
    round_seconds: int = 180
    rounds: int = 0  # 0 is endless
    games_in: Sequence[str] = ()  # none means all
    maps_in: Sequence[str] = ()  # in their order of play; a game that has none of them has all of its own in
    hold_podium: bool = False
    private_rooms: bool = True  # only the main room's counts

    # A host cannot change the rest, and all rooms share them.
    games: dict[str, GameKind] = field(default_factory=lambda: dict(installed_games()))
    options: Mapping[str, object] = field(default_factory=dict)  # for the games, where not their defaults
    own_maps: Mapping[str, Mapping[str, Json]] = field(default_factory=dict)  # from --map FILE, by game
    seed: int | None = None

    # What a game's own protocol has asked for, in a room that it made.
    made_with: Mapping[str, object] = field(default_factory=dict)  # further options
    extra_bots: int = 0  # however many people there are

    @property
    def kind(self) -> GameKind:
        return self.games[self.game]

    @property
    def party(self) -> bool:
        return self.rules == "party"

    def options_for(self, kind: GameKind) -> dict[str, object]:
        given = self.options
        return {
            each.name: given.get(long_name(kind, each), given.get(each.name, each.default)) for each in kind.options
        }

    def maps_of(self, game: str) -> Mapping[str, Json]:
        return {**self.games[game].maps, **self.own_maps.get(game, {})}

    @property
    def map_name(self) -> str | None:
        maps = self.maps_of(self.game)
        return self.map if self.map in maps else next(iter(maps), None)

    def move_to_chosen_game(self) -> None:
        if self.game not in self.chosen_games():
            self.game = self.chosen_games()[0]

    def move_to_chosen_map(self) -> None:
        if (chosen := self.chosen_maps(self.game)) and self.map not in chosen:
            self.map = self.map_name if self.map_name in chosen else chosen[0]

    def chosen_maps(self, game: str) -> list[str]:
        maps = self.maps_of(game)
        return [name for name in self.maps_in if name in maps]

    def chosen_games(self) -> list[str]:
        return [game for game in self.games if game in self.games_in] or list(self.games)

    def capacities(self, game: str) -> dict[str, int]:
        """How many players each of the game's maps suits, if the game says."""
        return capacities(self.games[game], self.maps_of(game))

    def choices(self, game: object = None) -> dict[str, Sequence[object]]:
        """The values that each setting may take, with the maps of `game` if that is a game."""
        maps = self.maps_of(game if isinstance(game, str) and game in self.games else self.game)
        all_maps = [name for each in self.games for name in self.maps_of(each)]
        return {"game": list(self.games), "map": list(maps), "gamesIn": list(self.games), "mapsIn": all_maps, **CHOICES}

    def get(self, key: str) -> object:
        return getattr(self, attribute_for(key))

    def set(self, key: str, value: object) -> None:
        setattr(self, attribute_for(key), value)


def long_name(kind: GameKind, option: Option) -> str:
    """What an option is called when another game has taken its name."""
    return f"{re.sub('[^a-z0-9]', '_', kind.name.lower())}_{option.name}"


def attribute_for(key: str) -> str:
    """The API's roundSeconds is round_seconds here and on the command line."""
    return re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", key)


def is_allowed(key: str, choices: Sequence[object], value: object) -> bool:
    if key not in LISTS:
        return is_one_of(choices, value)
    return isinstance(value, list) and len(value) <= len(choices) and all(is_one_of(choices, item) for item in value)


def is_one_of(choices: Sequence[object], value: object) -> bool:
    """Strictly: True is not 1."""
    return any(type(value) is type(choice) and value == choice for choice in choices)
