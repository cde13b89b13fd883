"""A room's renderers. Each message is encoded once for all of them, and one that falls behind skips to the present."""

from collections.abc import Callable

from ..games.game import Json
from ..rooms.feature import Message
from .addresses import THIS_COMPUTER
from .wire import Frame, Link

NAMESPACE = "/renderer"
WORTH_COMPRESSING = 1000  # bytes. It spares the Wi-Fi, but on this computer it only adds delay...
CROWD = 16  # ...unless there are so many screens here that they must be behind a proxy


def frames(messages: list[Message]) -> list[Frame]:
    return [Frame.event(NAMESPACE, name, data) for name, data in messages]


class Screens:
    def __init__(self) -> None:
        self.links: list[Link] = []
        self.terrain: Callable[[], list[Message]] = list
        self._missed_terrain: set[Link] = set()
        self._turn = 0

    def __len__(self) -> int:
        return len(self.links)

    def remove(self, link: Link) -> None:
        self.links.remove(link)
        self._missed_terrain.discard(link)

    def show(self, news: list[Message], state: tuple[str, Json]) -> int:
        everything = frames([*news, state])
        size = len(everything[-1].text)
        compress_for_some, compress_for_all = size > WORTH_COMPRESSING, len(self.links) > CROWD
        # Take turns at being first, so that no screen is always the last to see a press.
        self._turn = (self._turn + 37) % max(1, len(self.links))
        for link in self.links[self._turn :] + self.links[: self._turn]:
            if link.is_behind():
                link.write(everything[:-1])
                if state[1]["mapDiff"]:
                    self._missed_terrain.add(link)
            elif link in self._missed_terrain:
                self._missed_terrain.remove(link)
                link.write(everything[:-1] + frames(self.terrain()) + everything[-1:])
            else:
                link.write(everything, compress_for_some and (compress_for_all or link.address != THIS_COMPUTER))
        return size
