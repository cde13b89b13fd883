"""Which side a player is on."""

from collections.abc import Mapping

from ..games.game import PlayerId
from .guests import Guest
from .settings import Settings


def side_for_newcomer(is_bot: bool, settings: Settings, teams: Mapping[PlayerId, int]) -> int | None:
    if settings.teams == "off" or not settings.kind.has_teams:
        return None
    if settings.teams == "bots":
        return 1 if is_bot else 0
    return min((0, 1), key=list(teams.values()).count)


def side_chosen_by_host(guest: Guest, settings: Settings) -> int | None:
    return guest.team if settings.teams == "two" and settings.kind.has_teams else None
