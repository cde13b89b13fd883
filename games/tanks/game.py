"""Tanks: drive, shoot, and hide behind bricks that will not last."""

from pentapad.server.games.game import GameKind

from .bot import TankBot
from .classic import Tanks
from .mapfile import parse_map
from .maps import MAPS
from .party import PartyTanks

TILES_PER_PLAYER = 26  # what a map needs to find everyone a place to spawn

KIND = GameKind(
    name="tanks",
    title="Tanks",
    hint="Steer to drive, FIRE to shoot. Three hits finish a tank.",
    new_game=lambda setup: PartyTanks(setup) if setup.party else Tanks(setup),
    new_bot=TankBot,
    maps=MAPS,
    has_teams=True,
    terrain_event="MAP",
    view_event="STATE",
    named_lists=("tanks", "scoreboard"),
    read_map=parse_map,
    capacity=lambda terrain: terrain["width"] * terrain["height"] // TILES_PER_PLAYER,
)
