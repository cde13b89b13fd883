"""The limits that every kind of connection shares. A whole classroom may be behind one address."""

from collections import Counter

from ..games.game import Refused
from ..rooms.allowance import Allowance

MAX_CONNECTIONS = 2000
MAX_CONNECTIONS_PER_ADDRESS = 1000
MAX_MESSAGE_BYTES = 16_384
MAX_MESSAGES_PER_SECOND = 2000
MAX_UNSENT_BYTES = 1_000_000
TOO_FAST = f"Over {MAX_MESSAGES_PER_SECOND} messages a second. Send the buttons only when they change."


def message_allowance() -> Allowance:
    """One for each connection. Past it, say TOO_FAST and close, which also releases the buttons."""
    return Allowance(MAX_MESSAGES_PER_SECOND, burst=2 * MAX_MESSAGES_PER_SECOND)


class Doors:
    def __init__(self) -> None:
        self._inside: Counter[str] = Counter()

    def enter(self, address: str) -> None:
        if self._inside.total() >= MAX_CONNECTIONS or self._inside[address] >= MAX_CONNECTIONS_PER_ADDRESS:
            raise Refused("too_many_connections", "This server has too many connections. Try again in a minute.")
        self._inside[address] += 1

    def leave(self, address: str) -> None:
        self._inside -= Counter([address])
