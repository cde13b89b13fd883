"""What a room is set to: the host's choices, and what the server was started with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from ..games.discover import DEFAULT_GAME, installed_games
from ..games.game import GameKind, Json, Skill
from ..games.guard import capacities

Rules = Literal["classic", "party"]
Teams = Literal["off", "two", "bots"]
MAX_BOTS = 32

# With `game` and `map`, these are the settings that the command line and the host's page offer.
CHOICES: dict[str, Sequence[object]] = {
    "rules": get_args(Rules),
    "teams": get_args(Teams),
    "bots": range(MAX_BOTS + 1),
    "skill": get_args(Skill),
    **dict.fromkeys(("locked", "paused", "voting"), (False, True)),
}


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

    # A host cannot change the rest, and all rooms share them.
    games: dict[str, GameKind] = field(default_factory=lambda: dict(installed_games()))
    options: Mapping[str, object] = field(default_factory=dict)  # for the games, where not their defaults
    own_maps: Mapping[str, Mapping[str, Json]] = field(default_factory=dict)  # from --map FILE, by game
    seed: int | None = None

    @property
    def kind(self) -> GameKind:
        return self.games[self.game]

    @property
    def party(self) -> bool:
        return self.rules == "party"

    def maps_of(self, game: str) -> Mapping[str, Json]:
        return {**self.games[game].maps, **self.own_maps.get(game, {})}

    @property
    def map_name(self) -> str | None:
        maps = self.maps_of(self.game)
        return self.map if self.map in maps else next(iter(maps), None)

    def capacities(self, game: str) -> dict[str, int]:
        """How many players each of the game's maps suits, if the game says."""
        return capacities(self.games[game], self.maps_of(game))

    def choices(self, game: object = None) -> dict[str, Sequence[object]]:
        """The values that each setting may take, with the maps of `game` if that is a game."""
        maps = self.maps_of(game if isinstance(game, str) and game in self.games else self.game)
        return {"game": list(self.games), "map": list(maps), **CHOICES}


def is_one_of(choices: Sequence[object], value: object) -> bool:
    """Strictly: True is not 1."""
    return any(type(value) is type(choice) and value == choice for choice in choices)
