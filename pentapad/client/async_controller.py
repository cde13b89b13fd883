"""The whole client side of one player, for asyncio. Controller and the bridges are built on it."""

import asyncio
import contextlib
import itertools
import random
import statistics
import time
from collections import deque
from collections.abc import Callable, Iterator

from ..address import Address
from ..buttons import RELEASED, Buttons
from ..errors import Problem
from ..names import is_numbered, numbered, printable
from .link import WRONG_ROOM_RETRY_SECONDS, Json, Link, RoomRefused, connect

PING_SECONDS = 2
DEAD_LINK_SECONDS = 4  # with no answer to a PING
REGISTER_SECONDS = 20
FIRST_RETRY_SECONDS = 0.1
LONGEST_RETRY_SECONDS = 1
REFUSED_RETRY_SECONDS = 3
EARLY_CHANGES_KEPT = 8


class AsyncController:
    """Await `run()` in a task and call `set_buttons` on the same loop.

    `on_event(name, data)` gets all that the server sends. `on_change()` follows any change to the attributes.

    Set `made_up_name` if no person chose the name. The server then never takes a stranger of that name for this player.
    """

    def __init__(
        self,
        name: str,
        address: Address,
        *,
        skin: str | None = None,
        token: str | None = None,
        kind: str | None = None,
        made_up_name: bool = False,
        joins_at_first_press: bool = False,
        switches: int | None = None,
    ) -> None:
        self.name = name  # as the server shows it, once joined
        self.token = token
        self.player_id: str | None = None
        self.connected = False
        self.removed = False
        self.problem: Problem | None = None
        self.on_event: Callable[[str, Json], None] = lambda event, data: None
        self.on_change: Callable[[], None] = lambda: None
        self._given_name = name
        self._made_up_name = made_up_name
        self._address = address
        self._skin = skin
        self._kind = kind
        self._switches = switches
        self._buttons = RELEASED
        self._joined_link: Link | None = None
        self._round_trips: deque[float] = deque(maxlen=5)
        # Presses made while first joining are sent afterwards. Those made during an outage are too old, and dropped.
        self._early_changes: deque[Buttons] = deque(maxlen=EARLY_CHANGES_KEPT)
        self._wants_to_join = asyncio.Event()
        if not joins_at_first_press:
            self._wants_to_join.set()

    @property
    def joined(self) -> bool:
        return self._joined_link is not None

    @property
    def awaits_first_press(self) -> bool:
        return not self._wants_to_join.is_set()

    @property
    def round_trip_ms(self) -> float | None:
        """The median of the last few."""
        return statistics.median_low(self._round_trips) if self.connected and self._round_trips else None

    def set_buttons(self, buttons: Buttons) -> None:
        if buttons == self._buttons:
            return
        self._buttons = buttons
        if self._joined_link:
            self._joined_link.send_buttons(buttons)
            return
        if self.player_id is None and self.problem is None:
            self._early_changes.append(buttons)
        self._wants_to_join.set()

    async def run(self) -> None:
        """Play until cancelled, or until the host removes this player."""
        delay = FIRST_RETRY_SECONDS
        while not self.removed:
            started = time.monotonic()
            try:
                async with connect(self._address, "/controller", self._receive, self._kind) as link:
                    await self._use(link)
            except Problem as problem:
                self._complain(problem)
            if self.removed:
                return
            lasted = time.monotonic() - started > LONGEST_RETRY_SECONDS
            delay = FIRST_RETRY_SECONDS if lasted else min(2 * delay, LONGEST_RETRY_SECONDS)
            wait = WRONG_ROOM_RETRY_SECONDS if isinstance(self.problem, RoomRefused) else delay
            await asyncio.sleep(wait * random.uniform(0.75, 1.25))  # so that pads do not all reconnect at once

    async def _use(self, link: Link) -> None:
        """Returns when the link has closed or is found dead."""
        self.connected, self.problem = True, None
        self._round_trips.clear()
        self.on_change()
        tasks = [
            asyncio.create_task(job)
            for job in (self._keep_pinging(link), self._join_and_play(link), link.closed.wait())
        ]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            with contextlib.suppress(TimeoutError):
                await asyncio.gather(*done)
        finally:
            for task in tasks:
                task.cancel()
            self.connected, self._joined_link = False, None
        self._early_changes.clear()
        self.on_change()

    async def _keep_pinging(self, link: Link) -> None:
        while True:
            sent = time.perf_counter()
            # A server of the plain protocol never answers, so silence means nothing until one has.
            async with asyncio.timeout(DEAD_LINK_SECONDS if self._round_trips else None):
                await link.ask("PING")
            self._round_trips.append((time.perf_counter() - sent) * 1000)
            self.on_change()
            await asyncio.sleep(PING_SECONDS)

    async def _join_and_play(self, link: Link) -> None:
        await self._wants_to_join.wait()
        while not (answer := await self._register(link)).get("ok"):
            reason = printable(str(answer.get("message")))[:200]
            self._complain(Problem(f"The server will not seat a new player: {reason}", "Ask the host. Still trying."))
            await asyncio.sleep(REFUSED_RETRY_SECONDS)
        self.name = str(answer.get("name", self.name))
        self.player_id, self.token = str(answer.get("playerId")), answer.get("resumeToken", self.token)
        self.problem, self._joined_link = None, link
        for buttons in self._early_changes or [self._buttons]:
            link.send_buttons(buttons)
        self._early_changes.clear()
        self.on_change()
        await link.closed.wait()

    async def _register(self, link: Link) -> Json:
        async with asyncio.timeout(REGISTER_SECONDS):
            for name in self._names():
                made_up = self._made_up_name or name != self._given_name
                fields = {"name": name, "skin": self._skin, "resumeToken": self.token, "madeUpName": made_up}
                mode = {} if self._switches is None else {"switches": self._switches}
                answer = await link.ask("REGISTER_USER", {key: value for key, value in fields.items() if value} | mode)
                if answer.get("code") != "duplicate_name":
                    break
        return {"name": name, **answer}

    def _names(self) -> Iterator[str]:
        """The last name comes first, so that `Ann` and `Ann 2` do not swap when the server restarts."""
        # Not one that a host chose: the server remembers that, and another event must not be given it.
        if is_numbered(self.name, self._given_name):
            yield self.name
        yield self._given_name
        yield from (numbered(self._given_name, number) for number in itertools.count(2))

    def _receive(self, event: str, data: Json) -> None:
        if event == "REMOVED":  # the token is kept, since other events still know this pad by it
            self.removed = True
            self.on_change()
        elif event == "REPLACED":  # with the token, two clients would take the seat from each other for ever
            self.token = None
            self.on_change()
        elif event == "YOU" and data.get("name", self.name) != self.name:
            self.name = str(data["name"])
            self.on_change()
        self.on_event(event, data)

    def _complain(self, problem: Problem) -> None:
        self.problem = problem
        self._early_changes.clear()
        self.on_change()
