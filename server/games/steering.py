"""Four-way steering: the newest held direction wins."""

from pentapad.buttons import DIRECTIONS, Buttons, Direction

STEPS: dict[Direction, tuple[int, int]] = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
OPPOSITE: dict[Direction, Direction] = {"up": "down", "down": "up", "left": "right", "right": "left"}


def newest_first(held: tuple[Direction, ...], buttons: Buttons) -> tuple[Direction, ...]:
    """The directions in `buttons`, given those `held` before. Pressed together, they rank up, down, left, right."""
    pressed = [direction for direction, down in zip(DIRECTIONS, buttons, strict=False) if down]
    return (*(new for new in pressed if new not in held), *(old for old in held if old in pressed))
