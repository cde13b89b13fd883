"""Tells a room's WebSocket clients what happens in its race, whoever made it happen."""

from collections.abc import Callable
from itertools import cycle

from pentapad.rate_limit import RateLimit
from pentapad.server.games.dialect import Client, Observer, Room, as_text
from pentapad.server.games.game import Json, PlayerId

from .maze import Hit
from .messages import COLOURS, Alias, Messages, new_id, short_name
from .race import News, Race, Runner, Watcher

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


class Relay(Observer, Watcher):
    """Added to a room by its first client, and stays for the room's life."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._clients: dict[PlayerId, Client] = {}
        self._aliases: dict[PlayerId, Alias] = {}
        self._colours = cycle(COLOURS)
        self._newcomers_id: str | None = None
        self._round_id: int = room.game.race.round
        # The rules pace everything but turning on the spot. Past this, turns wait to share a write with something.
        self._prompt_turns = RateLimit(per_second=200, burst=200)
        self._watch(room.game.race)
        room.observers.append(self)

    @classmethod
    def of(cls, room: Room) -> "Relay | None":
        """None if the room is not playing a maze."""
        if not room.game:
            return None
        return next((each for each in room.observers if isinstance(each, cls)), None) or cls(room)

    def seat(self, client: Client, alias_id: str, name: str, answer: str) -> None:
        """Seat the client and tell it of the race, or raise Refused."""
        self._newcomers_id = alias_id  # the others hear of them before `join` returns
        try:
            player = client.join(self._room, name).player
        finally:
            self._newcomers_id = None
        init = {"type": "init", "roomCode": self._room.code, "you": self._alias_of(player)._asdict()}
        client.send(as_text({"type": answer, "code": self._room.code}))
        client.send(as_text(init | self._messages.snapshot(self._round_id)))
        self._clients[player] = client

    # From the room.

    def left(self, player: PlayerId) -> None:
        self._clients.pop(player, None)

    def beat(self) -> None:
        for client in self._clients.values():
            client.flush()

    def round_started(self) -> None:
        if self._room.game:
            self._watch(self._room.game.race)
            self.round_began()
        elif not self._room.is_ours:
            for client in self._clients.values():
                client.close("This room has switched to another game.")

    # From the race.

    def runner_changed(self, news: News, runner: Runner) -> None:
        if news == "joined":
            # A pad that comes back is a new player, as a client would be.
            self._aliases[runner.id] = Alias(self._newcomers_id or new_id(), "", next(self._colours))
        if self._clients:
            at_once = news != "faced" or self._prompt_turns.allow(self._room.now())
            self._broadcast(MESSAGE_FOR[news](self._messages, runner), at_once)
        if news == "left" and runner is not self._race.winner:
            self._aliases.pop(runner.id, None)

    def shot_landed(self, runner: Runner, hit: Hit) -> None:
        self._broadcast(self._messages.bullet(runner, hit))

    def round_began(self) -> None:
        self._round_id += 1
        self._aliases = {player: self._alias_of(player) for player in self._race.runners}
        if self._clients:
            self._broadcast({"type": "newRound", **self._messages.snapshot(self._round_id)})

    def _watch(self, race: Race) -> None:
        self._race, self._messages = race, Messages(race, self._alias_of, self._room.epoch_ms)
        race.watchers.append(self)
        for player in race.runners:
            self._alias_of(player)

    def _alias_of(self, player: PlayerId) -> Alias:
        if player not in self._aliases:
            self._aliases[player] = Alias(new_id(), "", next(self._colours))
        alias = self._aliases[player]
        return alias._replace(name=short_name(self._room.name_of(player), alias.id))  # the host may have changed it

    def _broadcast(self, message: Json, at_once: bool = True) -> None:
        text = as_text(message)
        for client in self._clients.values():
            client.send(text, at_once)
