"""Moving one tank by one step."""

from pentapad.buttons import Direction
from pentapad.server.games.steering import STEPS

from .arena import STOPS_TANKS, Arena
from .pieces import TANK_SIZE, TILE, Tank


def drive(arena: Arena, tank: Tank, direction: Direction, stride: int) -> int:
    """Go up to `stride`, stopping flush with a wall or a tank. Returns how far it went that way."""
    room, _ = arena.wall_ahead(tank.x, tank.y, TANK_SIZE, direction, stride, STOPS_TANKS)
    if room == 0:
        _ease_into_lane(arena, tank, direction, stride)
        return 0
    return _push(arena, tank, direction, room)


def _push(arena: Arena, tank: Tank, direction: Direction, distance: int) -> int:
    for gap, other in arena.tanks_ahead(tank.x, tank.y, TANK_SIZE, direction, distance):
        if other is not tank:
            distance = min(distance, gap)
    arena.move(tank, direction, distance)
    return distance


def _ease_into_lane(arena: Arena, tank: Tank, direction: Direction, stride: int) -> None:
    """A tank caught on a corner slides towards the nearest whole-tile lane, if that one is open."""
    level = STEPS[direction][0] != 0
    across = tank.y if level else tank.x
    lane = (across + TILE // 2) // TILE * TILE
    x, y = (tank.x, lane) if level else (lane, tank.y)
    if lane != across and arena.wall_ahead(x, y, TANK_SIZE, direction, stride, STOPS_TANKS)[0]:
        sideways: tuple[Direction, Direction] = ("up", "down") if level else ("left", "right")
        # It already overlaps every cell of that lane, so only another tank can be in the way.
        _push(arena, tank, sideways[lane > across], min(stride, abs(lane - across)))
