"""Who is in a room now, and what waits for those who return to this round."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from pentapad.buttons import RELEASED, Buttons
from pentapad.names import name_key

from ..games.game import Json, PlayerId
from .guests import Guest
from .scanner import Scanner

MAX_PLAYERS = 128
MAX_VACATED = 1024
SHORT_ABSENCE_SECONDS = 120  # a name, a round and an empty room each wait this long for someone to come back


class Pad(Protocol):
    """The way to one player's controller."""

    def send(self, event: str, data: Json) -> None: ...

    def dismiss(self, event: str | None, message: str) -> None:
        """The room has taken this pad's seat away: close it, and if there is an event, tell it why."""


@dataclass(eq=False)
class Seat:
    """A guest's place in this round's game, or a bot's."""

    guest: Guest
    is_bot: bool = False
    pad: Pad | None = None  # None for a bot, and through a drop
    name: str = ""
    look: int = 0
    skin: str | None = None
    team: int | None = None
    buttons: Buttons = RELEASED
    buttons_in_game: Buttons = RELEASED  # what the game last heard; it hears nothing while it stands still
    playing: bool = False  # in the game, not sitting out
    saved: object = None  # what this round's game gave when they left it
    score_on_leaving: float | None = None
    never_rests: bool = False  # their own protocol has no way to sit out
    is_returning: bool = False
    has_pressed: bool = False
    scanner: Scanner | None = None  # for someone who plays with one or two switches

    def __post_init__(self) -> None:
        self.id: PlayerId = self.guest.id

    @property
    def is_here(self) -> bool:
        """A person who is connected, and not silent."""
        return self.pad is not None and self.guest.away_since is None

    def label(self) -> Json:
        return {"name": self.name, "skin": self.skin} if self.skin else {"name": self.name}

    def describe(self) -> Json:
        """The seat as anyone may see it."""
        flags = {"bot": self.is_bot, "resting": not self.playing, "away": not self.is_bot and self.pad is None}
        team = {} if self.team is None else {"team": self.team}
        raised = {flag: True for flag, is_so in flags.items() if is_so}
        return {"playerId": self.id, **self.label(), "look": self.look, **team, **raised}


class Seats:
    def __init__(self) -> None:
        self.present: dict[PlayerId, Seat] = {}
        self.vacated: dict[PlayerId, Seat] = {}  # in this round, the longest ago first
        self.spare_bots: dict[str, Seat] = {}  # those that have given way in this round, by name

    def __iter__(self) -> Iterator[Seat]:
        return iter(list(self.present.values()))

    def __len__(self) -> int:
        return len(self.present)

    def people(self) -> list[Seat]:
        return [seat for seat in self.present.values() if not seat.is_bot]

    def named(self, name: str) -> Seat | None:
        key = name_key(name)
        return next((seat for seat in self.present.values() if name_key(seat.name) == key), None)

    def of(self, guest: Guest) -> Seat:
        return self.present.get(guest.id) or self.vacated.get(guest.id) or Seat(guest)

    def add(self, seat: Seat) -> None:
        self.vacated.pop(seat.id, None)
        if seat.is_bot:
            self.spare_bots.pop(seat.name, None)
        self.present[seat.id] = seat

    def remove(self, seat: Seat) -> None:
        del self.present[seat.id]
        if seat.guest.tokens:
            self.vacated[seat.id] = seat
        elif seat.is_bot and not seat.guest.is_removed:
            self.spare_bots[seat.name] = seat
        if len(self.vacated) > MAX_VACATED:
            del self.vacated[next(iter(self.vacated))]
