"""Sony's Buzz! quiz handsets: one receiver with four players, who have five buttons each."""

from collections.abc import Sequence

from .layout import Layout

RECEIVERS = {(0x054C, 0x0002), (0x054C, 0x1000)}  # wired, wireless
BUTTONS = 20


def handsets(vendor: int, product: int, buttons: Sequence[str]) -> tuple[Layout, ...]:
    """No layouts for any other device. `buttons` are in the device's own order."""
    if (vendor, product) not in RECEIVERS or len(buttons) < BUTTONS:
        return ()
    layouts = []
    for first in range(0, BUTTONS, 5):
        red, yellow, green, orange, blue = buttons[first : first + 5]
        layouts.append(Layout(((blue, yellow, orange, green),), (red,)))  # blue is at the top, yellow at the bottom
    return tuple(layouts)
