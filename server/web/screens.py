"""A room's renderers. Each message is encoded once for all of them, and one that falls behind skips to the present."""

from collections.abc import Callable

from ..games.game import Json
from ..rooms.feature import Message
from .addresses import THIS_COMPUTER
from .frames import Frame
from .wire import Link

NAMESPACE = "/renderer"
# Compression spares the Wi-Fi. On this computer it only adds delay, unless so many browsers are here that they must
# really be behind a proxy.
CROWD = 16
TURN_STRIDE = 2003  # a prime above the limit on connections, so that every screen comes first in time


def frames(messages: list[Message]) -> list[Frame]:
    return [Frame.event(NAMESPACE, name, data) for name, data in messages]


class Screens:
    def __init__(self) -> None:
        self.links: list[Link] = []
        self.terrain: Callable[[], list[Message]] = list
        self._missed_terrain: set[Link] = set()
        self._last_state: bytes | None = None
        self._turn = 0

    def __len__(self) -> int:
        return len(self.links)

    def remove(self, link: Link) -> None:
        self.links.remove(link)
        self._missed_terrain.discard(link)

    def show(self, news: list[Message], state: tuple[str, Json]) -> int:
        everything = frames([*news, state])
        everything[-1].follows, self._last_state = self._last_state, everything[-1].text
        is_crowded = len(self.links) > CROWD and len([link for link in self.links if link.can_inflate]) > CROWD
        # Take turns at being first, so that no screen is always the last to see a press.
        self._turn = (self._turn + TURN_STRIDE) % max(1, len(self.links))
        for link in self.links[self._turn :] + self.links[: self._turn]:
            if link.is_behind():
                link.write(everything[:-1])
                if state[1]["mapDiff"]:
                    self._missed_terrain.add(link)
            elif link in self._missed_terrain:
                self._missed_terrain.remove(link)
                link.write(everything[:-1] + frames(self.terrain()) + everything[-1:])
            else:
                link.write(everything, compress=is_crowded or link.address != THIS_COMPUTER)
        return len(self._last_state)
