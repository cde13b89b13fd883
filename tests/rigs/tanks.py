"""What the tests of controllers ask about tanks."""

import json
from itertools import pairwise, takewhile
from urllib.request import urlopen

from pentapad.testing import Server

GROUND, BRICK, STEEL = 0, 1, 2


def moving(screen, name, direction=None):
    tank = screen.tank(name)
    return tank and tank["isMoving"] and direction in (None, tank["direction"]) and tank


def still(screen, name):
    tank = screen.tank(name)
    return tank and not tank["isMoving"] and tank


def _bullet(state, name):
    return next((tank.get("bulletId") for tank in state["tanks"] if tank["name"] == name), None)


def _shows_a_shot(name, before, after):
    """A shot at a brick that the tank touches can begin and end between two states, and leave only the hole."""
    earlier = before and _bullet(before, name)
    is_alone = [tank["name"] for tank in after["tanks"]] == [name]
    made_a_hole = is_alone and not earlier and any(cell["tile"] == GROUND for cell in after["mapDiff"])
    return made_a_hole or _bullet(after, name) not in (None, earlier)


def watch_for_shot(screen, name):
    """Call it before the press. It gives a condition that only a shot begun after this call makes true."""
    start = next(reversed(screen.events("STATE")), None)

    def has_shot():
        since = list(takewhile(lambda state: state is not start, reversed(screen.events("STATE"))))
        return any(_shows_a_shot(name, *states) for states in pairwise([start, *reversed(since)]))

    return has_shot


def new_room(server):
    return json.load(urlopen(f"{server.url}/api/rooms", b"{}"))["code"]


def write_map(path, tiles):
    path.write_text(json.dumps({"width": len(tiles[0]), "height": len(tiles), "tiles": tiles}))
    return path


def corridor_map(folder):
    """An arena that is one tank wide, so that any two tanks have each other in their sights."""
    wall, floor = [STEEL] * 20, [STEEL, *[GROUND] * 18, STEEL]
    return write_map(folder / "corridor.json", [wall, floor, floor, wall])


def corridor_server(folder):
    return Server("--map", corridor_map(folder))


def open_fire(screen, shooter, victim):
    """In the corridor, turn a Controller's tank on the one called `victim` and hold fire."""
    own = screen.wait_for(lambda: screen.tank(shooter.name))
    other = screen.wait_for(lambda: screen.tank(victim))
    shooter.tap("right" if other["x"] > own["x"] else "left")
    shooter.press("fire")
