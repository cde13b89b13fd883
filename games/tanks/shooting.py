"""Making a bullet, and moving it by one step."""

from collections.abc import Callable
from enum import Enum

from pentapad.server.games.steering import OPPOSITE, STEPS

from .arena import BRICK, STOPS_BULLETS, Arena, Cell
from .pieces import BULLET_SIZE, BULLET_STRIDE, TANK_SIZE, TILE, Bullet, Tank

RICOCHET_RANGE = 6 * TILE


class Flight(Enum):
    GOES_ON = 1
    SPENT = 2


def bullet_from(tank: Tank, bullet_id: str) -> Bullet:
    """It starts with its nose at the muzzle, so that it cannot skip a wall that the tank touches."""
    middle = (TANK_SIZE - BULLET_SIZE) // 2
    dx, dy = STEPS[tank.direction]
    return Bullet(bullet_id, tank.owner, tank, tank.x + middle * (1 + dx), tank.y + middle * (1 + dy), tank.direction)


def fly(arena: Arena, bullet: Bullet, can_hit: Callable[[Bullet, Tank], bool]) -> Flight | Tank | Cell:
    """Move the bullet. If it strikes a tank or a brick's cell, that is returned."""
    stride = BULLET_STRIDE if bullet.range_left is None else min(BULLET_STRIDE, bullet.range_left)
    room, wall = arena.wall_ahead(bullet.x, bullet.y, BULLET_SIZE, bullet.direction, stride, STOPS_BULLETS)
    met = arena.tanks_ahead(bullet.x, bullet.y, BULLET_SIZE, bullet.direction, room)
    if targets := [(gap, tank) for gap, tank in met if can_hit(bullet, tank)]:
        return min(targets, key=lambda target: target[0])[1]

    dx, dy = STEPS[bullet.direction]
    bullet.x += dx * room
    bullet.y += dy * room
    if bricks := [cell for cell in wall if arena.tile(*cell) == BRICK]:
        return bricks[0]
    if bullet.range_left is not None:
        bullet.range_left -= room
        return Flight.SPENT if wall or bullet.range_left == 0 else Flight.GOES_ON
    if wall:
        bullet.direction = OPPOSITE[bullet.direction]
        bullet.range_left = RICOCHET_RANGE
    return Flight.GOES_ON
