"""What the tests of controllers ask about tanks."""

import json
from urllib.request import urlopen

from pentapad.testing import Server


def moving(screen, name, direction=None):
    tank = screen.tank(name)
    return tank and tank["isMoving"] and direction in (None, tank["direction"]) and tank


def still(screen, name):
    tank = screen.tank(name)
    return tank and not tank["isMoving"] and tank


def has_fired(screen, name):
    """A shot at a brick that the tank touches can begin and end between two states, and leave only the hole."""
    return any(
        "bulletId" in tank or (len(state["tanks"]) == 1 and any(cell["tile"] == 0 for cell in state["mapDiff"]))
        for state in screen.events("STATE")
        for tank in state["tanks"]
        if tank["name"] == name
    )


def new_room(server):
    return json.load(urlopen(f"{server.url}/api/rooms", b"{}"))["code"]


def corridor_server(folder):
    """A server whose arena is one tank wide, so that any two tanks have each other in their sights."""
    tiles = [[2] * 20, *[[2, *[0] * 18, 2]] * 2, [2] * 20]
    path = folder / "corridor.json"
    path.write_text(json.dumps({"width": 20, "height": 4, "tiles": tiles}))
    return Server("--map", path)


def open_fire(screen, shooter, victim):
    """In the corridor, turn a Controller's tank on the one called `victim` and hold fire."""
    own = screen.wait_for(lambda: screen.tank(shooter.name))
    other = screen.wait_for(lambda: screen.tank(victim))
    shooter.tap("right" if other["x"] > own["x"] else "left")
    shooter.press("fire")
