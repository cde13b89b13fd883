"""The eight facings, numbered clockwise from 0, which points right. Facing n is the angle n * pi / 4."""

import math

from pentapad.buttons import Buttons

UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8
KEYS = (RIGHT, RIGHT | DOWN, DOWN, DOWN | LEFT, LEFT, LEFT | UP, UP, UP | RIGHT)
_SLANT = math.sqrt(0.5)
UNIT = ((1, 0), (_SLANT, _SLANT), (0, 1), (-_SLANT, _SLANT), (-1, 0), (-_SLANT, -_SLANT), (0, -1), (_SLANT, -_SLANT))


def keys_of(buttons: Buttons) -> int:
    return buttons.up * UP | buttons.down * DOWN | buttons.left * LEFT | buttons.right * RIGHT


def buttons_for(facing: int) -> Buttons:
    keys = KEYS[facing]
    return Buttons(up=bool(keys & UP), down=bool(keys & DOWN), left=bool(keys & LEFT), right=bool(keys & RIGHT))


def nearest_facing(dx: float, dy: float) -> int:
    return round(math.atan2(dy, dx) / (math.pi / 4)) % 8


def _heading(keys: int) -> int | None:
    dx = bool(keys & RIGHT) - bool(keys & LEFT)
    dy = bool(keys & DOWN) - bool(keys & UP)
    return nearest_facing(dx, dy) if dx or dy else None


HEADING = tuple(_heading(keys) for keys in range(16))
"""Where each set of held keys leads. Opposite keys cancel, and None is nowhere."""
