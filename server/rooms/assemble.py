"""A room with all of our features. Each looks at the settings to see whether it has anything to do."""

from random import Random

from ..games.game import Json
from .bots import Bots
from .clock import Clock
from .idle import Idle
from .pad_status import PadStatus
from .publisher import Audience
from .room import Room
from .rounds import Rounds
from .settings import Settings


def new_room(settings: Settings, clock: Clock, audience: Audience, rng: Random, about: Json) -> Room:
    room = Room(settings, clock, audience, rng, about)
    room.features += [Idle(room), Rounds(room), Bots(room), PadStatus(room)]
    room.start_round()
    return room
