"""A player that any Python program can drive, with no asyncio."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from typing import Self

from ..address import parse_address
from ..buttons import RELEASED, Buttons
from ..errors import Problem
from ..feedback import Death, Hit, Spawn
from ..player_name import checked_name
from .async_controller import AsyncController
from .link import Json
from .loop_thread import LoopThread

log = logging.getLogger("pentapad")


class Controller:
    """Joins a game as `name` and stays in it, whatever happens to the server or the network.

    It waits until it has joined, unless `wait` is false. Every method may be called from any thread. The `on_`
    functions run in turn on a thread of their own, so one that sleeps holds up no press.
    """

    def __init__(
        self,
        name: str,
        server: str | None = None,
        *,
        room: str | None = None,
        skin: str | None = None,
        wait: bool = True,
    ) -> None:
        self.on_hit: Callable[[Hit], object] | None = None
        self.on_death: Callable[[Death], object] | None = None
        self.on_spawn: Callable[[Spawn], object] | None = None
        self.on_event: Callable[[str, Json], object] | None = None
        address = parse_address(server, room)
        self._core = AsyncController(checked_name(name), address, skin=skin)
        self._buttons = RELEASED
        self._buttons_lock = threading.Lock()
        self._changed = threading.Condition()
        self._closed = False
        self._said: set[str] = set()
        self._events: queue.SimpleQueue[tuple[str, Json] | None] = queue.SimpleQueue()
        self._core.on_event = lambda event, data: self._events.put((event, data))
        self._core.on_change = self._note_change
        threading.Thread(target=self._deliver_events, name="pentapad events", daemon=True).start()
        self._thread = LoopThread(self._core.run)
        try:
            if wait:
                self.wait_until_joined()
        except BaseException:
            self.close()
            raise

    @property
    def name(self) -> str:
        """As the TV shows it: a name that was taken has a number."""
        return self._core.name

    @property
    def player_id(self) -> str | None:
        return self._core.player_id

    @property
    def buttons(self) -> Buttons:
        return self._buttons

    @property
    def joined(self) -> bool:
        return self._core.joined

    @property
    def active(self) -> bool:
        """True until it is closed or the host removes it, also while the server is away."""
        return not (self._closed or self._core.removed)

    @property
    def problem(self) -> Problem | None:
        """Why it is not in the game just now."""
        return self._core.problem

    @property
    def round_trip_ms(self) -> float | None:
        return self._core.round_trip_ms

    def press(self, *buttons: str) -> None:
        """Hold these as well: "up", "down", "left", "right" or "fire"."""
        self._change(dict.fromkeys(_checked(buttons), True))

    def release(self, *buttons: str) -> None:
        """Let go of these or, with none named, of all."""
        self._change(dict.fromkeys(_checked(buttons) or Buttons._fields, False))

    def hold(self, *buttons: str) -> None:
        """Hold these and let go of the rest, in one step."""
        self._change(RELEASED._asdict() | dict.fromkeys(_checked(buttons), True))

    def tap(self, *buttons: str) -> None:
        """Press and release at once. However short, a tap counts."""
        if buttons:
            self.press(*buttons)
            self.release(*buttons)

    def wait_until_joined(self, timeout: float | None = None) -> bool:
        self._wait(lambda: self.joined or not self.active, timeout)
        return self.joined

    def wait(self, timeout: float | None = None) -> None:
        """Sleep until it is closed, or the host removes it, or `timeout` seconds have passed."""
        self._wait(lambda: not self.active, timeout)

    def close(self) -> None:
        """Send what has been pressed so far, and leave the game."""
        self._thread.close()
        self._events.put(None)
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _change(self, changes: dict[str, bool]) -> None:
        with self._buttons_lock:
            buttons = self._buttons._replace(**changes)
            if buttons != self._buttons:
                self._buttons = buttons
                self._thread.call(self._core.set_buttons, buttons)

    def _wait(self, condition: Callable[[], bool], timeout: float | None) -> None:
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        with self._changed:
            while not condition() and (left := deadline - time.monotonic()) > 0:
                self._changed.wait(min(left, 0.5))  # on Windows, Ctrl-C cannot interrupt a wait

    def _note_change(self) -> None:
        if self._core.removed:
            self._say_once(f"The host removed {self.name} from the game.")
        elif self._core.problem:
            self._say_once(str(self._core.problem))
        elif self._core.joined:
            self._said.clear()
        with self._changed:
            self._changed.notify_all()

    def _say_once(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            log.warning("%s", message)

    def _deliver_events(self) -> None:
        while event := self._events.get():
            try:
                self._deliver(*event)
            except Exception:
                log.exception("Handling %s failed. The controller plays on.", event[0])

    def _deliver(self, event: str, data: Json) -> None:
        if event == "YOU_HIT" and self.on_hit:
            self.on_hit(Hit(data["shotBy"], data["hpRemaining"]))
        elif event == "YOU_DIED" and self.on_death:
            self.on_death(Death(data["killedBy"], data["respawnInMs"]))
        elif event == "YOU_SPAWNED" and self.on_spawn:
            self.on_spawn(Spawn(data["position"]["x"], data["position"]["y"]))
        if self.on_event:
            self.on_event(event, data)


def _checked(buttons: tuple[str, ...]) -> list[str]:
    names = [str(button).strip().lower() for button in buttons]
    for button, name in zip(buttons, names, strict=True):
        if name not in Buttons._fields:
            raise ValueError(f"There is no button {button!r}. The five are {', '.join(map(repr, Buttons._fields))}.")
    return names
