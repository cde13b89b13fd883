"""What screens and bots are shown. A view names players by slot, to stay small; the terrain says who has each."""

import math
from collections.abc import Mapping

from pentapad.buttons import Buttons
from pentapad.server.games.game import Json, PlayerId

from .compass import HEADING
from .fighter import STEP_MS, Fighter
from .lobby import Lobby


def terrain(lobby: Lobby, queue: list[PlayerId], wins: Mapping[PlayerId, int], party: bool) -> Json:
    arena = lobby.match.arena
    starts = arena.start_points(max(len(lobby.seats), lobby.needed))
    return {
        "width": arena.width,
        "height": arena.height,
        "party": party,
        "needed": lobby.needed,
        "seats": [{"slot": fighter.slot, "playerId": fighter.player} for fighter in lobby.seats.values()],
        "starts": [{"x": round(x), "y": round(y)} for x, y in starts],
        "queue": list(queue),
        "wins": dict(wins),
    }


def view(lobby: Lobby, held: Mapping[PlayerId, Buttons], now: int) -> Json:
    rows = [_row(fighter, lobby, now) for fighter in lobby.seats.values()]
    shown: Json = {
        "phase": lobby.phase,
        "players": rows,
        "bullets": [
            {"id": b.id, "slot": b.owner.slot, "x": round(b.x), "y": round(b.y), "facing": b.facing}
            for b in lobby.match.bullets
        ],
    }
    if lobby.is_open:
        for row, player in zip(rows, lobby.seats, strict=True):
            if any(held[player]):
                row["pressing"] = True  # lets people find themselves on the TV
    if lobby.phase == "countdown":
        shown["countdown"] = math.ceil((lobby.due - now) / 1000)
    elif lobby.phase == "playing":
        shown["stepAge"] = now + STEP_MS - lobby.due
    elif lobby.winner:
        shown["winner"] = lobby.winner.slot
    return shown


def _row(fighter: Fighter, lobby: Lobby, now: int) -> Json:
    row = {
        "slot": fighter.slot,
        "x": round(fighter.x),
        "y": round(fighter.y),
        "facing": fighter.facing,
        "hp": fighter.health,
        "points": lobby.points(fighter),
    }
    if not fighter.health:
        if eliminator := lobby.seats.get(fighter.out_by or ""):
            row["outBy"] = eliminator.slot
    elif lobby.phase == "playing":
        if (heading := HEADING[fighter.keys]) is not None:
            row["moving"] = heading
        if fighter.loaded_at > now:
            row["reloadMs"] = fighter.loaded_at - now
        if fighter.buttons.fire:
            row["locked"] = True
    return row
