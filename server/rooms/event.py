"""An event: a room's guests, its host's choices and its finished rounds. It keeps the store up to date."""

import copy
import secrets
import time
from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Protocol

from pentapad.names import name_key

from ..games.game import Json, PlayerId
from . import ranking
from .guests import Guest, Guests

MAX_GUESTS = 10_000
MAX_GUESTS_IN_PRIVATE_ROOM = 1000

Stage = Literal["scoring", "practice", "finished"]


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
    name: str = ""  # from --event
    title: str = ""  # from --title
    stage: Stage = "scoring"
    rounds: int = 0  # how many are to be played after `rounds_before`; 0 is endless
    rounds_before: int = 0
    kept_out: list[str] = field(default_factory=list)  # addresses

    # Only a private room has these.
    code: str | None = None
    first_game: str | None = None
    key_hash: str | None = None
    maker: str | None = None  # an address
    is_closed: bool = False  # also an event that the host has followed with a new one

    @property
    def label(self) -> str:
        """What --event takes."""
        return self.name or f"{time.strftime('%Y-%m-%d', time.localtime(self.started_at or None))}-{self.id[:4]}"

    def is_called(self, label: str) -> bool:
        return name_key(label) == name_key(self.label)

    def successor(self) -> "Particulars":
        blank = Particulars()
        own = ("id", "name", "stage", "started_at", "played_at", "rounds_before", "is_closed")
        return replace(copy.deepcopy(self), **{name: getattr(blank, name) for name in own})


@dataclass
class Result:
    """A finished round. The store keeps these fields by name."""

    number: int
    game: str
    map: str | None
    finished_at: float
    ledger: list[ranking.Line]

    @cached_property
    def points(self) -> dict[PlayerId, int]:
        return ranking.points(self.ledger)


@dataclass
class Best:
    """A result that was this computer's best when it was made. The store keeps these fields by name."""

    game: str
    title: str
    value: float
    is_time: bool  # then it is in milliseconds, and less is better
    name: str
    player: PlayerId
    event: str
    round: int
    id: str = field(default_factory=lambda: secrets.token_hex(8))


class Store(Protocol):
    """Each method returns at once. Changes are written in order, and `then` is called once one is, or cannot be."""

    def save_event(self, particulars: Particulars) -> None: ...
    def save_guest(self, event: str, guest: Guest) -> None: ...
    def save_result(self, event: str, result: Result, then: Callable[[], None]) -> None: ...
    def save_best(self, best: Best) -> None: ...
    def delete_guest(self, event: str, guest: Guest) -> None: ...
    def delete_result(self, event: str, result: Result) -> None: ...
    def delete_best(self, best: Best) -> None: ...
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
        self.changes = 0  # so that what is made from it need not be made again
        self._standings: dict[PlayerId, ranking.Standing] | None = None
        self._count_points()
        self._mark_as_played(self._points)

    @property
    def next_number(self) -> int:
        return self.results[-1].number + 1 if self.results else 1

    @property
    def last_round(self) -> int | None:
        about = self.particulars
        return about.rounds_before + about.rounds if about.rounds else None

    @property
    def has_had_its_rounds(self) -> bool:
        return self.last_round is not None and len(self.results) >= self.last_round

    def points(self) -> Counter[PlayerId]:
        return self._points

    def standings(self) -> dict[PlayerId, ranking.Standing]:
        """Everyone who has points and is still a guest, best first."""
        if self._standings is None:
            counted = (guest.id for guest in self.guests if not guest.is_removed and guest.id in self._points)
            self._standings = ranking.standings({player: self._points[player] for player in counted})
        return self._standings

    def add_result(self, game: str, map_name: str | None, ledger: list[ranking.Line], then: Callable[[], None]) -> None:
        """`then` is called when it is safe to show."""
        result = Result(self.next_number, game, map_name, self._now(), ledger)
        self.results.append(result)
        self._points.update(result.points)
        self._standings = None
        self._mark_as_played(line.player for line in ledger)
        self.save(is_played=True)
        self._save_result(result, then)

    def amend(self, ledgers: Mapping[int, list[ranking.Line]]) -> None:
        """Give the rounds of these numbers other ledgers."""
        for at, result in enumerate(self.results):
            if result.number in ledgers:
                self.results[at] = replace(result, ledger=ledgers[result.number])
                self._save_result(self.results[at], lambda: None)
        self._count_points()

    def strike_last_result(self) -> None:
        result, about = self.results.pop(), self.particulars
        about.rounds_before = min(about.rounds_before, len(self.results))
        self._count_points()
        self.save()
        if self._store:
            self._store.delete_result(about.id, result)

    def plan(self, rounds: int, may_end_now: bool = False) -> None:
        """Set the number of rounds. Those played so far count towards it, unless that would leave none to play."""
        about = self.particulars
        if rounds != about.rounds:
            about.rounds, left = rounds, about.rounds_before + rounds - len(self.results)
            if rounds and left < (0 if may_end_now else 1):
                about.rounds_before = len(self.results)

    def set_stage(self, stage: Stage) -> None:
        self.particulars.stage = stage
        self.save(is_played=True)

    def begin_anew(self, staying: Container[PlayerId]) -> None:
        """Put this event away, and become a new one with the same choices and only these of its guests."""
        store, old = self._store, self.particulars
        old.stage = "finished"
        self.close()
        for guest in self.guests:
            if guest.id not in staying:
                self.guests.forget(guest)
        self._store, self.results = store, []
        self.particulars = old.successor()
        self._count_points()
        self.save()
        for guest in self.guests:
            self.guests.update(guest, has_played=False)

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
        about, self.changes = self.particulars, self.changes + 1
        about.saved_at = self._now()
        about.started_at = about.started_at or about.saved_at
        if is_played or not about.played_at:
            about.played_at = about.saved_at
        if self._store:
            self._store.save_event(about)

    def close(self) -> None:
        """Only results, or an event with a name, are worth keeping."""
        self.particulars.is_closed = True
        self.save()
        if self._store and not self.results and not self.particulars.name:
            self._store.delete_event(self.particulars.id)
        self._store = None

    def _count_points(self) -> None:
        self._points: Counter[PlayerId] = Counter()
        for result in self.results:
            self._points.update(result.points)
        self._standings, self.changes = None, self.changes + 1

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
        if guest.is_removed:
            self._standings = None
        self.save(is_played=not guest.addresses)  # they have none until their first arrival is complete
        if self._store:
            self._store.save_guest(self.particulars.id, guest)

    def _delete_guest(self, guest: Guest) -> None:
        if guest.id in self._points:
            self._standings = None
        if self._store:
            self._store.delete_guest(self.particulars.id, guest)
