"""The seam between a kind of device and the daemon loop: what a kind posts, and what it must offer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol

from pentapad.buttons import Buttons
from pentapad.errors import Problem

DeviceId = str
"""The same for a device that is unplugged and returns, and across restarts: it is how a player is given back."""

Feedback = Literal["HIT", "DIED", "SPAWNED"]


@dataclass(frozen=True)
class Found:
    """A device is ready to play. Posted again, it updates the label and the name."""

    device: DeviceId
    label: str  # what and where it is, for the status line
    name: str  # the player's name, unless --name or the settings give one
    named_by_user: bool = False  # as on the board or with --pad: it wins over --name, and is not made up
    joins_at_first_press: bool = False


@dataclass(frozen=True)
class Changed:
    device: DeviceId
    buttons: Buttons


@dataclass(frozen=True)
class Lost:
    device: DeviceId


@dataclass(frozen=True)
class Notice:
    """The latest on a subject such as a port: news, a Problem, or None to withdraw it. Repeats are not shown."""

    subject: str
    message: Problem | str | None


Report = Found | Changed | Lost | Notice
Post = Callable[[Report], None]
"""Hands a report to the daemon loop. It may be called from any thread and never blocks."""


class DeviceKind(Protocol):
    name: str  # "serial", "gamepad" or "gpio"

    def run(self, post: Post) -> None:
        """Watch for devices, on the main thread, until KeyboardInterrupt; then let go of them all.

        Raise Problem if there is no point in going on.
        """

    def feedback(self, device: DeviceId, feedback: Feedback) -> None:
        """Show it on the device, if that is still there. Called on the daemon's thread, so it must not block."""
