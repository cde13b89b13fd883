"""Tells a room's WebSocket guests what happens in its race, whoever made it happen."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import cycle

from ..games.game import Json, PlayerId
from ..games.maze.maze import Hit
from ..games.maze.play import MazeGame
from ..games.maze.race import News, Race, Runner, Watcher
from ..rooms.allowance import Allowance
from ..rooms.feature import Feature
from ..rooms.room import Room
from ..rooms.seats import Seat
from .encoding import to_json
from .frames import Frame
from .maze_messages import COLOURS, Alias, Messages, new_id, short_name
from .plain_socket import PlainSocket

MESSAGE_FOR: dict[News, Callable[[Messages, Runner], Json]] = {
    "joined": Messages.joined,
    "left": Messages.left,
    "faced": Messages.faced,
    "moved": Messages.moved,
    "shot": Messages.fire_state,
    "overheated": Messages.fire_state,
    "cooled": Messages.fire_state,
    "won": Messages.won,
}


@dataclass
class Guest:
    """Stands where a pad would, in the seat of someone who plays over the WebSocket."""

    socket: PlainSocket
    id: str = field(default_factory=new_id)

    def send(self, event: str, data: Json) -> None:
        """The protocol has none of the pads' events."""

    def dismiss(self, event: str, message: str) -> None:
        self.socket.hang_up(message)


class Relay(Feature, Watcher):
    """Added to a room by its first guest, and stays for the room's life."""

    def __init__(self, room: Room, race: Race) -> None:
        super().__init__(room)
        self._guests: dict[Seat, Guest] = {}
        self._aliases: dict[PlayerId, Alias] = {}
        self._colours = cycle(COLOURS)
        self._newcomer: Seat | None = None
        self._round_id = race.round
        # The rules pace everything but turning on the spot. Past this, turns wait to share a write with something.
        self._prompt_turns = Allowance(per_second=200, burst=200)
        self._watch(race)
        room.features.append(self)

    @classmethod
    def of(cls, room: Room) -> "Relay | None":
        """None if the room is not playing a maze."""
        if not isinstance(room.game, MazeGame):
            return None
        return next((each for each in room.features if isinstance(each, cls)), None) or cls(room, room.game.race)

    def welcome(self, seat: Seat, guest: Guest) -> None:
        you = self._alias_of(seat.id)._asdict()
        init = {"type": "init", "roomCode": self.room.about["code"], "you": you}
        guest.socket.send(Frame(to_json(init | self._messages.snapshot(self._round_id))))
        self._guests[seat] = guest

    # From the room.

    def joining(self, seat: Seat) -> None:
        self._newcomer = seat  # the race hears of them before the room has seated them

    def left(self, seat: Seat) -> None:
        self._guests.pop(seat, None)

    def beat(self, now: float) -> None:
        for guest in self._guests.values():
            guest.socket.flush()

    def round_started(self) -> None:
        if isinstance(self.room.game, MazeGame):
            self._watch(self.room.game.race)
            self.round_began()
        elif self.room.settings.game != "maze":
            for seat, guest in list(self._guests.items()):
                self.room.remove(seat, may_return=False)
                guest.socket.hang_up("This room has switched to another game.")

    # From the race.

    def runner_changed(self, news: News, runner: Runner) -> None:
        if news == "joined":
            self._aliases.pop(runner.id, None)  # a pad that comes back is a new player, as a guest would be
            self._alias_of(runner.id)
        if self._guests:
            at_once = news != "faced" or self._prompt_turns.take(self.room.clock.now())
            self._broadcast(MESSAGE_FOR[news](self._messages, runner), at_once)
        if news == "left" and runner is not self._race.winner:
            self._aliases.pop(runner.id, None)

    def shot_landed(self, runner: Runner, hit: Hit) -> None:
        self._broadcast(self._messages.bullet(runner, hit))

    def round_began(self) -> None:
        self._round_id += 1
        self._aliases = {player: self._alias_of(player) for player in self._race.runners}
        if self._guests:
            self._broadcast({"type": "newRound", **self._messages.snapshot(self._round_id)})

    def _watch(self, race: Race) -> None:
        self._race, self._messages = race, Messages(race, self._alias_of)
        race.watchers.append(self)
        for player in race.runners:
            self._alias_of(player)

    def _alias_of(self, player: PlayerId) -> Alias:
        newcomer = self._newcomer if self._newcomer and self._newcomer.id == player else None
        seat = self.room.seats.present.get(player, newcomer)
        if player not in self._aliases:
            alias_id = seat.pad.id if seat and isinstance(seat.pad, Guest) else new_id()
            self._aliases[player] = Alias(alias_id, "", next(self._colours))
        alias = self._aliases[player]
        return alias._replace(name=short_name(seat and seat.name, alias.id))  # the host may have changed it

    def _broadcast(self, message: Json, at_once: bool = True) -> None:
        frame = Frame(to_json(message))
        for guest in self._guests.values():
            (guest.socket.send if at_once else guest.socket.queue)(frame)
