"""How one player gives orders: with a pad, a pointer, or both."""

from dataclasses import dataclass

from .cursor import Cursor
from .pointer import Queue

PAINTING, RING_OPEN, NEW, POINTER = 1, 2, 4, 8


@dataclass(eq=False)
class Hand:
    cursor: Cursor
    queue: Queue
    uses_pad: bool = False
    uses_pointer: bool = False
    back_at: int | None = None

    @property
    def flags(self) -> int:
        """For the drawing."""
        if self.uses_pointer:
            return POINTER
        cursor = self.cursor
        return (PAINTING if cursor.is_painting else RING_OPEN if cursor.is_ring_open else 0) | (
            0 if cursor.has_made_stroke else NEW
        )
