"""The `result` and `ballot` in YOU: what a pad shows of a podium, or of an event that is over."""

from itertools import takewhile

from ..games.encoding import without_blanks
from ..games.game import Json, PlayerId
from .event import EventRecord
from .party.podium import Podium

MOST_NAMED_WINNERS = 3


class Results:
    """What is the same for every pad is worked out once, from the ROUND message."""

    def __init__(self, event: EventRecord, podium: Podium | None, news: Json) -> None:
        self._event, self._is_shown = event, news.get("phase") in ("podium", "finished")
        lines = news.get("podium", [])
        # Two guests who were merged have two lines, and the better counts.
        self._places = {line["playerId"]: line["place"] for line in reversed(lines)}
        winners = [line["name"] for line in lines if line["place"] == 1]
        if news.get("phase") == "finished":
            firsts = takewhile(lambda row: row[1].place == 1, event.standings().items())
            winners = [event.guests.by_id[player].name for player, _ in firsts]
        self._verdict = {
            "winners": winners[:MOST_NAMED_WINNERS],
            "winnerCount": len(winners),
            "teamScores": news.get("teamScores"),
            "winnerRemoved": news.get("winnerRemoved"),
        }
        self._votes = podium.ballot.votes if podium else {}
        self._ballot = _ballot(news) if "ballot" in news else None

    def of(self, player: PlayerId) -> Json:
        if not self._is_shown:
            return {}
        event_place, points = self._event.standings().get(player, (None, 0))
        own = {"place": self._places.get(player), "eventPlace": event_place, "points": points}
        ballot = self._ballot and without_blanks(self._ballot | {"yours": self._votes.get(player)})
        return without_blanks({"result": without_blanks(self._verdict | own), "ballot": ballot})


def _ballot(news: Json) -> Json:
    """Without the tally, or each vote would be a message to every pad."""
    choices = [{key: choice[key] for key in ("button", "title", "map") if key in choice} for choice in news["ballot"]]
    return {
        "choices": choices,
        "tapsOnly": "votingOpensInMs" in news or None,
        "drawn": news.get("lot", {}).get("drawn"),
    }
