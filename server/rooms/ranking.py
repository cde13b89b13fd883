"""Ledgers, and the podium and points that follow from them. Nobody has to be connected to be counted."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..games.game import Json, PlayerId
from .guests import Guest

POINTS_FOR_PLACE = {1: 5, 2: 3, 3: 2}
POINTS_FOR_PLAYING = 1
POINTS_FOR_TEAM_WIN = 2


class Line(NamedTuple):
    """One player in a round's ledger. The store keeps these fields by name."""

    player: PlayerId
    name: str
    look: int
    score: float
    team: int | None = None
    is_bot: bool = False

    def describe(self) -> Json:
        marks = ({} if self.team is None else {"team": self.team}) | ({"bot": True} if self.is_bot else {})
        return {"playerId": self.player, "name": self.name, "look": self.look, **marks, "score": self.score}


def placed(ledger: Sequence[Line]) -> list[tuple[int, Line]]:
    """Best first, each with its place. Equal scores share one."""
    ranked = sorted(ledger, key=lambda line: -line.score)
    places: dict[float, int] = {}
    return [(places.setdefault(line.score, number), line) for number, line in enumerate(ranked, 1)]


def team_scores(ledger: Sequence[Line]) -> list[float] | None:
    if all(line.team is None for line in ledger):
        return None
    return [sum(line.score for line in ledger if line.team == team) for team in (0, 1)]


def has_winner(ledger: Sequence[Line]) -> bool:
    scores = team_scores(ledger) or [line.score for line in ledger]
    return bool(scores) and scores.count(max(scores)) == 1


def points(ledger: Sequence[Line]) -> dict[PlayerId, int]:
    """Bots take places but earn no points: the event belongs to the people."""
    totals, earned = team_scores(ledger), dict[PlayerId, int]()
    for place, line in placed(ledger):
        if not line.is_bot:
            for_place = POINTS_FOR_PLACE.get(place, POINTS_FOR_PLAYING) if line.score > 0 else POINTS_FOR_PLAYING
            has_won = totals and line.team is not None and totals[line.team] > totals[1 - line.team]
            won = for_place + (POINTS_FOR_TEAM_WIN if has_won else 0)
            earned[line.player] = max(won, earned.get(line.player, 0))  # two guests who were merged have two lines
    return earned


class Standing(NamedTuple):
    place: int
    points: int


def standings(totals: Mapping[PlayerId, int]) -> dict[PlayerId, Standing]:
    """Best first. Equal points share a place."""
    ranked = sorted(totals, key=lambda player: -totals[player])
    places: dict[int, int] = {}
    return {
        player: Standing(places.setdefault(totals[player], number), totals[player])
        for number, player in enumerate(ranked, 1)
    }


def handed_over(line: Line, gone: PlayerId, heir: Guest) -> Line:
    """The line as it reads once the guest `gone` has been merged into `heir`."""
    if line.player not in (gone, heir.id):
        return line
    return line._replace(player=heir.id, name=heir.name, look=line.look if heir.look is None else heir.look)
