"""What --learn makes of the presses that it sees, and where the result belongs among the saved boxes."""

from collections.abc import Sequence

from pentapad.names import name_key

from .boxes import BUTTONS, Box
from .pins import pin_label


class Lesson:
    """A button counts when it is let go, so that a joystick that brushes a diagonal teaches nothing wrong."""

    def __init__(self) -> None:
        self.pins: list[int] = []
        self._held: set[int] = set()
        self._touched: set[int] = set()

    @property
    def is_done(self) -> bool:
        return len(self.pins) == len(BUTTONS)

    @property
    def prompt(self) -> str:
        return f"Press {self._wanted}"

    def see(self, pin: int, pressed: bool) -> list[str]:
        """Returns what to tell the user."""
        if pressed:
            self._held.add(pin)
            self._touched.add(pin)
            return []
        self._held.discard(pin)
        if self._held or not self._touched:
            return []
        touched, self._touched = sorted(self._touched), set()
        if len(touched) > 1:
            return [f"That closed {' and '.join(map(pin_label, touched))} together. Press only {self._wanted}."]
        if pin in self.pins:
            return [f"That is already {BUTTONS[self.pins.index(pin)].upper()}. Press another for {self._wanted}."]
        found = f"{self._wanted} is {pin_label(pin)}."
        self.pins.append(pin)
        return [found] if self.is_done else [found, self.prompt]

    @property
    def _wanted(self) -> str:
        return BUTTONS[len(self.pins)].upper()


def place_among(saved: Sequence[Box], name: str | None, pins: Sequence[int]) -> int:
    """The index of the box with this name; failing that, of one that had any of these pins; failing that, a new one."""
    named = [index for index, box in enumerate(saved) if name and name_key(box.name or "") == name_key(name)]
    rewired = [index for index, box in enumerate(saved) if set(box.pins) & set(pins)]
    return next(iter(named or rewired), len(saved))
