"""An event: a room's guests, its host's choices and its finished rounds. It keeps the store up to date."""

import secrets
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Protocol

from ..games.game import Json, PlayerId
from . import ranking
from .guests import Guest, Guests

MAX_GUESTS = 10_000
MAX_GUESTS_IN_PRIVATE_ROOM = 1000
STANDINGS_SHOWN = 200


@dataclass
class Particulars:
    """What there is to know of an event beside its guests and rounds. The store keeps these fields by name."""

    id: str = field(default_factory=lambda: secrets.token_hex(8))
    port: int = 0
    command: str = "serve"
    started_at: float = 0  # times are in epoch seconds
    played_at: float = 0
    saved_at: float = 0
    boot: str = ""  # which start of the computer last ran it, if the system says
    choices: Json = field(default_factory=dict)  # settings that the host chose
    next_round: Json = field(default_factory=dict)  # the game and map that podiums have led to since

    # Only a private room has these.
    code: str | None = None
    first_game: str | None = None
    key_hash: str | None = None
    maker: str | None = None  # an address
    is_closed: bool = False


@dataclass
class Result:
    """A finished round. The store keeps these fields by name."""

    number: int
    game: str
    map: str | None
    finished_at: float
    ledger: list[ranking.Line]


class Store(Protocol):
    """Each method returns at once. Changes are written in order, and `then` is called once one is, or cannot be."""

    def save_event(self, particulars: Particulars) -> None: ...
    def save_guest(self, event: str, guest: Guest) -> None: ...
    def save_result(self, event: str, result: Result, then: Callable[[], None]) -> None: ...
    def delete_guest(self, event: str, guest: Guest) -> None: ...
    def delete_event(self, event: str) -> None: ...


class EventRecord:
    """Without a store, it lasts as long as its room."""

    def __init__(
        self,
        particulars: Particulars,
        now: Callable[[], float],
        store: Store | None = None,
        guests: Iterable[Guest] = (),
        results: Iterable[Result] = (),
    ) -> None:
        self.particulars, self._now, self._store = particulars, now, store
        self.max_guests = MAX_GUESTS_IN_PRIVATE_ROOM if particulars.code else MAX_GUESTS
        self.guests = Guests(guests)
        self.guests.on_change, self.guests.on_forget = self._save_guest, self._delete_guest
        self.results = list(results)
        self._points: Counter[PlayerId] = Counter()
        for result in self.results:
            self._points.update(ranking.points(result.ledger))
        self._mark_as_played(self._points)

    @property
    def next_number(self) -> int:
        return self.results[-1].number + 1 if self.results else 1

    def points(self) -> Counter[PlayerId]:
        return self._points

    def standings(self) -> list[Json]:
        guests = (self.guests.by_id.get(player) for player, _ in self._points.most_common())
        shown = islice((guest for guest in guests if guest and not guest.is_removed), STANDINGS_SHOWN)
        return [
            {"playerId": guest.id, "name": guest.name, "look": guest.look, "points": self._points[guest.id]}
            for guest in shown
        ]

    def add_result(self, game: str, map_name: str | None, ledger: list[ranking.Line], then: Callable[[], None]) -> None:
        """`then` is called when it is safe to show."""
        result = Result(self.next_number, game, map_name, self._now(), ledger)
        self.results.append(result)
        self._points.update(ranking.points(ledger))
        self._mark_as_played(line.player for line in ledger)
        self.save(is_played=True)
        self._save_result(result, then)

    def amend_last_result(self, ledger: list[ranking.Line]) -> None:
        result = self.results[-1]
        self._points -= Counter(ranking.points(result.ledger))
        self._points.update(ranking.points(ledger))
        result.ledger = ledger
        self._save_result(result, lambda: None)

    def note_press(self, guest: Guest) -> None:
        """This writes nothing. The store learns of it with the next change."""
        guest.has_played, self.particulars.played_at = True, self._now()

    def choose(self, choices: Json) -> None:
        """The host has chosen these settings."""
        about = self.particulars
        about.choices |= choices
        about.next_round = {key: value for key, value in about.next_round.items() if key not in choices}
        self.save(is_played=True)

    def save(self, is_played: bool = False) -> None:
        about = self.particulars
        about.saved_at = self._now()
        about.started_at = about.started_at or about.saved_at
        if is_played or not about.played_at:
            about.played_at = about.saved_at
        if self._store:
            self._store.save_event(about)

    def close(self) -> None:
        """Its room has closed. Only results are worth keeping."""
        self.particulars.is_closed = True
        self.save()
        if self._store and not self.results:
            self._store.delete_event(self.particulars.id)
        self._store = None

    def _mark_as_played(self, players: Iterable[PlayerId]) -> None:
        for player in players:
            if guest := self.guests.by_id.get(player):
                guest.has_played = True

    def _save_result(self, result: Result, then: Callable[[], None]) -> None:
        if self._store:
            self._store.save_result(self.particulars.id, result, then)
        else:
            then()

    def _save_guest(self, guest: Guest) -> None:
        if self._store:
            self.save(is_played=not guest.addresses)  # they have none until their first arrival is complete
            self._store.save_guest(self.particulars.id, guest)

    def _delete_guest(self, guest: Guest) -> None:
        if self._store:
            self._store.delete_guest(self.particulars.id, guest)
