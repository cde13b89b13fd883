"""How the pieces appear in STATE. The room adds the names."""

from pentapad.server.games.game import Json

from .pieces import STEP_MS, TANK_STRIDE, TILE, Bullet, Player


def tank(player: Player, team: int | None) -> Json:
    tank, is_moving = player.tank, bool(player.held or player.tapped)
    row = {
        "id": tank.id,
        "playerId": player.id,
        "x": tank.x / TILE,
        "y": tank.y / TILE,
        "direction": tank.direction,
        "isMoving": is_moving,
        "hp": tank.hp,
    }
    if tank.bullets:
        row["bulletId"] = tank.bullets[-1].id
    if is_moving and tank.stride != TANK_STRIDE:
        row["speed"] = round(tank.stride / STEP_MS)
    if team is not None:
        row["team"] = team
    return row


def bullet(bullet: Bullet) -> Json:
    return {
        "id": bullet.id,
        "ownerPlayerId": bullet.owner,
        "ownerTankId": bullet.tank.id,
        "x": bullet.x / TILE,
        "y": bullet.y / TILE,
        "direction": bullet.direction,
    }


def score(player: Player, now: int) -> Json:
    row = {"playerId": player.id, "kills": player.kills, "deaths": player.deaths, "state": "alive"}
    if player.respawn_at is not None:
        row |= {"state": "dead", "respawnInMs": max(0, player.respawn_at - now)}
    return row
