"""Loads a game's folder again whenever its author saves a file in it."""

import asyncio
import dataclasses
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path

from pentapad.errors import Problem
from pentapad.names import printable

from .games.discover import BrokenGame, edition_of, load_folder
from .games.faults import BUGS, Fault
from .games.guard import capacities
from .web.hub import Hub

LOOK_EVERY_SECONDS = 0.3  # the libraries that are told of changes need a compiler on a Raspberry Pi

log = logging.getLogger(__name__)
_saves = count(1)


@asynccontextmanager
async def reloading(hub: Hub) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(_follow(hub, game)) for game in hub.config.folders]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()


async def _follow(hub: Hub, game: str) -> None:
    folder, loaded = hub.games[game].folder, hub.games[game].edition
    seen = loaded
    while folder:
        await asyncio.sleep(LOOK_EVERY_SECONDS)
        before, seen = seen, await asyncio.to_thread(edition_of, folder)
        if seen == before != loaded:  # it has changed, and the editor has finished writing
            loaded = seen
            reload(hub, game, folder, seen)


def reload(hub: Hub, game: str, folder: Path, edition: str) -> None:
    """If it no longer loads, the last version that did plays on."""
    edition = f"{edition}v{next(_saves)}"  # files that are put back as they were are news too
    try:
        kind = load_folder(folder)
        capacities(kind, hub.config.settings.own_maps.get(game, {}))
    except BUGS as error:
        if isinstance(error, Problem) and not isinstance(error, BrokenGame):
            log.warning("%s", error)
            return
        fault = error.fault if isinstance(error, BrokenGame) else Fault.of(error)
        for room in hub:
            room.report(dataclasses.replace(hub.games[game], edition=edition), fault)
        return
    log.info("Reloaded %s.", printable(kind.title))
    if kind.name != game:
        log.warning("Its name stays %s until pentapad is started again.", game)
    hub.games[game] = kind = dataclasses.replace(kind, name=game, edition=edition)  # rooms know it by this name
    for room in hub:
        for feature in room.features:
            feature.reloaded(kind)
