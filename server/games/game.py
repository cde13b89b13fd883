"""What a room needs from a game, and what it gives one."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, Literal, NamedTuple, Protocol, Self

from pentapad.buttons import Buttons
from pentapad.errors import Refused as Refused

from .dialect import Dialect, Route
from .encoding import Json as Json
from .ids import PlayerId as PlayerId
from .ids import short_ids

Skill = Literal["easy", "normal", "hard"]

# What the room and Socket.IO say to screens and pads. A game that said one of them would garble the page.
RESERVED_EVENTS = frozenset(
    {"GAME", "GAME_FAULT", "ROOM", "ROSTER", "ROUND", "PLAYER_JOINED", "PLAYER_LEFT", "TURNED_AWAY", "GAMEPADS_SERVED"}
    | {"MAP", "STATE", "TERRAIN", "VIEW", "RECORDS", "OFFERS", "OFFER"}
    | {"YOU", "REGISTERED", "REGISTER_REJECTED", "INPUT_DROPPED", "REMOVED", "REPLACED"}
    | {"connect", "connect_error", "disconnect"}
)


class _EventFields(NamedTuple):
    name: str
    data: Json
    to: PlayerId | None = None  # one player's pad; None is every screen
    name_in: str | None = None  # a field of `data` that holds a player's id, which the room swaps for the name


class Event(_EventFields):
    """Something that has happened. It is checked as it is made, so that a mistake points to the line that made it."""

    def __new__(cls, name: str, data: Json, to: PlayerId | None = None, name_in: str | None = None) -> Self:
        if not isinstance(name, str) or name in RESERVED_EVENTS:
            raise ValueError(f"An event cannot be called {name!r}. Choose a name that pentapad does not use itself.")
        if not isinstance(data, dict):
            raise TypeError(f"The data of the event {name} must be a dict, such as {{}}.")
        return super().__new__(cls, name, data, to, name_in)


TERRAIN_CHANGED = "TERRAIN_CHANGED"
"""An Event whose data is one changed cell: `x`, `y` and whatever else. Screens get them as `mapDiff`."""

NEW_TERRAIN = Event("NEW_TERRAIN", {})
"""Makes the room send `terrain()` again."""

ROUND_OVER = Event("ROUND_OVER", {})
"""Under party rules, ends the round before its time is up. The room ranks the players by score."""

RECORD_ATTEMPT = "RECORD_ATTEMPT"
ABSENT_SCORE = "ABSENT_SCORE"
FOR_THE_ROOM = (ROUND_OVER.name, RECORD_ATTEMPT, ABSENT_SCORE)  # screens never get these


def timed(player: PlayerId, title: str, ms: int) -> Event:
    """A result such as "Fastest lap". The room keeps the shortest time for each title, as this computer's record."""
    return Event(RECORD_ATTEMPT, {"player": player, "title": str(title), "value": int(ms), "isTime": True})


def counted(player: PlayerId, title: str, count: int) -> Event:
    """The same for a result of which more is better, such as "Longest rally"."""
    return Event(RECORD_ATTEMPT, {"player": player, "title": str(title), "value": int(count), "isTime": False})


def absent_score(player: PlayerId, score: int) -> Event:
    """Changes the score of someone who has left this round. Otherwise it stays as it was when they left."""
    return Event(ABSENT_SCORE, {"player": player, "score": int(score)})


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
    is_waiting: bool = False  # they cannot move, though they are not out: in a queue, say, or between two races
    who: PlayerId | None = None  # the room puts this player's name for "{who}" in the note


@dataclass(frozen=True)
class Setup:
    rng: Random
    party: bool = False
    map: Json | None = None  # one of the kind's `maps`, or the host's own file
    teams: Mapping[PlayerId, int] = field(default_factory=dict)  # kept up to date by the room; empty with no teams
    options: Mapping[str, Any] = field(default_factory=dict)  # the values of the kind's `options`, by name
    bots: Container[PlayerId] = frozenset()  # kept up to date by the room, so that a game can put people first
    ids: Iterator[str] = field(default_factory=short_ids)  # for the game's pieces; unique across a room's rounds
    looks: Mapping[PlayerId, int] = field(default_factory=dict)  # kept up to date by the room


class Game(Protocol):
    """One game in one room. Its time starts at 0 and moves only in `advance`.

    It may also have either of these:

    command(player, message)   An order that is not a button, from a stranger: check it. May raise Refused.
    is_under_way() -> bool     False in a lobby or a countdown. The round's clock waits, and nobody is sat out.
    """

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


class Option(NamedTuple):
    """One of a game's own settings. `Option("big_boots", False, "...")` becomes the flag --big-boots."""

    name: str
    default: bool | int | str
    meaning: str  # its line in --help
    choices: range | Sequence[str] = ()  # empty allows any value of the default's type
    variable: str | None = None  # an environment variable that also sets it


@dataclass(frozen=True)
class GameKind:
    """All that the server knows of a game. Its folder's game.py calls it KIND."""

    name: str
    title: str
    hint: str  # how to play, in one line on the TV
    new_game: Callable[[Setup], Game]
    new_bot: Callable[[PlayerId, Skill, Random], Bot] | None = None
    maps: Mapping[str, Json] = field(default_factory=dict)
    has_teams: bool = False
    views_differ: bool = False  # if not, one view serves the TV and every bot
    terrain_event: str = "TERRAIN"
    view_event: str = "VIEW"
    named_lists: tuple[str, ...] = ()  # lists in a view to whose rows the room adds `name` and `skin`
    drawing: str = "index.js"  # a file in the game's folder
    options: Sequence[Option] = ()
    read_map: Callable[[bytes], Json] | None = None  # for --map FILE; it raises Problem for a bad one
    capacity: Callable[[Json], int] | None = None  # how many players a map suits; without it, any map suits any crowd
    dialects: Sequence[Dialect] = ()  # protocols of its own
    routes: Sequence[Route] = ()  # and HTTP requests that it answers
    pages: Mapping[str, str] = field(default_factory=dict)  # by path, the script in its folder that makes each page
    keeps_top_score: bool = True  # a round's best score is a record; not for a game that ends at a fixed score

    # The server fills these in as it loads the game.
    folder: Path | None = None
    edition: str = "1"  # changes with the folder's files, so that a TV fetches the drawing again
