"""The things on the board. Lengths are whole thousandths of a tile, so nothing drifts by rounding."""

from dataclasses import dataclass, field

from pentapad.buttons import Direction
from pentapad.server.games.game import Json, PlayerId

TILE = 1000
STEP_MS = 16  # everything moves on this grid of game time
TANK_SIZE = 2 * TILE
BULLET_SIZE = TILE // 2
TANK_STRIDE = 3 * STEP_MS  # 3 tiles a second
BULLET_STRIDE = 9 * STEP_MS
FULL_HP = 3


@dataclass(eq=False, slots=True)
class Bullet:
    id: str
    owner: PlayerId
    tank: "Tank"
    x: int
    y: int
    direction: Direction
    range_left: int | None = None  # set once it has bounced


@dataclass(eq=False, slots=True)
class Tank:
    """One life of a player."""

    id: str
    owner: PlayerId
    x: int
    y: int
    direction: Direction
    hp: int = FULL_HP
    bullets: list[Bullet] = field(default_factory=list)
    stride: int = 0  # how far it goes in a step just now

    # Only party rules use the rest. Times are game time.
    protected_until: int = 0
    power: str | None = None
    power_until: int = 0
    fired_at: int = -60_000
    calm_since: int = 0
    momentum: int = 0
    momentum_direction: Direction = "up"

    def position(self) -> Json:
        return {"x": self.x / TILE, "y": self.y / TILE}


@dataclass(eq=False, slots=True)
class Player:
    id: PlayerId
    tank: Tank  # the latest, even when it is dead
    kills: int = 0
    deaths: int = 0
    respawn_at: int | None = None  # None while alive
    held: tuple[Direction, ...] = ()  # newest first
    fire_held: bool = False

    # A press is remembered until the next step, so that a tap between two steps still counts.
    tapped: Direction | None = None
    fire_tapped: bool = False

    @property
    def heading(self) -> Direction | None:
        return self.tapped or (self.held[0] if self.held else None)
