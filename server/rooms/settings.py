"""What a room is set to: the host's choices, and what the server was started with."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ..games.game import GameKind, Json, Skill
from ..games.registry import GAMES

MAX_BOTS = 32


@dataclass
class Settings:
    game: str = "tanks"
    rules: Literal["classic", "party"] = "classic"
    map: str | None = None  # None, or a name that this game lacks, means the game's first
    teams: Literal["off", "two", "bots"] = "off"
    bots: int = 0
    skill: Skill = "normal"
    locked: bool = False
    paused: bool = False
    voting: bool = False
    options: Mapping[str, int] = field(default_factory=dict)  # passed to the game
    own_maps: Mapping[str, Json] = field(default_factory=dict)  # the tank map from --map FILE

    @property
    def kind(self) -> GameKind:
        return GAMES[self.game]

    @property
    def party(self) -> bool:
        return self.rules == "party"

    def maps_of(self, game: str) -> Mapping[str, Json]:
        return {**GAMES[game].maps, **self.own_maps} if game == "tanks" else GAMES[game].maps

    @property
    def map_name(self) -> str | None:
        maps = self.maps_of(self.game)
        return self.map if self.map in maps else next(iter(maps), None)
