"""The people of an event, present or not, and how each is recognised."""

import hashlib
import re
import secrets
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count, islice

from pentapad.names import name_key

from ..games.game import PlayerId

MAX_TOKENS = 8
MAX_ADDRESSES = 8
MAX_EARLIER_VISITS = 32  # a device with more is a cabinet that many have used
TOKEN_BYTES, TOKEN_FORM = 16, re.compile(r"[\w-]{22}", re.ASCII)
USUAL_PACE_MS = 1000
DISTINCT_LOOKS = 128  # the pages have this many pairs of a colour and a marking


def hashed(secret: str) -> str:
    """Tokens and keys are long and random, so a plain hash is enough."""
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()


@dataclass(eq=False, slots=True)
class Guest:
    """The store keeps these fields by name."""

    id: PlayerId
    name: str
    given_name: str = ""  # what their pad calls them, if the host has renamed them
    look: int | None = None
    tokens: list[str] = field(default_factory=list)  # hashes, oldest first; with none they cannot come back
    addresses: list[str] = field(default_factory=list)  # the latest last
    away_since: float | None = None  # in epoch seconds, while disconnected or silent
    has_played: bool = False  # they have pressed something, or are in a finished round
    has_made_up_name: bool = False  # such as "Gamepad 2", which says nothing of who it is
    had_company: bool = False  # someone else was here from the same address at the same time
    is_removed: bool = False
    is_suspect: bool = False  # likely an earlier visit of someone who was removed, so a lock keeps them out
    team: int | None = None  # if the host has chosen their side
    switches: int = 0  # 1 or 2 if they play with that many; switches.py explains these three
    pace_ms: int = USUAL_PACE_MS
    auto_fire: bool = False

    @property
    def address(self) -> str | None:
        return self.addresses[-1] if self.addresses else None

    @property
    def name_keys(self) -> set[str]:
        return {name_key(name) for name in (self.name, self.given_name) if name}

    def is_away_for(self, seconds: float, now: float) -> bool:
        return self.away_since is not None and now - self.away_since >= seconds


class Guests:
    """`on_change(guest)` and `on_forget(guest)` let the store follow."""

    def __init__(self, guests: Iterable[Guest] = ()) -> None:
        self.on_change: Callable[[Guest], None] = lambda guest: None
        self.on_forget: Callable[[Guest], None] = lambda guest: None
        self.by_id: dict[PlayerId, Guest] = {}
        self._by_token: dict[str, Guest] = {}
        self._by_name: dict[str, dict[Guest, None]] = {}  # names repeat under classic rules
        self._by_address: dict[str, dict[Guest, None]] = {}
        self._by_look: dict[int, Guest] = {}  # who wore it last
        for guest in guests:
            self._index(guest)

    def __iter__(self) -> Iterator[Guest]:
        return iter(list(self.by_id.values()))

    def __len__(self) -> int:
        return len(self.by_id)

    def with_token(self, token: str | None) -> Guest | None:
        return self._by_token.get(hashed(token)) if token else None

    def named(self, name: str) -> list[Guest]:
        """The latest to have come is first."""
        return list(reversed(self._by_name.get(name_key(name), {})))

    def is_alone_at(self, guest: Guest, address: str) -> bool:
        """Whether this is where they were last, and nobody else has ever come from there."""
        return guest.address == address and len(self._by_address[address]) == 1

    def update(self, guest: Guest, **changes: object) -> None:
        """Add a guest, or change one. This keeps the indexes and the store true."""
        self._unindex(guest)
        for key, value in changes.items():
            setattr(guest, key, value)
        self._index(guest)
        self.on_change(guest)

    def welcome(self, guest: Guest, address: str, token: str | None, may_return: bool) -> str | None:
        """Note an arrival, and return their token. One that they showed revokes all that were issued after it."""
        if token and hashed(token) in guest.tokens:
            tokens = guest.tokens[: guest.tokens.index(hashed(token)) + 1]
        elif may_return:
            # A pad holds one token. If it keeps the one from another event, it is still itself when that carries on.
            token = token if token and TOKEN_FORM.fullmatch(token) else secrets.token_urlsafe(TOKEN_BYTES)
            tokens = [*guest.tokens[: MAX_TOKENS - 1], hashed(token)]
        else:
            token, tokens = None, []
        addresses = [*(other for other in guest.addresses if other != address), address][-MAX_ADDRESSES:]
        self.update(guest, tokens=tokens, addresses=addresses, away_since=None, is_suspect=False)
        return token

    def expel(self, guest: Guest, now: float) -> None:
        """They are no longer recognised, and a locked room also stays shut to what looks like their earlier visits."""
        namesakes = [other for key in guest.name_keys for other in self._by_name[key]]
        own_addresses = [] if guest.had_company else guest.addresses[-1:]
        same_device = [
            other
            for address in own_addresses
            for other in islice(reversed(self._by_address[address]), MAX_EARLIER_VISITS)
            if other.address == address and not other.had_company
        ]
        for other in namesakes + same_device:
            if other is not guest and other.away_since is not None and other.tokens and not other.is_suspect:
                self.update(other, is_suspect=True)
        self.update(guest, tokens=[], is_removed=True, away_since=guest.away_since or now)

    def make_room(self, limit: int, seated: Container[PlayerId], points: Mapping[PlayerId, int]) -> None:
        """Forget the absent until there are only `limit`: those who never played, then those with fewest points."""
        while len(self) > limit:
            never_played = (g for g in self.by_id.values() if not g.has_played and g.id not in seated)
            guest = next(never_played, None) or min(
                (guest for guest in self if guest.id not in seated),
                key=lambda guest: (not guest.is_removed, points.get(guest.id, 0), guest.away_since or 0),
            )
            self.forget(guest)

    def forget(self, guest: Guest) -> None:
        self._unindex(guest)
        del self.by_id[guest.id]
        self.on_forget(guest)

    def free_look(self, worn: Container[int | None], kept_since: float) -> int:
        """The lowest look that nobody wears, sparing while it can those of guests who left after `kept_since`."""

        def kept_from(look: int) -> float:
            owner = self._by_look.get(look)
            return max(kept_since, owner.away_since or 0) if owner and owner.tokens else kept_since

        free = [look for look in range(DISTINCT_LOOKS) if look not in worn]
        return min(free, key=kept_from) if free else next(look for look in count(DISTINCT_LOOKS) if look not in worn)

    def _entries(self, guest: Guest) -> list[tuple[dict[str, dict[Guest, None]], str]]:
        return [(self._by_name, key) for key in guest.name_keys] + [(self._by_address, key) for key in guest.addresses]

    def _index(self, guest: Guest) -> None:
        self.by_id[guest.id] = guest
        self._by_token.update(dict.fromkeys(guest.tokens, guest))
        for index, key in self._entries(guest):
            index.setdefault(key, {})[guest] = None
        if guest.look is not None:
            self._by_look[guest.look] = guest

    def _unindex(self, guest: Guest) -> None:
        for token in guest.tokens:
            self._by_token.pop(token, None)
        for index, key in self._entries(guest):
            index.get(key, {}).pop(guest, None)
            if not index.get(key):
                index.pop(key, None)
        if guest.look is not None and self._by_look.get(guest.look) is guest:
            del self._by_look[guest.look]
