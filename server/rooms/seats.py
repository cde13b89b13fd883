"""Who is in a room, and who may still come back to it."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from typing import Protocol

from pentapad.buttons import RELEASED, Buttons
from pentapad.names import name_key

from ..games.game import Json, PlayerId
from ..games.ids import short_ids

RESUME_MS = 120_000
MAX_PLAYERS = 128
MAX_AWAY = 1024

# Starting anywhere makes it unlikely that an id from before a restart means someone else after it.
_IDS = islice(short_ids(), secrets.randbelow(3000), None)


class Pad(Protocol):
    """The way to one player's controller."""

    def send(self, event: str, data: Json) -> None: ...

    def dismiss(self, event: str, message: str) -> None:
        """The room has taken this pad's seat away: tell it why, and close it."""


@dataclass(eq=False)
class Seat:
    name: str
    pad: Pad | None  # None is a bot
    skin: str | None = None
    id: PlayerId = field(default_factory=lambda: next(_IDS))
    token: str = field(default_factory=lambda: secrets.token_urlsafe(16), repr=False)
    look: int = 0
    team: int | None = None
    buttons: Buttons = RELEASED
    playing: bool = False  # in the game, not sitting out
    saved: object = None  # what this round's game gave when they left it
    never_rests: bool = False  # their own protocol has no way to sit out
    renamed_by_host: bool = False
    left_at: float = 0

    def label(self) -> Json:
        return {"name": self.name, "skin": self.skin} if self.skin else {"name": self.name}

    def describe(self) -> Json:
        """The seat as anyone may see it."""
        flags = {"team": self.team, "bot": self.pad is None or None, "resting": not self.playing or None}
        marks = {key: value for key, value in flags.items() if value is not None}
        return {"playerId": self.id, **self.label(), "look": self.look, **marks}


class Seats:
    def __init__(self) -> None:
        self.present: dict[PlayerId, Seat] = {}
        self.away: dict[str, Seat] = {}  # by token, longest away first

    def __iter__(self) -> Iterator[Seat]:
        return iter(list(self.present.values()))

    def __len__(self) -> int:
        return len(self.present)

    def people(self) -> list[Seat]:
        return [seat for seat in self.present.values() if seat.pad]

    def named(self, name: str) -> Seat | None:
        key = name_key(name)
        return next((seat for seat in self.present.values() if name_key(seat.name) == key), None)

    def with_token(self, token: str | None, now: float) -> Seat | None:
        self.forget_expired(now)
        return next((seat for seat in (*self.present.values(), *self.away.values()) if seat.token == token), None)

    def add(self, seat: Seat) -> None:
        """A returning player keeps their look if it is free, and a new one leaves absent players' looks alone."""
        returning = self.away.pop(seat.token, None)
        taken = {other.look for other in self.present.values()}
        if not returning or seat.look in taken:
            kept = {other.look for other in self.away.values()} if len(self.away) < 8 else set()
            seat.look = next(look for look in count() if look not in taken and look not in kept)
        self.present[seat.id] = seat

    def remove(self, seat: Seat, now: float, may_return: bool) -> None:
        del self.present[seat.id]
        if may_return:
            seat.left_at = now
            self.away[seat.token] = seat
        self.forget_expired(now)

    def forget_expired(self, now: float) -> None:
        while self.away:
            oldest = next(iter(self.away.values()))
            if now - oldest.left_at <= RESUME_MS and len(self.away) <= MAX_AWAY:
                return
            del self.away[oldest.token]
