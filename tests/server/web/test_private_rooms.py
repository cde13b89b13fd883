"""What the server's host can do about private rooms, and about a flood at the door."""

import asyncio
import json
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from pentapad.server.config import ServerConfig
from pentapad.server.rooms.settings import Settings
from tests.rigs.site import Site


@pytest.fixture
def site():
    with Site(ServerConfig("127.0.0.1", settings=Settings(rules="party", seed=1))) as site:
        yield site


def post(site, path, body, key="key"):
    response = site.run(site.http.post(path, json=body, headers={"Authorization": f"Bearer {key}"}))
    return response.status, site.run(response.json())


def test_the_host_lists_closes_and_turns_off_private_rooms(site):
    first, second = (post(site, "/api/rooms", {"game": game})[1]["code"] for game in ("tanks", "maze"))
    pad = site.run(site.http.ws_connect(f"/line?name=Ann&room={first}"))
    site.until(lambda: site.hub.pads)
    assert post(site, "/api/host", {})[1]["rooms"] == [
        {"code": first, "game": "tanks", "people": 1, "bots": 0, "screens": 0},
        {"code": second, "game": "maze", "people": 0, "bots": 0, "screens": 0},
    ]
    assert [room["code"] for room in post(site, "/api/host", {"closeRoom": first})[1]["rooms"]] == [second]
    while not pad.closed:
        site.run(pad.receive())

    assert post(site, "/api/host", {"privateRooms": False})[1]["rooms"] == []
    assert post(site, "/api/rooms", {}) == (
        403,
        {"code": "no_private_rooms", "error": "The host has turned private rooms off."},
    )
    assert post(site, "/api/lobbies/match", {})[0] == 503


def test_a_private_rooms_host_has_no_say_over_the_server(server):
    room = json.load(urlopen(Request(f"{server.url}/api/rooms", b"{}")))
    url, headers = f"{server.url}/api/host?room={room['code']}", {"Authorization": f"Bearer {room['hostKey']}"}
    assert not {"rooms", "privateRooms", "screenInvite"} & json.load(urlopen(Request(url, None, headers))).keys()
    for order in ({"closeRoom": room["code"]}, {"privateRooms": False}, {"forgetRecords": True}, {"newInvite": True}):
        with pytest.raises(HTTPError, match="400"):
            urlopen(Request(url, json.dumps(order).encode(), headers))


def test_a_crowd_at_a_full_game_costs_a_few_tries_a_second_and_a_press_gets_in(site, monkeypatch):
    sockets = [site.run(site.http.ws_connect("/line?name=Pad&madeUpName=true")) for _ in range(100)]
    site.until(lambda: len(site.hub.pads) == 100)
    room, tries = site.hub.main, []
    assert 50 < len(room.seats) < 75
    add = room.add
    monkeypatch.setattr(room, "add", lambda seat: (tries.append(seat), add(seat))[1])
    site.wait(2000)
    assert len(tries) <= 8

    site.run(sockets[-1].send_str("00001\n"))
    site.until(lambda: any(seat.has_pressed and seat.playing for seat in room.seats))
    assert [site.run(sockets[-1].receive_str()).split()[0] for _ in range(3)] == ["ERROR", "TOKEN", "JOINED"]


def test_all_who_wait_are_let_in_when_the_lock_opens(site):
    post(site, "/api/host", {"locked": True})
    sockets = [site.run(site.http.ws_connect("/line?name=Pad&madeUpName=true")) for _ in range(20)]
    site.until(lambda: len(site.hub.pads) == len(sockets))
    site.wait(1000)
    post(site, "/api/host", {"locked": False})
    site.wait(300)
    assert {seat.name for seat in site.hub.main.seats} == {"Pad", *(f"Pad {number}" for number in range(2, 21))}


def test_a_private_hosts_orders_are_charged_to_that_room(site, monkeypatch):
    made = post(site, "/api/rooms", {})[1]
    room = site.hub.directory.rooms[made["code"]]
    monkeypatch.setattr(room, "start_round", lambda: setattr(site.clock, "time", site.clock.time + 50))
    alarms = len(site.clock.alarms)
    request = site.http.post(
        f"/api/host?room={made['code']}", json={"restart": True}, headers={"Authorization": f"Bearer {made['hostKey']}"}
    )
    answer = site.do(asyncio.ensure_future, request)
    site.until(lambda: len(site.clock.alarms) > alarms)
    site.wait(0)
    assert (site.run(answer).status, room.clock.used_ms) == (200, 50)
