"""What both back ends, Linux's and SDL's, say about a device, and whom they tell."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from pentapad.errors import Problem
from pentapad.names import printable

from ..identities import Fingerprint
from .layout import Layout, Levels

Rumble = Callable[[int], None]
"""Shakes the pad for that many pulses. It may be called from any thread, never blocks and never fails."""

PULSE_MS = 150
LEARN = "pentapad gamepad --learn"


@dataclass(frozen=True)
class Pad:
    vendor: int
    product: int
    name: str
    address: str  # where it is for now, such as /dev/input/event7; no two pads share one
    socket: str  # where it is plugged in, which is all that tells twins apart
    serial: str  # empty for most USB pads
    controls: frozenset[str]
    usual_layouts: tuple[Layout, ...]  # one for each player; none if it must be learned
    can_rumble: bool = False
    is_gamepad: bool = True  # anything else plays only once it has been learned
    types_or_points: bool = False  # a keyboard or a mouse, which is never opened unless the user has picked it
    has_known_stick: bool = False  # otherwise the axes that steer may be pedals
    oddity: str = ""  # what is unexpected about its usual layout

    @property
    def model(self) -> str:
        """What a learned mapping is filed under. The name is part of it, since unlike products share cheap ids."""
        return tidy(f"{self.vendor:04x}:{self.product:04x} {self.name}")

    @property
    def fingerprint(self) -> Fingerprint:
        first_id = tidy(f"{self.vendor:04x}:{self.product:04x} {self.serial or self.socket}")
        return Fingerprint((self.model, self.serial), self.socket, first_id)

    @property
    def label(self) -> str:
        return f"{tidy(self.name)} ({self.address})"


def tidy(name: str) -> str:
    """Devices pad their names with spaces, and may put anything in them."""
    return " ".join(printable(name).split())


class Listener(Protocol):
    """Hears of devices. Calls about one device come in order, but those about two may come from two threads."""

    def wants(self, pad: Pad) -> bool:
        """Whether to open it at all."""

    def wants_alone(self, pad: Pad) -> bool:
        """Whether to keep its events from other programs."""

    def connected(self, pad: Pad, rumble: Rumble) -> None: ...

    def moved(self, pad: Pad, levels: Levels) -> None:
        """Called once on connecting, then on every change.

        `levels` is only good during the call. It lacks any axis whose position is not known yet.
        """

    def disconnected(self, pad: Pad) -> None: ...

    def trouble(self, pad: Pad, problem: Problem | None) -> None:
        """It cannot be opened or, with None, that is over."""
