"""The Pi's header, through gpiozero and lgpio. Their faults become Problems here."""

import contextlib
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from shlex import quote
from typing import Any, NamedTuple, Self

from pentapad.errors import Problem

from ..permissions import access_advice
from .holders import busy
from .pins import pin_label

# The header's chip is told by its label, best first, since its number on a Pi 5 depends on the kernel.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm", "pinctrl-")
_USED, _OUTPUT = 1, 2  # the kernel's flags for a line


class Line(NamedTuple):
    holder: str | None  # the label that a driver or program gave when it took the line
    is_output: bool


def pi_model() -> str | None:
    """Such as "Raspberry Pi 4B". None on any other computer."""
    if sys.platform != "linux":
        return None
    from gpiozero import PinUnknownPi
    from gpiozero.pins.local import get_pi_revision
    from gpiozero.pins.pi import PiBoardInfo

    try:
        return f"Raspberry Pi {PiBoardInfo.from_revision(get_pi_revision()).model}"
    except (PinUnknownPi, OSError, ValueError):
        return None


class Board:
    """Opening it touches no pin. Leaving its `with` block lets go of all that were taken."""

    def __init__(self) -> None:
        model = pi_model()
        if model is None:
            raise Problem(
                "This computer is not a Raspberry Pi, so it has no GPIO header.",
                "Run this on the Pi, with --server and this computer's address. Here, try: pentapad serial",
            )
        self.model = model
        self._lgpio, make_factory = _import_lgpio()
        self.library: str = self._lgpio.get_module_version().replace(".py_", " ")
        number = self._header_chip()
        self.chip = f"gpiochip{number}"
        self._taken = contextlib.ExitStack()
        self._handle = self._lgpio.gpiochip_open(number)
        self._taken.callback(self._lgpio.gpiochip_close, self._handle)
        # Left to choose, gpiozero would hide lgpio's error and fall back on a library that cannot work.
        self._factory = self._taken.enter_context(contextlib.closing(make_factory(chip=number)))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._taken.close()

    def line(self, pin: int) -> Line:
        """Look at a pin without touching it."""
        _, _, flags, _, user = self._lgpio.gpio_get_line_info(self._handle, pin)
        return Line(user if flags & _USED else None, bool(flags & _OUTPUT))

    def input(self, pin: int, pull: str) -> Any:
        """A gpiozero InputDevice, which is active while its switch is closed."""
        from gpiozero import InputDevice

        with self._taking(pin):
            return self._taken.enter_context(InputDevice(pin, pull_up=pull == "up", pin_factory=self._factory))

    def watch(self, pin: int, pull: str, on_edge: Callable[[float, int], None]) -> Callable[[], bool]:
        """Call `on_edge(seconds, level)`, which the caller must keep alive. Returns a way to read "is it closed?"."""
        # Not a gpiozero Button: its bounce_time delays every press under lgpio, and its events have no time stamp.
        device = self.input(pin, pull)
        with self._taking(pin):
            device.pin.when_changed = on_edge
        self._taken.callback(setattr, device.pin, "when_changed", None)
        return lambda: bool(device.is_active)

    def output(self, pin: int) -> Any:
        """A gpiozero DigitalOutputDevice, off to begin with."""
        from gpiozero import DigitalOutputDevice

        with self._taking(pin):
            device = self._taken.enter_context(DigitalOutputDevice(pin, pin_factory=self._factory))
        self._taken.callback(device.off)
        return device

    @contextlib.contextmanager
    def _taking(self, pin: int) -> Iterator[None]:
        from gpiozero import GPIOZeroError

        try:
            yield
        except (self._lgpio.error, GPIOZeroError) as error:
            if "busy" in str(error) or "not allocated" in str(error):
                raise busy(self.chip, pin, self.line(pin).holder or "") from None
            raise Problem(f"Cannot use {pin_label(pin)} on this {self.model}: {error}.", "Try another pin.") from None

    def _header_chip(self) -> int:
        labels: dict[int, str] = {}
        refused: Path | None = None
        for node in sorted(Path("/dev").glob("gpiochip[0-9]*")):
            number = int(node.name.removeprefix("gpiochip"))
            try:
                handle = self._lgpio.gpiochip_open(number)
            except self._lgpio.error:
                refused = refused or node
                continue
            labels[number] = self._lgpio.gpio_get_chip_info(handle)[3]
            self._lgpio.gpiochip_close(handle)
        for wanted in HEADER_LABELS:
            for number, label in labels.items():
                if label.startswith(wanted):
                    return number
        if refused:
            raise Problem(f"You may not use the GPIO pins: {refused} cannot be opened.", access_advice(refused))
        raise Problem(
            "No /dev/gpiochip device leads to this Pi's header.",
            "In a container, pass it in, as with --device /dev/gpiochip0. Otherwise use Raspberry Pi OS.",
        )


def _import_lgpio() -> tuple[Any, Any]:
    try:
        # Importing lgpio makes a pipe in the working directory, which may be read-only and is not ours to litter.
        with _in_a_scratch_folder():
            import lgpio
            from gpiozero.pins.lgpio import LGPIOFactory
    except ImportError:
        command = "sudo apt install python3-lgpio"
        if sys.prefix != sys.base_prefix:  # a virtual environment does not see apt's packages unless it is told to
            command += f" && python3 -m venv --system-site-packages {quote(sys.prefix)}"
        raise Problem("The GPIO library lgpio is not installed.", f"Run: {command}") from None
    except AttributeError:  # from Python 3.13 on, pip may pick a release of lgpio that is an empty file
        raise Problem(
            "The GPIO library lgpio is too old.",
            f"Remove it, and try again for the next step: {quote(sys.executable)} -m pip uninstall lgpio",
        ) from None
    return lgpio, LGPIOFactory


@contextlib.contextmanager
def _in_a_scratch_folder() -> Iterator[None]:
    before = Path.cwd()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        try:
            yield
        finally:
            try:
                os.chdir(before)
            except PermissionError:  # under `sudo -u`, we may have started in a folder that we cannot enter
                os.chdir("/")
