"""A round's podium, and the standings for the evening."""

from ..games.game import Json

POINTS_FOR_PLACE = {1: 5, 2: 3, 3: 2}  # and 1 for playing
POINTS_FOR_TEAM_WIN = 2
STANDINGS_KEPT = 200


def podium(players: list[Json]) -> list[Json]:
    """Rows with a `score`, best first, each with its `place`. Equal scores share one."""
    scores = sorted((player["score"] for player in players), reverse=True)
    placed = [player | {"place": scores.index(player["score"]) + 1} for player in players]
    return sorted(placed, key=lambda player: player["place"])


def team_scores(players: list[Json]) -> list[int] | None:
    totals = [sum(player["score"] for player in players if player.get("team") == team) for team in (0, 1)]
    return totals if any("team" in player for player in players) else None


def standings_after(standings: list[Json], podium: list[Json]) -> list[Json]:
    """Bots take places but keep no points: the evening belongs to the people."""
    rows, totals = {row["playerId"]: row for row in standings}, team_scores(podium)
    for player in podium:
        if "bot" not in player:
            points = POINTS_FOR_PLACE.get(player["place"], 1) if player["score"] > 0 else 1
            if totals and totals[player["team"]] > totals[1 - player["team"]]:
                points += POINTS_FOR_TEAM_WIN
            points += rows.get(player["playerId"], {}).get("points", 0)
            rows[player["playerId"]] = {key: player[key] for key in ("playerId", "name", "look")} | {"points": points}
    return sorted(rows.values(), key=lambda row: -row["points"])[:STANDINGS_KEPT]
