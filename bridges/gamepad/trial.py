"""Noticing that the usual mapping is of no use to a device, such as a dance mat that claims to have a stick."""

from pentapad.buttons import Buttons

from .layout import Layout, Levels

ENOUGH_BUTTONS = 4  # a dance mat's arrows


class Trial:
    """Follows a device until it has both steered and fired."""

    def __init__(self, layout: Layout) -> None:
        self._steering = {control for cross in layout.crosses for control in cross}
        self._tried: set[str] = set()
        self._has_steered = self._has_fired = False

    @property
    def passed(self) -> bool:
        return self._has_steered and self._has_fired

    @property
    def lacks(self) -> str | None:
        """What it has not done although enough of its buttons were tried: "steered" or "fired"."""
        if self.passed or len(self._tried - self._steering) < ENOUGH_BUTTONS:
            return None
        return "fired" if self._has_steered else "steered"

    def feed(self, levels: Levels, buttons: Buttons) -> None:
        self._tried.update(name for name, level in levels.items() if level and name.startswith(("BTN_", "BUTTON_")))
        self._has_steered |= buttons.up or buttons.down or buttons.left or buttons.right
        self._has_fired |= buttons.fire
