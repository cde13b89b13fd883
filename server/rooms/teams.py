"""Which side a player is on."""

from collections.abc import Mapping

from ..games.game import PlayerId
from .seats import Seat
from .settings import Settings


def team_for(seat: Seat, settings: Settings, teams: Mapping[PlayerId, int]) -> int | None:
    """A returning player keeps their side, and a new one joins the smaller."""
    if settings.teams == "off" or not settings.kind.has_teams:
        return None
    if settings.teams == "bots":
        return 1 if seat.is_bot else 0
    return min((0, 1), key=list(teams.values()).count) if seat.team is None else seat.team
