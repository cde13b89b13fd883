"""What a room needs from a game, and what it gives one."""

from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal, NamedTuple, Protocol

from pentapad.buttons import Buttons
from pentapad.errors import Refused as Refused

from .ids import short_ids

PlayerId = str
Json = dict[str, Any]
Skill = Literal["easy", "normal", "hard"]


class Event(NamedTuple):
    name: str
    data: Json
    to: PlayerId | None = None  # one player's pad; None is every screen
    name_in: str | None = None  # a field of `data` that holds a player's id, which the room swaps for the name


TERRAIN_CHANGED = "TERRAIN_CHANGED"
"""An Event whose data is one changed cell: `x`, `y` and whatever else. Screens get them as `mapDiff`."""

NEW_TERRAIN = Event("NEW_TERRAIN", {})
"""Makes the room send `terrain()` again."""

ROUND_OVER = Event("ROUND_OVER", {})
"""Under party rules, ends the round before its time is up. The room ranks the players by score."""


def you_hit(player: PlayerId, hp: int, by: PlayerId) -> Event:
    return Event("YOU_HIT", {"hpRemaining": hp, "shotBy": by}, player, "shotBy")


def you_died(player: PlayerId, respawn_ms: int, by: PlayerId) -> Event:
    return Event("YOU_DIED", {"respawnInMs": respawn_ms, "killedBy": by}, player, "killedBy")


def you_spawned(player: PlayerId, life_id: str, position: Json) -> Event:
    return Event("YOU_SPAWNED", {"tankId": life_id, "position": position}, player)


class Status(NamedTuple):
    """One player, as their own pad shows them."""

    score: int
    hp: int = 0
    max_hp: int = 0
    back_in_ms: int | None = None  # while waiting to return
    note: str = ""  # a few words, such as "Overheated"
    life_id: str = ""  # these two answer a registration, as tankId and spawnPosition
    position: tuple[int, int] = (0, 0)


@dataclass(frozen=True)
class Setup:
    rng: Random
    party: bool = False
    map: Json | None = None  # one of the kind's `maps`, or the host's own file
    teams: Mapping[PlayerId, int] = field(default_factory=dict)  # kept up to date by the room; empty with no teams
    options: Mapping[str, int] = field(default_factory=dict)  # the game's own, such as the size of a maze
    bots: Container[PlayerId] = frozenset()  # kept up to date by the room, so that a game can put people first
    ids: Iterator[str] = field(default_factory=short_ids)  # for the game's pieces; unique across a room's rounds


class Game(Protocol):
    """One game in one room. Its time starts at 0 and moves only in `advance`."""

    def join(self, player: PlayerId, saved: Any) -> None:
        """`saved` is what this same game's `leave` returned for the player, or None. May raise Refused."""

    def leave(self, player: PlayerId) -> object:
        """Returns what the player gets back if they return."""

    def press(self, player: PlayerId, buttons: Buttons) -> None:
        """The buttons have changed. Act at once, and let a tap count however short it is."""

    def advance(self, ms: int) -> None:
        """The outcome must not depend on how time is sliced into calls."""

    def terrain(self) -> Json:
        """What is large and slow to change."""

    def view(self, viewer: PlayerId | None) -> Json:
        """A new snapshot for one player, or with None for the TV. It changes nothing."""

    def status(self, player: PlayerId) -> Status: ...

    def take_events(self) -> list[Event]: ...


class Bot(Protocol):
    def decide(self, terrain: Json, view: Json, now_ms: int) -> Buttons:
        """Called about 30 times a second, between people's presses: be quick, and change neither argument."""


@dataclass(frozen=True)
class GameKind:
    """A game's line in the registry."""

    name: str
    title: str
    hint: str  # how to play, in one line on the TV
    new_game: Callable[[Setup], Game]
    new_bot: Callable[[PlayerId, Skill, Random], Bot]
    maps: Mapping[str, Json] = field(default_factory=dict)
    has_teams: bool = False
    views_differ: bool = False  # if not, one view serves the TV and every bot
    terrain_event: str = "TERRAIN"
    view_event: str = "VIEW"
    named_lists: tuple[str, ...] = ()  # lists in a view to whose rows the room adds `name` and `skin`
