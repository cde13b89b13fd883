"""A room's results, for whoever may watch it."""

import asyncio
import re
from contextlib import suppress
from urllib.parse import quote
from weakref import WeakKeyDictionary

from aiohttp import web

from ..games.encoding import to_json
from ..results.table import Table
from ..rooms.event import EventRecord
from .hub import Hub

NOT_KEPT = {"Cache-Control": "no-store"}


class _Snapshot:
    """It is shared by all who ask until the event changes, since a whole hall may be watching the page."""

    def __init__(self, hub: Hub, event: EventRecord) -> None:
        self.changes, self.table = event.changes, Table(event)
        about, titles = event.particulars, {name: kind.title for name, kind in hub.games.items()}
        rounds = [
            {"number": each.number, "game": each.game, "title": titles.get(each.game, each.game)}
            | {"points": {player: points for player, points in each.points.items() if player in event.standings()}}
            | ({"map": each.map} if each.map else {})
            for each in self.table.rounds
        ]
        rows = [
            {"place": row.place, "playerId": row.player, "name": row.name, "look": row.look, "points": row.points}
            for row in self.table.rows
        ]
        answer = {"name": about.label, "stage": about.stage, "startedAt": about.started_at, **hub.emblems(about)}
        self.json = to_json(answer | {"rounds": rounds, "table": rows})


def install(app: web.Application, hub: Hub) -> None:
    snapshots: WeakKeyDictionary[EventRecord, _Snapshot] = WeakKeyDictionary()

    def snapshot(request: web.Request) -> _Snapshot:
        event = hub.room_for(request).event
        if event not in snapshots or snapshots[event].changes != event.changes:
            snapshots[event] = _Snapshot(hub, event)
        return snapshots[event]

    async def as_json(request: web.Request) -> web.Response:
        return web.Response(body=snapshot(request).json, content_type="application/json", headers=NOT_KEPT)

    async def as_csv(request: web.Request) -> web.StreamResponse:
        table = snapshot(request).table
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
