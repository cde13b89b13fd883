import pytest
from aiohttp.test_utils import make_mocked_request

from pentapad.games.standing import matchmaking
from pentapad.server.config import ServerConfig
from pentapad.server.rooms.admission import Registration, admit
from pentapad.server.web.hub import Hub
from pentapad.server.web.protocols.visitors import Visitor
from tests.rigs.clock import SuppliedClock
from tests.server.rooms.stage import Notes


class Hall:
    def __init__(self):
        self.clock = SuppliedClock()
        hub = Hub(ServerConfig(host="127.0.0.1"), self.clock, "key")
        self.directory, self.visitor = hub.directory, Visitor(hub, "standing", make_mocked_request("GET", "/"), "/")

    def match(self, size=3):
        return matchmaking.match(self.visitor, {"maxPlayers": size})[1]["code"]

    def join(self, code, name, token=None):
        return admit(self.directory.rooms[code], Notes(), Registration(name, token=token))

    def listed(self):
        _, lobbies = matchmaking.open_lobbies(self.visitor, {})
        return [(lobby["maxPlayers"], lobby["playerCount"], lobby["status"]) for lobby in lobbies]


@pytest.fixture
def hall():
    return Hall()


@pytest.mark.parametrize("size", [3, 4, 5])
def test_a_rush_fills_one_lobby_exactly_and_then_the_next(hall, size):
    codes = [hall.match(size) for _ in range(size + 1)]
    assert set(codes[:size]) == {codes[0]} != {codes[-1]}
    for number in range(size):
        hall.join(codes[0], f"P{number}")
    assert hall.listed() == [(size, size, "countdown"), (size, 0, "lobby")]
    assert hall.match(size) == codes[-1]


def test_sizes_do_not_mix(hall):
    three, five = hall.match(3), hall.match(5)
    assert three != five
    assert (hall.match(5), hall.match(3)) == (five, three)


def test_a_seat_is_held_for_ten_seconds_and_the_oldest_lobby_then_comes_first(hall):
    [first] = {hall.match() for _ in range(3)}
    hall.clock.run(9999)
    assert hall.match() != first
    hall.clock.run(1)
    assert hall.match() == first


def test_joining_uses_up_a_hold_but_returning_does_not(hall):
    code = hall.match()
    ann = hall.join(code, "Ann")
    assert hall.match() == code
    hall.join(code, "Bob")
    assert hall.match() == code
    hall.clock.run(100)
    hall.join(code, "Ann", ann.token)
    assert hall.match() != code


def test_a_lobby_that_all_have_left_is_neither_listed_nor_offered(hall):
    code = hall.match()
    hall.directory.rooms[code].disconnect(hall.join(code, "Ann").seat)
    assert hall.listed() == []
    assert hall.match() != code


def test_an_empty_lobby_lasts_two_minutes_from_its_last_match(hall):
    code = hall.match()
    hall.clock.run(119_000)
    assert hall.match() == code
    hall.clock.run(119_000)
    assert hall.listed() == [(3, 0, "lobby")]
    hall.clock.run(2000)
    assert (hall.listed(), hall.directory.rooms) == ([], {})
