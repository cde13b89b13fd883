"""The ROUND message: it is sent whenever something changes that screens cannot work out for themselves."""

from ...games.game import Json
from ..feature import Message
from ..guests import Guest
from ..room import Room

TELL_TIME_EVERY_MS = 10_000  # the TV counts down by itself in between


class Bulletin:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._standings = room.event.standings()
        self._told: object = None

    def refresh_standings(self) -> None:
        self._standings = self._room.event.standings()

    def is_out_of_date(self, guest: Guest) -> bool:
        """Whether the standings have them under another name or look."""
        rows = (row for row in self._standings if row["playerId"] == guest.id)
        return any((row["name"], row["look"]) != (guest.name, guest.look) for row in rows)

    def message(self, news: Json) -> Message:
        return "ROUND", news | {"standings": self._standings}

    def forget(self) -> None:
        self._told = None

    def announce(self, news: Json) -> None:
        coarse = news | {"endsInMs": news.get("endsInMs", 0) // TELL_TIME_EVERY_MS}
        telling = (coarse, self._standings, self._room.settings.paused)
        if telling != self._told:
            self._told = telling
            self._room.publisher.tell(self.message(news))
