"""A room's results, for whoever may watch it."""

import asyncio
import re
from contextlib import suppress
from urllib.parse import quote

from aiohttp import web

from ..games.encoding import to_json
from ..results.table import Table
from .hub import Hub

NOT_KEPT = {"Cache-Control": "no-store"}


def install(app: web.Application, hub: Hub) -> None:
    async def as_json(request: web.Request) -> web.Response:
        event = hub.room_for(request).event
        about, table, titles = event.particulars, Table(event), {name: kind.title for name, kind in hub.games.items()}
        rounds = [
            {"number": each.number, "game": each.game, "title": titles.get(each.game, each.game)}
            | {"points": {player: points for player, points in each.points.items() if player in event.standings()}}
            | ({"map": each.map} if each.map else {})
            for each in table.rounds
        ]
        rows = [
            {"place": row.place, "playerId": row.player, "name": row.name, "look": row.look, "points": row.points}
            for row in table.rows
        ]
        answer = {"name": about.label, "stage": about.stage, "startedAt": about.started_at, **hub.emblems(about)}
        body = to_json(answer | {"rounds": rounds, "table": rows})
        return web.Response(body=body, content_type="application/json", headers=NOT_KEPT)

    async def as_csv(request: web.Request) -> web.StreamResponse:
        table = Table(hub.room_for(request).event)
        name = quote(re.sub(r"\W+", "-", f"results {table.heading}").strip("-"))
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}.csv", **NOT_KEPT}
        response = web.StreamResponse(headers=headers | {"Content-Type": "text/csv; charset=utf-8"})
        with suppress(ConnectionError):
            await response.prepare(request)
            for line in table.csv_lines():
                await response.write(line)
                await asyncio.sleep(0)  # a large table takes turns with the game
        return response

    app.router.add_get("/api/results", as_json)
    app.router.add_get("/results.csv", as_csv)
