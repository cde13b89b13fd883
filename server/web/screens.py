"""A room's renderers. Each message is encoded once for all of them, and one that falls behind skips to the present."""

from collections.abc import Callable
from typing import Protocol

from ..games.game import Json, PlayerId
from ..games.guard import State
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


class Screens:
    def __init__(self) -> None:
        self.links: dict[Link, PlayerId | None] = {}  # each with the player whose view it gets; None is the TV's
        self.watchers: list[Watcher] = []
        self.terrain: Callable[[], list[Message]] = list
        self.owner_of: Callable[[str], PlayerId | None] = lambda token: None
        self._tokens: dict[Link, str] = {}
        self._missed_terrain: set[Link] = set()
        self._last_states: dict[PlayerId | None, bytes] = {}
        self._turn = 0

    def __len__(self) -> int:
        return len(self.links) + len(self.watchers)

    def add(self, link: Link, token: str | None) -> None:
        self.links[link] = self.owner_of(token) if token else None
        if token:
            self._tokens[link] = token

    def check_tokens(self) -> None:
        """A screen whose token has been revoked sees what the TV does from now on."""
        self.links.update((link, self.owner_of(token)) for link, token in self._tokens.items())

    def remove(self, link: Link) -> None:
        self.links.pop(link, None)
        self._tokens.pop(link, None)
        self._missed_terrain.discard(link)

    def show(self, news: list[Message], view_for: ViewFor) -> int:
        news_frames = frames(news)
        states = {viewer: view_for(viewer) for viewer in dict.fromkeys(self.links.values())}
        batches = {viewer: [*news_frames, frame] for viewer, frame in self._frame_each(states).items()}
        is_crowded = len(self.links) > CROWD and sum(link.can_inflate for link in self.links) > CROWD
        # Take turns at being first, so that no screen is always the last to see a press.
        links = list(self.links.items())
        self._turn = (self._turn + TURN_STRIDE) % max(1, len(links))
        for link, viewer in links[self._turn :] + links[: self._turn]:
            if not (state := states[viewer]) or link.is_behind():
                link.write(news_frames)
                if state and state.data["mapDiff"]:
                    self._missed_terrain.add(link)
            elif link in self._missed_terrain:
                self._missed_terrain.remove(link)
                link.write(news_frames + frames(self.terrain()) + batches[viewer][-1:])
            else:
                link.write(batches[viewer], compress=is_crowded or link.address != THIS_COMPUTER)
        for watcher in list(self.watchers):
            if state := view_for(watcher.viewer):
                watcher.show(state.data)
        return max(map(len, self._last_states.values()), default=0)

    def _frame_each(self, states: dict[PlayerId | None, State | None]) -> dict[PlayerId | None, Frame]:
        """Viewers who have the same state share one frame, so that it is compressed once."""
        shared: dict[int, Frame] = {}
        for viewer, state in states.items():
            if state and id(state) not in shared:
                shared[id(state)] = Frame.encoded_event(NAMESPACE, state.event, state.text)
                shared[id(state)].follows = self._last_states.get(viewer)
        framed = {viewer: shared[id(state)] for viewer, state in states.items() if state}
        self._last_states = {viewer: frame.text for viewer, frame in framed.items()}
        return framed
