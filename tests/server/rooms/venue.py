"""A server's rooms on a supplied clock and the real store, which a test can kill and start again."""

from pentapad.server.config import ServerConfig
from pentapad.server.games.discover import installed_games
from pentapad.server.rooms.carry_on import EVENT_LASTS_SECONDS, keep_forgetting_addresses
from pentapad.server.rooms.settings import Settings
from pentapad.server.rooms.store import SqliteStore
from pentapad.server.web.hub import Hub
from tests.rigs.clock import SuppliedClock
from tests.server import buzzer
from tests.server.rooms.stage import Notes, Stage

HOST_KEY = "the-main-host-key"


class TimedStore(SqliteStore):
    """The room hears that a result is stored `write_ms` later, by the supplied clock."""

    write_ms = 20

    def __init__(self, path, clock):
        self._clock, self._answers = clock, []
        super().__init__(path, self._answers.append)

    def save_result(self, event, result, then):
        super().save_result(event, result, then)
        self._clock.after(self.write_ms, self._answer)

    def _answer(self):
        self.flush()
        while self._answers:
            self._answers.pop(0)()


class Venue(Stage):
    """As a Stage, it stands for the main room until `visit` moves it. `flags` are settings typed after the command."""

    new_tv = Notes

    def __init__(self, path, port=3000, **settings):
        self.path, self.port, self._settings = path, port, {"seed": 1, "rules": "party", **settings}
        self._start(SuppliedClock(), "play", {})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.store.close()

    def restart(self, after_seconds=5, command="play", **flags):
        """As after a kill: nobody is disconnected first, and nothing more is saved."""
        self.store.close()
        clock = SuppliedClock()
        clock.began_at = self.clock.epoch_seconds() + after_seconds
        self._start(clock, command, flags)

    def visit(self, room):
        """Put a TV in that room."""
        self.room, self.tv = room, self.new_tv()
        room.publisher.audience = self.tv
        for message in room.publisher.greeting():
            self.tv.send(*message)
        room.wake()

    def _start(self, clock, command, flags):
        self.clock, self.run, self.store = clock, clock.run, TimedStore(self.path, clock)
        chosen = self._settings | flags
        named = {key: chosen.pop(key) for key in ("event", "title") if key in chosen}
        config = ServerConfig(
            "127.0.0.1", self.port, settings=Settings(**chosen), command=command, flags=frozenset(flags), **named
        )
        recently = clock.epoch_seconds() - EVENT_LASTS_SECONDS
        self.hub = Hub(config, clock, HOST_KEY, self.store, self.store.load(self.port, recently, config.event))
        self.store.tidy(self.port, recently)
        keep_forgetting_addresses(self.store, clock)
        self.visit(self.hub.main)

    def win(self, winner, *others):
        """Play a whole round of Buzzer, up to its podium."""
        for seat in others:
            self.tap(seat, "up")
        self.tap(winner, "fire")
        self.run(200)


def quiz(path, **settings):
    """A venue that starts with Buzzer, whose rounds take no time."""
    return Venue(path, **{"game": "buzzer", "games": {"buzzer": buzzer.KIND, **installed_games()}, **settings})
