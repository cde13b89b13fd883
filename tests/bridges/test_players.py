"""A bridge's players as their devices come and go, on a supplied clock."""

import asyncio
from concurrent.futures import Future
from pathlib import Path
from types import SimpleNamespace

from pentapad.address import parse_address
from pentapad.bridges.device import Found
from pentapad.bridges.options import BridgeOptions
from pentapad.bridges.players import REJOIN_MS, SEAT_KEPT_MS, Players
from pentapad.bridges.status import Status
from pentapad.buttons import Buttons
from pentapad.client.loop_thread import LoopThread
from pentapad.files import state_path
from pentapad.settings import Settings
from tests.pentapad.fake_server import FakeServer
from tests.rigs.clock import SuppliedClock
from tests.rigs.tanks import moving, still
from tests.rigs.waiting import wait_for


class Bridge:
    def __init__(self, server, name=None):
        self._lines, self._clock = [], SuppliedClock()
        kind = SimpleNamespace(name="serial", feedback=lambda device, feedback: None)
        options = BridgeOptions(parse_address(server.url), name, False, Settings(Path("settings.toml"), ""))
        self._players = Players(kind, options, Status(lambda entry: self._lines.append(entry.line or "")), self._clock)
        self._loop = LoopThread(asyncio.Event().wait)

    def plug(self, device, name="Pad", **details):
        self._do(self._players.found, Found(device, device, name, **details))

    def unplug(self, device):
        self._do(self._players.lost, device)

    def hold(self, device, button):
        self._do(self._players.changed, device, Buttons(**{button: True}))

    def wait(self, ms):
        self._do(self._clock.run, ms)

    def count(self, text):
        return sum(text in line for line in self._lines)

    def wait_for(self, text, times=1):
        wait_for(lambda: self.count(text) >= times, explain=lambda: self._lines)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._loop.close()

    def _do(self, function, *arguments):
        done = Future()
        self._loop.call(lambda: done.set_result(function(*arguments)))
        done.result(60)


def test_each_device_is_a_player_and_a_lost_one_stops_and_returns(server, screen):
    with Bridge(server, "Ann") as bridge:
        bridge.plug("a")
        bridge.hold("a", "up")
        player = screen.wait_for(lambda: moving(screen, "Ann", "up"))["playerId"]
        bridge.plug("b")
        bridge.hold("b", "left")
        bridge.unplug("a")
        bridge.hold("a", "down")
        bridge.wait(SEAT_KEPT_MS - 1)
        screen.wait_for(lambda: still(screen, "Ann") and moving(screen, "Ann 2", "left"))
        bridge.wait(1)
        screen.wait_for(lambda: not screen.tank("Ann"))
        bridge.plug("a")
        bridge.hold("a", "right")
        assert screen.wait_for(lambda: moving(screen, "Ann", "right"))["playerId"] == player
        bridge.wait_for("a: playing as Ann (round trip ", times=2)
        assert bridge.count("b: playing") == bridge.count("a: lost") == 1


def test_a_gamepad_rejoins_by_itself_after_a_short_break_and_at_a_press_after_a_long_one():
    with FakeServer() as fake, Bridge(fake) as bridge:
        bridge.plug("a", joins_at_first_press=True)
        bridge.hold("a", "fire")
        for times, away_ms in enumerate((REJOIN_MS - 1, REJOIN_MS), start=1):
            bridge.wait_for("playing", times)
            bridge.unplug("a")
            bridge.wait(away_ms)
            bridge.plug("a", joins_at_first_press=True)
        bridge.wait_for("press a button to join", times=2)
        assert len(fake.asked) == 2
        bridge.hold("a", "fire")
        bridge.wait_for("playing", times=3)
        assert fake.names == {"token 1": "Pad"}


def test_only_a_name_that_a_person_chose_goes_unflagged():
    with FakeServer() as fake, Bridge(fake) as bridge:
        bridge.plug("a", "Arduino")
        bridge.wait_for("a: playing")
        bridge.plug("b", "Ann", named_by_user=True)
        bridge.wait_for("b: playing")
        assert fake.asked == [{"name": "Arduino", "madeUpName": True}, {"name": "Ann"}]


def test_numbered_players_have_their_own_names_after_a_restart_whichever_comes_first():
    with FakeServer() as fake:
        for devices in ("abc", "cba"):
            with Bridge(fake) as bridge:
                for device in devices:
                    bridge.plug(device)
                    bridge.wait_for(f"{device}: playing")
                wait_for(lambda: len(list(state_path("tokens").glob("[!.]*"))) == 3)
            assert fake.names == {"token 1": "Pad", "token 2": "Pad 2", "token 3": "Pad 3"}
        assert all(user["madeUpName"] for user in fake.asked)
