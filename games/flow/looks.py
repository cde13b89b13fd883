"""A nation's look. The pages work out its colour and marking in the same way, and a test holds the two together."""

from collections.abc import Collection
from itertools import chain, count

COLOURS = ("#ffd83d", "#45b4ff", "#ff5555", "#ff8ad4", "#f1f4fa", "#4ff0c0", "#ff9330", "#9d82ff")
MARKINGS = 16


def colour_of(look: int) -> str:
    return COLOURS[(look + 3 * (look // MARKINGS)) % len(COLOURS)]


def free_look(wanted: int, taken: Collection[int]) -> int:
    """The one that is wanted, unless another nation has its colour or its marking."""
    colours, markings = {colour_of(look) for look in taken}, {look % MARKINGS for look in taken}
    looks = chain([wanted], count())
    return next(look for look in looks if colour_of(look) not in colours and look % MARKINGS not in markings)
