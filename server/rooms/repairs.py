"""What a room does about a bug in a game: it says where it is, starts again, and at last plays another game."""

from ..games.faults import Fault, FaultLog
from ..games.game import GameKind, Json
from .feature import Feature, Message
from .room import Room

START_AGAIN_MS = 1000
START_A_STUCK_GAME_AGAIN_MS = 300_000  # or the other rooms would do little but wait for it
FAILURES_ALLOWED = 3  # within the time below
FAILURES_COUNT_FOR_MS = 900_000


class Repairs(Feature):
    def __init__(self, room: Room, log: FaultLog) -> None:
        self.room, self._log = room, log
        self.off_ballot: set[str] = set()
        self._failures: dict[str, list[float]] = {}  # when each game's rounds failed
        self._told: dict[str, set[tuple[str, Fault]]] = {}
        self._latest: Json | None = None
        self._start_again_at = 0.0
        self._driven_from: str | None = None

    def went_wrong(self, kind: GameKind, fault: Fault, ends_round: bool) -> None:
        self._log.tell(kind.title, kind.edition, fault)
        told = self._told.setdefault(kind.name, set())
        is_news = (kind.edition, fault) not in told
        told.add((kind.edition, fault))
        if ends_round and kind.name not in self.off_ballot and (fault.is_stuck or self._keeps_failing(kind)):
            self.off_ballot.add(kind.name)
            is_news = True
        if ends_round:
            stays = fault.is_stuck and not self._stand_in()
            self._start_again_at = self.room.clock.now() + (START_A_STUCK_GAME_AGAIN_MS if stays else START_AGAIN_MS)
        if is_news:
            # Guests can read the TV, so it gets the file's name and not its path.
            self._latest = {"game": kind.name, "title": kind.title, "file": fault.file.name, "line": fault.line}
            self._latest |= {"message": fault.message, "offBallot": kind.name in self.off_ballot}
            self.room.publisher.tell(("GAME_FAULT", self._latest))

    def beat(self, now: float) -> None:
        room, settings = self.room, self.room.settings
        if room.game.rules is None and room.hold != "podium" and now >= self._start_again_at:
            if settings.game in self.off_ballot and (other := self._stand_in()):
                self._driven_from, settings.game = settings.game, other
            room.start_round()

    def settings_changed(self) -> None:
        self._driven_from = None

    def reloaded(self, kind: GameKind) -> None:
        """Its author has saved a file, so it starts with a clean record, and wherever it was being played."""
        self.off_ballot.discard(kind.name)
        self._failures.pop(kind.name, None)
        self._told.pop(kind.name, None)
        if self._latest and self._latest["game"] == kind.name:
            self._latest = None
        if kind.name in (self.room.settings.game, self._driven_from):
            self.room.settings.game, self._driven_from = kind.name, None
            self.room.start_round()

    def greeting(self) -> list[Message]:
        return [("GAME_FAULT", self._latest)] if self._latest else []

    def _stand_in(self) -> str | None:
        """Under classic rules there is none, since a room's clients may know only its game."""
        settings = self.room.settings
        return next((game for game in settings.games if settings.party and game not in self.off_ballot), None)

    def _keeps_failing(self, kind: GameKind) -> bool:
        now = self.room.clock.now()
        recent = [at for at in self._failures.get(kind.name, []) if now - at < FAILURES_COUNT_FOR_MS]
        self._failures[kind.name] = [*recent, now]
        return len(recent) + 1 >= FAILURES_ALLOWED
