"""The private rooms: their codes, their number, and their end."""

import secrets
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from pentapad.codes import normal_code
from pentapad.rate_limit import RateLimit

from ..games.game import Refused
from .clock import Clock, Timer
from .feature import Feature
from .room import Room
from .seats import SHORT_ABSENCE_SECONDS

MAX_ROOMS = 256
MAX_ROOMS_PER_ADDRESS = 128
GUESSERS_REMEMBERED = 4096
_LETTERS = "BCEFGHIJKLMNOPQRTUVXYZ"  # never W, A, S or D, which steer on a keyboard


@dataclass
class _Guesser:
    limit: RateLimit = field(default_factory=lambda: RateLimit(per_second=1, burst=40))
    # Pads that keep asking for a room that has gone are not guessing, and must not lock their class out.
    wrong: deque[str | None] = field(default_factory=lambda: deque(maxlen=40))


class Directory:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.rooms: dict[str, Room] = {}
        self._makers: dict[str, str] = {}
        self._guessers: dict[str, _Guesser] = {}

    def open(self, address: str, build: Callable[[str], Room], code: str | None = None) -> Room:
        """`build` is given the code, which is a new one unless the room is coming back after a restart."""
        if len(self.rooms) >= MAX_ROOMS or list(self._makers.values()).count(address) >= MAX_ROOMS_PER_ADDRESS:
            raise Refused("too_many_rooms", "This server has no space for another room. Try again in two minutes.")
        while not code or code in self.rooms:
            code = _new_code()
        room = self.rooms[code] = build(code)
        self._makers[code] = address
        expiry = _Expiry(room, lambda: self.close(room))
        room.features.append(expiry)
        expiry.deserted()
        return room

    def close(self, room: Room) -> None:
        code = room.about.get("code", "")
        if self.rooms.get(code) is room:
            del self.rooms[code], self._makers[code]
            features, room.features = room.features, []  # or one might set a timer that keeps the room alive
            for feature in features:
                feature.closed()

    def find(self, typed: str, address: str) -> Room:
        code, guesser, now = normal_code(typed), self._guessers.get(address), self.clock.now()
        if guesser and not guesser.limit.would_allow(now):
            raise Refused("slow_down", "Too many wrong room codes. Wait a few seconds and try again.")
        if code and code in self.rooms:
            return self.rooms[code]

        guesser = self._guessers.setdefault(address, _Guesser())
        if code not in guesser.wrong:
            guesser.wrong.append(code)
            guesser.limit.allow(now)
        if len(self._guessers) > GUESSERS_REMEMBERED:
            del self._guessers[next(iter(self._guessers))]
        if not code:
            raise Refused("unknown_room", "A room code is two letters and four digits, such as FL1234.")
        raise Refused("unknown_room", f"There is no room {code}. Check the code on the TV; empty rooms close.")


class _Expiry(Feature):
    """Closes a room once it has been deserted for longer than a short absence."""

    def __init__(self, room: Room, close: Callable[[], None]) -> None:
        self.room, self._close = room, close
        self._timer: Timer | None = None

    def deserted(self) -> None:
        self.closed()
        self._timer = self.room.clock.after(SHORT_ABSENCE_SECONDS * 1000, self._close_if_deserted)

    def closed(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _close_if_deserted(self) -> None:
        if self.room.deserted:
            self._close()


def _new_code() -> str:
    return f"{secrets.choice(_LETTERS)}{secrets.choice(_LETTERS)}{secrets.randbelow(10_000):04}"
