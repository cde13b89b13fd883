"""The five buttons, and how they travel as an INPUT message."""

import json
from typing import Literal, NamedTuple

from .errors import BadInput

Direction = Literal["up", "down", "left", "right"]
DIRECTIONS: tuple[Direction, ...] = ("up", "down", "left", "right")


class Buttons(NamedTuple):
    """Which buttons are held. `_asdict()` gives the INPUT message."""

    up: bool = False
    down: bool = False
    left: bool = False
    right: bool = False
    fire: bool = False


RELEASED = Buttons()


def parse_input(message: object) -> Buttons:
    """Read an INPUT message, or raise BadInput."""
    if isinstance(message, str):
        raise BadInput("INPUT is a string; send the object itself, without turning it into JSON text first.")
    if not isinstance(message, dict):
        raise BadInput(f"INPUT is {describe(message)}; it must be one object with up, down, left, right and fire.")
    held = [message.get(button) for button in Buttons._fields]
    for button, value in zip(Buttons._fields, held, strict=True):
        if value is not True and value is not False:
            raise BadInput(_complaint(message, button))
    return Buttons._make(held)


def describe(value: object) -> str:
    """A short, printable account of something that a stranger sent."""
    if value is None or isinstance(value, bool | int | float | str):
        return json.dumps(value[:20] if isinstance(value, str) else value)[:40]
    return "a list" if isinstance(value, list) else "an object"


def _complaint(message: dict[object, object], button: str) -> str:
    if button in message:
        return f"`{button}` is {describe(message[button])}; it must be true or false."
    for spelling in (button.upper(), button.title()):
        if spelling in message:
            return f"`{spelling}` must be in lower case: `{button}`."
    return f"`{button}` is missing; every INPUT needs all five of up, down, left, right and fire."
