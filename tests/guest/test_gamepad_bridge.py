"""Gamepads drive tanks: the real kernel, the real command and the real server."""

import contextlib
import itertools

import pytest

from pentapad.testing import Screen, Server
from tests.rigs.processes import PENTAPAD, Running
from tests.rigs.tanks import GROUND, watch_for_shot, write_map
from tests.rigs.virtual_pads import LAYOUTS, VirtualPad

# So narrow that two tanks against its top wall have each other in their sights, and just wide enough that a second
# can spawn five tiles from the first, wherever that is.
FIELD = [[GROUND] * 12] * 3
WALLS = {"up": {"y": 0}, "down": {"y": 1}, "left": {"x": 0}, "right": {"x": 10}}
sockets = (f"usb-{number}/input0" for number in itertools.count())


class Evening:
    def __init__(self, server, screen, bridge):
        self.server, self.screen, self.bridge = server, screen, bridge

    def wait_for(self, condition):
        return self.bridge.wait_until(condition, timeout=180)

    def plug_in(self, layout):
        waiting = self.bridge.log.count("press a button to join")
        pad = VirtualPad(layout, next(sockets))
        self.wait_for(lambda: self.bridge.log.count("press a button to join") > waiting)
        return pad

    def join(self, pad):
        """Make the first press, and return the player's id."""
        known = set(self.scores())
        self.hold(pad, "up")
        (player,) = self.wait_for(lambda: set(self.scores()) - known)
        self.drive_to_the_wall(pad, player, "up")
        return player

    def hold(self, pad, direction):
        code, value = pad.layout["directions"][direction.upper()]
        pad.send({code: value})
        return code

    def drive_to_the_wall(self, pad, player, direction):
        code = self.hold(pad, direction)
        self.wait_for_tank(player, direction=direction, **WALLS[direction])
        pad.release(code)
        self.wait_for_tank(player, isMoving=False)

    def scores(self):
        return {row["playerId"]: row for row in self.screen.state["scoreboard"]}

    def wait_for_tank(self, player, **fields):
        return self.wait_for(lambda: tank_in(self.screen.state, playerId=player, **fields))

    def clear_the_field(self):
        """Quicker than waiting for the seats of unplugged pads to lapse."""
        for player in self.scores():
            with contextlib.suppress(ValueError):  # it has just lapsed
                self.server.host(remove=player)
        self.wait_for(lambda: not self.scores())


def tank_in(state, **fields):
    return next((tank for tank in state["tanks"] if tank.items() >= fields.items()), None)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evening")
    env = {"PENTAPAD_STATE_DIR": str(folder), "PENTAPAD_CONFIG": str(folder / "settings.toml")}
    with (
        Server("--rules", "classic", "--map", write_map(folder / "field.json", FIELD)) as server,
        Running(*PENTAPAD, "gamepad", "--server", server.url, env=env) as bridge,
        Screen(server.url, timeout=180) as screen,
    ):
        evening = Evening(server, screen, bridge)
        yield evening
        # Ctrl-C is a clean end, even while a thread is waiting on a pad.
        with evening.plug_in(LAYOUTS["switch_pro"] | {"product": "200a"}):
            bridge.ctrl_c()
            assert bridge.process.wait(60) == 130
        assert "Traceback" not in bridge.log and "Fatal" not in bridge.log


@pytest.fixture
def evening(running):
    running.clear_the_field()
    return running


@pytest.mark.parametrize("layout", LAYOUTS)
def test_pad_drives_a_tank_four_ways_and_fires(evening, layout):
    with evening.plug_in(LAYOUTS[layout]) as pad:
        assert not evening.scores()
        player = evening.join(pad)
        for direction in ("down", "up", "left", "right", "left"):
            evening.drive_to_the_wall(pad, player, direction)
        pad.tap(*pad.layout["directions"]["RIGHT"])  # to give the bullet room
        evening.wait_for_tank(player, direction="right")
        has_shot = watch_for_shot(evening.screen, evening.scores()[player]["name"])
        pad.tap(pad.layout["fire"])
        evening.wait_for(has_shot)
        assert list(evening.scores()) == [player]


def test_twin_pulled_with_a_direction_held_stops_returns_and_keeps_its_score(evening):
    model = LAYOUTS["xbox360"] | {"product": "028f"}  # or one would be taken for the pad of an earlier test
    with evening.plug_in(model) as anns, evening.plug_in(model) as bobs:
        ann, bob = evening.join(anns), evening.join(bobs)
        towards_bob = "left" if evening.wait_for_tank(bob)["x"] < evening.wait_for_tank(ann)["x"] else "right"
        evening.hold(anns, towards_bob)
        evening.wait_for_tank(ann, direction=towards_bob, isMoving=True)
        anns.send({"BTN_EAST": 1})
        evening.wait_for(lambda: evening.scores()[ann]["kills"] == 1)
        evening.wait_for(lambda: bobs.rumbles[:2] == [1, 1] and bobs.rumbles[-1] == 4)
        assert (anns.rumbles, len(bobs.uploads)) == ([], 1)

        pulled_at = evening.screen.state["tick"]
        assert tank_in(evening.screen.state, playerId=ann, isMoving=True)
        anns.unplug()
        evening.wait_for(lambda: ann not in evening.scores())
        since = [state for state in evening.screen.events("STATE") if state["tick"] > pulled_at]
        assert any(tank_in(state, playerId=ann, isMoving=False) for state in since)

        anns.plug()
        evening.wait_for_tank(ann, isMoving=False)
        evening.drive_to_the_wall(anns, ann, "down")
        assert {player: row["kills"] for player, row in evening.scores().items()} == {ann: 1, bob: 0}
