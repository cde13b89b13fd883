import json

import pytest

from pentapad.testing import Screen, Server
from tests.server.web.raw import Raw, http


def make_room(server, **request):
    return json.loads(http(f"{server.url}/api/rooms", request)[1])


def order(server, code, key, **settings):
    return http(f"{server.url}/api/host?room={code}", settings, {"Authorization": f"Bearer {key}"})[0]


def test_nothing_crosses_between_rooms(server, screen):
    code = make_room(server)["code"]
    with Screen(server.url, code) as private, Raw(server, query=f"code={code.lower()}") as guest, Raw(server) as other:
        token = guest.register("Ann")["resumeToken"]
        other.register("Ann", resumeToken=token)
        guest.hold("up")
        private.wait_for(lambda: (private.tank("Ann") or {}).get("isMoving"))
        screen.wait_for(lambda: screen.tank("Ann"))
        assert not screen.tank("Ann")["isMoving"]
        assert screen.tank("Ann")["playerId"] != private.tank("Ann")["playerId"]
        assert len(private.events("PLAYER_JOINED")) == len(screen.events("PLAYER_JOINED")) == 1
        assert private.events("ROOM")[0]["joinUrl"] == f"{server.url}/pad?room={code}"


@pytest.mark.parametrize("namespace", ["/controller", "/renderer"])
def test_a_wrong_code_gets_a_clear_answer(server, namespace):
    with Raw(server, namespace, "room=wa-0000") as lost:
        refusal = json.loads(lost.answer.partition(",")[2])
    assert refusal["data"] == {"code": "unknown_room"}
    assert "no room WA0000" in refusal["message"]
    assert http(f"{server.url}/qr.svg?room=WA0000")[0] == 404


def test_each_key_opens_its_own_room_only(server):
    mine, theirs = make_room(server), make_room(server, game="maze")
    keys = ["", "é", server.host_key, theirs["hostKey"], mine["hostKey"]]
    assert [order(server, mine["code"], key, paused=True) for key in keys] == [403, 403, 403, 403, 200]
    assert order(server, "", mine["hostKey"], paused=True) == 403
    assert order(server, mine["code"], mine["hostKey"], map="../map.json") == 400
    assert http(f"{server.url}/api/rooms", b"[")[0] == http(f"{server.url}/api/rooms", {"game": {}})[0] == 400


def test_pads_and_screens_follow_a_switch_of_game(server, screen):
    with Raw(server) as pad:
        pad.register("Ann")
        for game in ("maze", "standing", "tanks"):
            server.host(game=game)
            pad.expect("YOU", lambda you, game=game: you["game"] == game)
        screen.wait_for(lambda: len(screen.events("GAME")) == 4 and screen.tank("Ann"))
        assert not screen.events("PLAYER_LEFT")


def test_a_removed_or_replaced_pad_is_told_and_closed(server):
    with Raw(server) as old, Raw(server) as new:
        first = old.register("Ann")
        assert new.register("Ann", resumeToken=first["resumeToken"])["playerId"] == first["playerId"]
        assert old.expect("REPLACED")
        assert old.is_closed_soon()
        server.host(remove=first["playerId"])
        assert new.expect("REMOVED")
        assert new.is_closed_soon()


def test_only_a_tv_on_the_bridges_computer_leaves_gamepads_alone():
    with Server("--public-url", "Party.test/games/") as server, Raw(server, "/renderer") as here:
        assert here.expect("ROOM")["joinUrl"] == "https://Party.test/games/pad"
        assert here.expect("GAMEPADS_SERVED") == {"served": False}
        with (
            Raw(server, query="kind=gamepad"),
            Raw(server, "/renderer", headers=[("X-Forwarded-For", "192.0.2.7")]) as far,
        ):
            assert here.expect("GAMEPADS_SERVED") == {"served": True}
            assert far.expect("GAMEPADS_SERVED") == {"served": False}
        assert here.expect("GAMEPADS_SERVED") == {"served": False}


def test_page_addresses_work_as_people_type_them(server):
    page = http(f"{server.url}/pad")[1]
    assert [http(server.url + path)[1] for path in ("/Pad", "/pad/", "/PAD/?room=")] == [page] * 3
    assert http(f"{server.url}/elsewhere")[0] == 404
