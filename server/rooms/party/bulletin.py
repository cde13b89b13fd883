"""The ROUND message: it is sent whenever something changes that screens cannot work out for themselves."""

from itertools import islice

from ...games.game import Json
from ..feature import Message
from ..guests import Guest
from ..room import Room

TELL_TIME_EVERY_MS = 10_000  # the TV counts down by itself in between
STANDINGS_SHOWN = 200


class Bulletin:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._told: object = None
        self.refresh_standings()

    def refresh_standings(self) -> None:
        event = self._room.event
        sides = {line.player: line.team for result in event.results[-1:] for line in result.ledger}
        has_teams = any(side is not None for side in sides.values())
        self._count, self._standings = len(event.standings()), list[Json]()
        for player, standing in islice(event.standings().items(), STANDINGS_SHOWN):
            guest = event.guests.by_id[player]
            side = sides.get(player, guest.team) if has_teams else None
            row = {"playerId": player, "name": guest.name, "look": guest.look, **standing._asdict()}
            self._standings.append(row if side is None else row | {"team": side})

    def is_out_of_date(self, guest: Guest) -> bool:
        """Whether the standings have them under another name or look."""
        rows = (row for row in self._standings if row["playerId"] == guest.id)
        return any((row["name"], row["look"]) != (guest.name, guest.look) for row in rows)

    def message(self, news: Json) -> Message:
        return "ROUND", news | {"standings": self._standings, "standingsCount": self._count}

    def forget(self) -> None:
        self._told = None

    def announce(self, news: Json) -> None:
        coarse = news | {"endsInMs": news.get("endsInMs", 0) // TELL_TIME_EVERY_MS}
        coarse["votingOpensInMs"] = "votingOpensInMs" in news
        telling = (coarse, self._standings, self._room.settings.paused)
        if telling != self._told:
            self._told = telling
            self._room.publisher.tell(self.message(news))
