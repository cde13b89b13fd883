"""Watching a game from Python, as the TV does."""

import asyncio
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable
from typing import Self, TypeVar

from ..address import parse_address
from ..errors import Problem
from .link import WRONG_ROOM_RETRY_SECONDS, Json, RoomRefused, connect
from .loop_thread import LoopThread

T = TypeVar("T")

EVENTS_KEPT = 2000  # of each name: about a minute of states
RETRY_SECONDS = 0.25


class Screen:
    """A renderer with no picture. It is ready once the first state is in, and reconnects by itself."""

    def __init__(self, url: str | None = None, room: str | None = None, *, timeout: float = 60) -> None:
        self.state: Json = {}
        self.tiles: list[list[int]] = []
        self._address = parse_address(url, room)
        self._problem: Problem | None = None
        self._events: defaultdict[str, deque[Json]] = defaultdict(lambda: deque(maxlen=EVENTS_KEPT))
        self._lock = threading.Lock()
        self._news = threading.Event()
        self._thread = LoopThread(self._watch)
        try:
            self.wait_for(lambda: self.state or isinstance(self._problem, RoomRefused), timeout)
            if self._problem and not self.state:
                raise self._problem
        except BaseException:
            self.close()
            raise

    def tank(self, name: str) -> Json | None:
        """That player's tank in the newest state. None if they are dead or not playing."""
        return next((tank for tank in self.state.get("tanks", []) if tank["name"] == name), None)

    def events(self, name: str) -> list[Json]:
        """What each event of that name carried, oldest first."""
        with self._lock:
            return list(self._events[name])

    def wait_for(self, condition: Callable[[], T | None], timeout: float = 30) -> T:
        """Return `condition()` as soon as that is truthy, or raise TimeoutError."""
        deadline = time.monotonic() + timeout
        while True:
            self._news.clear()
            if result := condition():
                return result
            if time.monotonic() > deadline:
                raise TimeoutError(f"Not so after {timeout} s. {self._problem or f'The newest state: {self.state}'}")
            self._news.wait(0.05)  # the condition may be about something other than this screen

    def close(self) -> None:
        self._thread.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    async def _watch(self) -> None:
        while True:
            try:
                async with connect(self._address, "/renderer", self._receive) as link:
                    self._problem = None
                    await link.closed.wait()
            except Problem as problem:
                self._problem = problem
            await asyncio.sleep(WRONG_ROOM_RETRY_SECONDS if isinstance(self._problem, RoomRefused) else RETRY_SECONDS)

    def _receive(self, event: str, data: Json) -> None:
        if event in ("MAP", "TERRAIN"):
            self.tiles = [row[:] for row in data.get("tiles", [])]
        elif event in ("STATE", "VIEW"):
            for cell in data.get("mapDiff", []):
                if "tile" in cell and self.tiles:
                    self.tiles[cell["y"]][cell["x"]] = cell["tile"]
            self.state = data
        with self._lock:
            self._events[event].append(data)
        self._news.set()
