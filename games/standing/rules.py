"""A room's Last Standing: one lobby after another, and who gets a seat in each."""

import math
from typing import Any, NamedTuple

from pentapad.buttons import RELEASED, Buttons
from pentapad.server.games.game import NEW_TERRAIN, ROUND_OVER, Event, Json, PlayerId, Setup, Status

from . import views
from .arena import Arena
from .fighter import START_HEALTH, Fighter
from .lobby import Lobby
from .match import spawned

SIZES = range(3, 6)
DEFAULT_SIZE = 3
PARTY_MINIMUM = 2


class Saved(NamedTuple):
    lobby_number: int
    fighter: Fighter | None  # if they left in the middle of that lobby's match
    wins: int


class Standing:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self.size = PARTY_MINIMUM if setup.party else setup.options.get("size", DEFAULT_SIZE)
        self._now = 0
        self._events: list[Event] = []
        self._terrain: Json | None = None  # kept until it changes, since bots ask for it all the time
        self._held: dict[PlayerId, Buttons] = {}  # everyone here, seated or not
        self._queue: list[PlayerId] = []  # people who want a seat, longest wait first; bots always want one
        self._wins: dict[PlayerId, int] = {}
        self._bots_places = 0  # how many people may still join this match in place of a bot
        self.lobby_number = 0
        self._open_lobby()

    def join(self, player: PlayerId, saved: Any) -> None:
        self._held[player] = RELEASED
        self._wins[player] = saved.wins if saved else 0
        self._emit(NEW_TERRAIN)
        before = saved.fighter if saved and saved.lobby_number == self.lobby_number else None
        if self._setup.party:
            self._seat_at_party(player, before)
        elif player in self._setup.bots:
            self._fill_seats()
        else:
            self._ask_for_seat(player, before)

    def leave(self, player: PlayerId) -> Saved:
        del self._held[player]
        lobby = self.lobby
        fighter = lobby.seats.get(player) if lobby.phase == "playing" else None
        saved = Saved(self.lobby_number, fighter, self._wins.pop(player))
        if player in self._queue:
            self._queue.remove(player)
        if player in lobby.seats and lobby.phase != "ended":
            lobby.unseat(player, self._now)
        self._emit(NEW_TERRAIN)
        self._refit()
        self._fill_seats()
        return saved

    def press(self, player: PlayerId, buttons: Buttons) -> None:
        fired = buttons.fire and not self._held[player].fire
        self._held[player] = buttons
        fighter = self.lobby.seats.get(player)
        if fighter and self.lobby.phase == "playing":
            self.lobby.match.press(fighter, buttons, self._now)
        elif fired and self._is_idle(player):
            self._ask_for_seat(player)

    def advance(self, ms: int) -> None:
        until = self._now + ms
        while self.lobby.due <= until:
            self._now = int(self.lobby.due)
            phase = self.lobby.phase
            self.lobby.act(self._held, self._now)
            if phase == "countdown":
                self._bots_places = sum(player in self._setup.bots for player in self.lobby.seats)
            elif phase == "ended":
                self._after_the_winner()
        self._now = until

    def is_under_way(self) -> bool:
        return not self.lobby.is_open

    def terrain(self) -> Json:
        if self._terrain is None:
            self._terrain = views.terrain(self.lobby, self._queue, self._wins, self._setup.party)
        return self._terrain

    def view(self, viewer: PlayerId | None) -> Json:
        return views.view(self.lobby, self._held, self._now)

    def status(self, player: PlayerId) -> Status:
        lobby, fighter = self.lobby, self.lobby.seats.get(player)
        return Status(
            score=self._score(player),
            hp=fighter.health if fighter else 0,
            max_hp=START_HEALTH if fighter else 0,
            back_in_ms=int(lobby.due) - self._now if fighter and lobby.phase == "countdown" else None,
            note=self._note(player),
            life_id=player,
            position=(round(fighter.x), round(fighter.y)) if fighter else (0, 0),
            is_waiting=not fighter or lobby.phase != "playing",
            who=fighter.out_by if fighter else None,
        )

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def _emit(self, event: Event) -> None:
        if event is NEW_TERRAIN:
            self._terrain = None
        self._events.append(event)

    def _open_lobby(self) -> None:
        self.lobby_number += 1
        self._emit(NEW_TERRAIN)
        self.lobby = Lobby(self.size, self._arena_for(0), self._setup.rng, self._emit, self._count_win)

    def _count_win(self, winner: PlayerId) -> None:
        self._wins[winner] += 1
        self._emit(NEW_TERRAIN)

    def _arena_for(self, players: int) -> Arena:
        return Arena.to_fit(max(players, self._setup.options.get("arena_for", 0)))

    def _refit(self) -> None:
        """The arena follows the number of players, but never closes in on a fight."""
        match, arena = self.lobby.match, self._arena_for(len(self.lobby.seats))
        match.arena = arena if self.lobby.is_open else max(arena, match.arena)

    def _seat_at_party(self, player: PlayerId, before: Fighter | None) -> None:
        if self.lobby.phase == "ended" and not self.lobby.seats:
            self._open_lobby()
            for everyone in self._held:
                self.lobby.seat(everyone, self._now)
        elif self.lobby.phase != "ended":  # otherwise the next round is moments away
            self.lobby.seat(player, self._now, before)
        self._refit()

    def _only_bots_have_played(self) -> bool:
        """Such a match is only a show, and makes way for the first person who comes."""
        return not self.lobby.is_open and all(player in self._setup.bots for player in self.lobby.seats)

    def _ask_for_seat(self, person: PlayerId, before: Fighter | None = None) -> None:
        """A person waits only for other people: a bot gives up its seat at any time."""
        lobby = self.lobby
        bots = [player for player in lobby.seats if player in self._setup.bots]
        if self._only_bots_have_played():
            self._open_lobby()
        elif lobby.phase == "playing" and self._bots_places:
            self._bots_places -= 1
            lobby.seat(person, self._now, before)
            if len(lobby.seats) > self.size:
                lobby.unseat(min(bots, key=lambda bot: lobby.seats[bot].health), self._now)
            return
        elif lobby.phase == "countdown" and bots:
            lobby.unseat(bots[-1], self._now)
        self._queue.append(person)
        self._emit(NEW_TERRAIN)
        self._fill_seats()

    def _fill_seats(self) -> None:
        if self._setup.party:
            return
        bots = [player for player in self._held if player in self._setup.bots]
        if self.lobby.phase == "ended" and self.lobby.due == math.inf and (self._queue or bots):
            self._open_lobby()
        for player in self._queue + bots:
            if self.lobby.phase == "lobby" and player not in self.lobby.seats:
                self.lobby.seat(player, self._now)
        self._queue = [
            person for person in self._queue if self.lobby.phase == "ended" or person not in self.lobby.seats
        ]

    def _after_the_winner(self) -> None:
        if self._setup.party:
            self._emit(ROUND_OVER)
            return
        self._release_pads()
        self._fill_seats()

    def _release_pads(self) -> None:
        """Some pads send nothing between YOU_DIED and YOU_SPAWNED, and could never ask to play again."""
        for fighter in self.lobby.seats.values():
            if not fighter.health and fighter.player in self._held:
                self._emit(spawned(fighter))

    def _is_idle(self, player: PlayerId) -> bool:
        """Whether this is a person who has played, and not yet asked to play again."""
        seated = player in self.lobby.seats and self.lobby.phase != "ended"
        return not (seated or self._setup.party or player in self._queue or player in self._setup.bots)

    def _score(self, player: PlayerId) -> int:
        return self.lobby.points_of(player) if self._setup.party else self._wins[player]

    def _note(self, player: PlayerId) -> str:
        lobby, fighter = self.lobby, self.lobby.seats.get(player)
        if self._is_idle(player):
            return "You won! FIRE to play again" if fighter and fighter is lobby.winner else "FIRE to play again"
        if fighter is None or player in self._queue:
            return "Waiting for the next match"
        if lobby.phase == "lobby":
            return f"Waiting for {lobby.needed - len(lobby.seats)} more"
        if lobby.phase == "countdown":
            return "Get ready"
        if lobby.phase == "ended":
            return "You won!" if fighter is lobby.winner else "Out"
        if fighter.health:
            return ""
        return "Out until {who} falls" if fighter.out_by in lobby.seats else "Out"
