"""How a feature joins in with a room without the room knowing about it."""

from typing import TYPE_CHECKING

from pentapad.buttons import Buttons

from ..games.game import Event, Json
from .seats import Seat

if TYPE_CHECKING:
    from .room import Room

Message = tuple[str, Json]


class Feature:
    """Override what you need, and append it to `room.features`."""

    def __init__(self, room: "Room") -> None:
        self.room = room

    def beat(self, now: float) -> None:
        """About 30 times a second while anyone plays or watches."""

    def round_started(self) -> None:
        """The room has a new Game, perhaps of another kind, and has seated everyone in it."""

    def joining(self, seat: Seat) -> None:
        """Someone is about to enter the game, which may yet refuse them."""

    def joined(self, seat: Seat) -> None: ...

    def left(self, seat: Seat) -> None: ...

    def name_withdrawn(self, seat: Seat) -> None:
        """The host has renamed or removed this player: the old name must leave the TV."""

    def pressed(self, seat: Seat, before: Buttons) -> None:
        """A person's buttons have changed. The game hears next."""

    def happened(self, event: Event) -> None:
        """Every event of the game."""

    def give_way(self, name: str | None) -> bool:
        """Free a seat for a person if you can: the one with this name, or with None any. Return whether you did."""
        return False

    def deserted(self) -> None:
        """The last person and the last screen have gone, and the beat stops."""

    def closed(self) -> None:
        """The room is no more."""

    def greeting(self) -> list[Message]:
        """What a new screen needs to know."""
        return []
