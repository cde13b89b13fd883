"""A room's renderers. Each message is encoded once for all of them, and one that falls behind skips to the present."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from ..games.game import Json, PlayerId
from ..rooms.feature import Message
from ..rooms.publisher import ViewFor
from .addresses import THIS_COMPUTER
from .transport.frames import Frame
from .transport.link import Link

NAMESPACE = "/renderer"
# Compression spares the Wi-Fi. On this computer it only adds delay, unless so many browsers are here that they must
# really be behind a proxy.
CROWD = 16
TURN_STRIDE = 2003  # a prime above the limit on connections, so that every screen comes first in time


class Watcher(Protocol):
    """A client of a game's own protocol, which puts views in its own words."""

    @property
    def viewer(self) -> PlayerId | None: ...

    def show(self, view: Json) -> None: ...

    def close(self, reason: str) -> None: ...


def frames(messages: list[Message]) -> list[Frame]:
    return [Frame.event(NAMESPACE, name, data) for name, data in messages]


@dataclass
class _Group:
    """The screens that get one viewer's state."""

    links: list[Link] = field(default_factory=list)
    last_state: bytes | None = None


class Screens:
    def __init__(self) -> None:
        self.links: dict[Link, PlayerId | None] = {}  # each with the player whose view it gets; None is the TV's
        self.watchers: list[Watcher] = []
        self.terrain: Callable[[], list[Message]] = list
        self.owner_of: Callable[[str], PlayerId | None] = lambda token: None
        self._groups: dict[PlayerId | None, _Group] = {}
        self._tokens: dict[Link, str] = {}
        self._missed_terrain: set[Link] = set()
        self._turn = 0

    def __len__(self) -> int:
        return len(self.links) + len(self.watchers)

    def add(self, link: Link, token: str | None) -> None:
        viewer = self.links[link] = self.owner_of(token) if token else None
        self._groups.setdefault(viewer, _Group()).links.append(link)
        if token and viewer:
            self._tokens[link] = token

    def check_tokens(self) -> None:
        """A screen whose token has been revoked sees what the TV does from now on."""
        for link in [link for link, token in self._tokens.items() if not self.owner_of(token)]:
            self._leave_group(link)
            self.add(link, None)

    def remove(self, link: Link) -> None:
        if link in self.links:
            self._leave_group(link)
            self._missed_terrain.discard(link)

    def show(self, news: list[Message], view_for: ViewFor) -> int:
        news_frames, size = frames(news) if news else [], 0
        is_crowded = len(self.links) > CROWD and len([link for link in self.links if link.can_inflate]) > CROWD
        self._turn += TURN_STRIDE
        shared: dict[int, Frame] = {}  # viewers who have the same state share its frame, so it is compressed once
        for viewer, group in self._groups.items():
            if not (state := view_for(viewer)):
                for link in group.links:
                    link.write(news_frames)
                continue
            if not (frame := shared.get(id(state))):
                frame = shared[id(state)] = Frame.encoded_event(NAMESPACE, state.event, state.text)
                frame.follows = group.last_state
            self._write(group.links, [*news_frames, frame], bool(state.data["mapDiff"]), is_crowded)
            group.last_state, size = frame.text, max(size, len(frame.text))
        for watcher in tuple(self.watchers):
            if state := view_for(watcher.viewer):
                watcher.show(state.data)
        return size

    def _write(self, links: list[Link], news_and_state: list[Frame], changes_terrain: bool, is_crowded: bool) -> None:
        # Take turns at being first, so that no screen is always the last to see a press.
        first = self._turn % len(links)
        for link in links[first:] + links[:first]:
            if link.is_behind():
                link.write(news_and_state[:-1])
                if changes_terrain:
                    self._missed_terrain.add(link)
            elif link in self._missed_terrain:
                self._missed_terrain.remove(link)
                link.write(news_and_state[:-1] + frames(self.terrain()) + news_and_state[-1:])
            else:
                link.write(news_and_state, is_crowded or link.address != THIS_COMPUTER)

    def _leave_group(self, link: Link) -> None:
        viewer = self.links.pop(link)
        self._tokens.pop(link, None)
        self._groups[viewer].links.remove(link)
        if not self._groups[viewer].links:
            del self._groups[viewer]
