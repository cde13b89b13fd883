"""Flow: paint arrows, and troops stream along them. Take every enemy base to win."""

from pentapad.server.games.game import GameKind, Option

from .bot import FlowBot
from .grid import GRIDS
from .play import Flow
from .protocol import DIALECT, ROUTE

KIND = GameKind(
    name="flow",
    title="Flow",
    hint="Hold FIRE and move to lead troops out of your base. Take every base.",
    new_game=Flow,
    new_bot=FlowBot,
    views_differ=True,
    options=(
        Option("grid", "hex", "The shape of Flow's cells.", tuple(GRIDS), variable="FLOW_GRID"),
        Option(
            "base_presses", 2, "How many orders it takes to build a base in Flow.", range(1, 1001), "FLOW_BASE_PRESSES"
        ),
        Option("fog", False, "In Flow, each phone's view shows only what its nation sees.", variable="FLOW_FOG"),
    ),
    dialects=(DIALECT,),
    routes=(ROUTE,),
    pages={"/flow": "pointer.js"},
)
