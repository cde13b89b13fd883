"""People who have one switch, and who act 400 ms after they see something."""

from collections import deque
from itertools import pairwise
from types import SimpleNamespace

import pytest

from pentapad.buttons import RELEASED, Buttons
from pentapad.errors import Refused
from pentapad.server.games.discover import installed_games
from pentapad.server.rooms.admission import Registration
from pentapad.server.rooms.switches import set_mode
from pentapad.server.web.client import Client
from tests.rigs.maze import way_to_goal
from tests.server.rooms.stage import Notes, Stage
from tests.server.rooms.venue import quiz

REACTION_MS, GLANCE_MS, TAP_MS = 400, 50, 100
SWITCH = Buttons(down=True)  # any button will do


class Person:
    """They know only what the TV showed a reaction time ago."""

    def __init__(self, stage, name="Ann", token=None, switches=1):
        self.stage, self.phone = stage, Notes()
        self.client = Client(stage.room, SimpleNamespace(address=name), self.phone.send)
        welcome = self.client.join(Registration(name, token=token, switches=switches))
        self.id, self.token = welcome["playerId"], welcome["resumeToken"]
        self._glances = deque(maxlen=REACTION_MS // GLANCE_MS + 1)
        self.wait(REACTION_MS + GLANCE_MS)

    def wait(self, ms):
        for _ in range(ms // GLANCE_MS):
            self.stage.run(GLANCE_MS)
            tv = self.stage.tv
            self._glances.append((tv.last("OFFERS")["offers"][self.id]["button"], tv.state))

    @property
    def seen(self):
        return self._glances[0][1]

    def take(self, button, ms=TAP_MS):
        """They go for an offer as it appears, or for the one that they have only just used."""
        while self._glances[0][0] != button:
            self.wait(GLANCE_MS)
        self.client.press(SWITCH)
        self.wait(ms)
        self.client.press(RELEASED)
        self.wait(REACTION_MS + GLANCE_MS)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_one_switch_finishes_a_maze(seed):
    stage = Stage(game="maze", rules="party", round_seconds=600, seed=seed)
    ann = Person(stage)
    maze = stage.tv.last("TERRAIN")
    while not (runner := ann.seen["runners"][0])["wins"]:
        ann.take(way_to_goal(maze, runner["x"], runner["y"]))
        assert stage.clock.now() < 600_000


@pytest.mark.parametrize("auto_fire", [False, True])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_one_switch_destroys_a_standing_tank(seed, auto_fire):
    field = {"width": 20, "height": 20, "tiles": [[0] * 20] * 20}
    stage = Stage(rules="party", map="field", own_maps={"tanks": {"field": field}}, seed=seed)
    stage.join("Bob", never_rests=True)
    ann = Person(stage)
    set_mode(stage.room, ann.client.seat.guest, {"autoFire": auto_fire})
    while not stage.tv.all("PLAYER_KILLED"):
        me, bob = (next(tank for tank in ann.seen["tanks"] if tank["name"] == name) for name in ("Ann", "Bob"))
        across, down = bob["x"] - me["x"], bob["y"] - me["y"]
        if abs(across) > 0.7:
            ann.take("right" if across > 0 else "left", max(TAP_MS, int(abs(across) / 4 * 1000)))
        else:
            facing = "down" if down > 0 else "up"
            ann.take(facing if auto_fire or me["direction"] != facing else "fire")
        assert stage.clock.now() < 180_000
    assert stage.tv.last("PLAYER_KILLED")["shooterPlayerId"] == ann.id


@pytest.mark.parametrize("game", installed_games())
def test_one_switch_starts_a_round_and_moves_in_every_game(game):
    stage = Stage(rules="party", game=game, bots=2, skill="easy")
    ann, places = Person(stage), []
    for button in ("up", "right", "down", "left") * 2:
        ann.take(button, 300)
        if stage.tv.last("ROUND")["phase"] == "playing":
            places.append(stage.room.life_of(ann.client.seat))
    assert any(life == same and here != there for (life, here), (same, there) in pairwise(places))


def test_one_switch_votes_and_the_choice_outlasts_a_restart(tmp_path):
    with quiz(tmp_path / "events.sqlite3", voting=True) as venue:
        ann = Person(venue)
        venue.host(switchesFor=ann.id, paceMs=1500)
        ann.take("fire")
        ann.take("left")
        assert [choice["button"] for choice in venue.tv.last("ROUND")["ballot"] if choice["votes"]] == ["left"]
        assert ann.phone.last("OFFER") == {"button": "left", "taken": False}
        venue.restart()
        ann = Person(venue, token=ann.token, switches=None)
        assert ann.phone.last("YOU")["switches"] == {"count": 1, "paceMs": 1500, "autoFire": False}


def test_nothing_stays_held_when_the_pad_falls_silent_or_the_mode_ends():
    stage = Stage()
    ann = Person(stage)
    seat = ann.client.seat
    ann.client.press(SWITCH)
    assert seat.buttons == Buttons(up=True)
    ann.client.suspend()
    assert seat.buttons == RELEASED
    ann.client.heard()
    stage.host(switchesFor=ann.id, count=0)
    stage.run(100)
    assert (seat.buttons, stage.tv.last("OFFERS")) == (RELEASED, {"offers": {}})
    ann.client.press(SWITCH)
    assert seat.buttons == SWITCH


def test_automatic_fire_neither_starts_a_round_nor_keeps_an_absent_player_in():
    stage = Stage(rules="party")
    ann, bob = Person(stage), stage.join("Bob")
    set_mode(stage.room, ann.client.seat.guest, {"autoFire": True})
    ann.take("up")
    stage.host(restart=True)
    stage.run(5000)
    assert stage.tv.last("ROUND")["waitingFor"] == "press"
    stage.play_for(80_000, bob)
    assert not ann.client.seat.playing


@pytest.mark.parametrize(
    "message", [{"count": 3}, {"count": True}, {"paceMs": 10}, {"count": 1, "autoFire": 1}], ids=str
)
def test_a_bad_mode_changes_nothing(message):
    stage = Stage()
    guest = stage.join("Ann").guest
    with pytest.raises(Refused, match="Use"):
        set_mode(stage.room, guest, message)
    assert (guest.switches, guest.pace_ms, guest.auto_fire) == (0, 1000, False)
