"""A room with all of our features. Each looks at the settings to see whether it has anything to do."""

from ..games.faults import FaultLog
from ..games.game import Json
from .carry_on import Liveness
from .clock import Clock
from .event import EventRecord
from .pad_status import PadStatus
from .party.bots import Bots
from .party.drops import Drops
from .party.idle import Idle
from .party.rounds import Rounds
from .publisher import Audience
from .repairs import Repairs
from .room import Room
from .settings import Settings
from .switches import Switches


def new_room(
    settings: Settings, clock: Clock, audience: Audience, about: Json, event: EventRecord, faults: FaultLog
) -> Room:
    room = Room(settings, clock, audience, about, event)
    repairs = Repairs(room, faults)
    rounds = Rounds(room, repairs.off_ballot)
    # The order matters once: a press brings an idle player back into the game before it can begin a round.
    room.features += [repairs, Idle(room), Drops(room), rounds, Bots(room)]
    room.features += [Switches(room), PadStatus(room, rounds), Liveness(room)]
    room.start_round()
    return room
