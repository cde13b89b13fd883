"""How a feature joins in with a room without the room knowing about it."""

from collections.abc import Sequence

from pentapad.buttons import Buttons, Direction

from ..games.faults import Fault
from ..games.game import Event, GameKind, Json
from .event import Result
from .guests import Guest
from .seats import Seat

Message = tuple[str, Json]


class Feature:
    """Override what you need, and append it to `room.features`."""

    def beat(self, now: float) -> None:
        """About 30 times a second while anyone plays or watches."""

    def round_started(self) -> None:
        """The room has a new Game, perhaps of another kind, and has seated everyone in it."""

    def settings_changed(self) -> None: ...

    def entering(self, seat: Seat) -> None:
        """Someone is about to enter the game, which may yet refuse them."""

    def leaving(self, seats: Sequence[Seat]) -> None:
        """These are about to leave the game together, and it still has their scores."""

    def connected(self, seat: Seat) -> None:
        """A person has come, or come back."""

    def keeps_seat(self, seat: Seat) -> bool:
        """A person's connection has ended. Return True to keep them in the game, and remove them yourself later."""
        return False

    def left(self, seat: Seat) -> None:
        """They are no longer in the room."""

    def edited_by_host(self, guest: Guest) -> None:
        """The host has renamed or removed this player, or chosen their side. An old name must leave the TV."""

    def merged(self, gone: Guest, heir: Guest) -> None:
        """The host has said that these are one person. Only `heir` is still a guest."""

    def results_changed(self) -> None:
        """The host has struck out the last finished round."""

    def round_counted(self, result: Result, seconds: int) -> None:
        """It has just been added to the event's results. `seconds` is the length that it was played at."""

    def acted(self, seat: Seat, before: Buttons) -> None:
        """A person has pressed a button or given a command. The game hears next."""

    def voted(self, seat: Seat, button: Direction) -> None:
        """A person has tapped that choice on the ballot."""

    def happened(self, event: Event) -> None:
        """Every event of the game."""

    def went_wrong(self, kind: GameKind, fault: Fault, ends_round: bool) -> None:
        """A bug in a game has shown itself."""

    def reloaded(self, kind: GameKind) -> None:
        """A game's folder has been edited, and this is the game now."""

    def give_way(self) -> bool:
        """Free a seat for a person if you can. Return whether you did."""
        return False

    def deserted(self) -> None:
        """The last person and the last screen have gone, and the beat stops."""

    def closed(self) -> None:
        """The room is no more."""

    def greeting(self) -> list[Message]:
        """What a new screen needs to know."""
        return []
