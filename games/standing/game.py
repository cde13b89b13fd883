"""Last Standing: two hits put you out, but you come back when whoever did it falls."""

from pentapad.server.games.game import GameKind

from .bot import StandingBot
from .matchmaking import ROUTES
from .rules import Standing

KIND = GameKind(
    name="standing",
    title="Last Standing",
    hint="Two hits and you are out, until whoever put you out falls. Be the last one standing.",
    new_game=Standing,
    new_bot=StandingBot,
    routes=ROUTES,
)
