import json
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.request import urlopen
from uuid import UUID

from pentapad import Controller
from pentapad.testing import Screen
from tests.rigs.waiting import wait_for


def ask(server, path, body=None):
    try:
        with urlopen(server.url + path, None if body is None else body.encode(), timeout=60) as response:
            return response.status, json.load(response)
    except HTTPError as response:
        return response.code, json.load(response)


def match(server, size):
    return ask(server, "/api/lobbies/match", json.dumps({"maxPlayers": size}))


def test_three_strangers_are_matched_and_play_until_one_is_left(server):
    assert ask(server, "/healthz")[1]["ok"] is True
    ask(server, "/api/rooms", '{"game": "standing"}')
    assert ask(server, "/api/lobbies") == (200, [])

    status, answer = ask(server, "/api/lobbies/match", "{}")
    assert (status, set(answer)) == (200, {"lobbyId", "code", "joinUrl"})
    assert answer["joinUrl"].endswith(f"/pad?room={answer['code']}")
    lobby = {"id": str(UUID(answer["lobbyId"])), "maxPlayers": 3}
    assert ask(server, "/api/lobbies")[1] == [lobby | {"playerCount": 0, "status": "lobby"}]

    with ExitStack() as stack:
        screen = stack.enter_context(Screen(server.url, answer["code"]))
        pads = [stack.enter_context(Controller("Ann", server.url, room=answer["code"]))]
        for name in ("Bob", "Cy"):
            assert match(server, 3) == (200, answer)
            pads.append(stack.enter_context(Controller(name, server.url, room=answer["code"])))
        wait_for(lambda: ask(server, "/api/lobbies")[1] == [lobby | {"playerCount": 3, "status": "playing"}])
        pads[0].close()
        pads[1].close()
        screen.wait_for(lambda: screen.state.get("winner") == 2)
        assert ask(server, "/api/lobbies")[1] == []

        pads[2].tap("fire")
        [again] = wait_for(lambda: ask(server, "/api/lobbies")[1])
        assert again["id"] != lobby["id"]
        assert match(server, 3)[1] == answer | {"lobbyId": again["id"]}


def test_a_bad_size_is_refused_and_opens_nothing(server):
    for size in (2, 6, -3, 3.5, "3", True, None, [3], {}, 10**400, float("nan")):
        status, answer = match(server, size)
        assert status == 400
        assert "from 3 to 5" in answer["error"]
    for body in ("[3]", "maxPlayers=3"):
        assert ask(server, "/api/lobbies/match", body)[0] == 400
    assert ask(server, "/api/lobbies")[1] == []


def test_past_the_limit_on_rooms_there_is_no_capacity(server):
    while ask(server, "/api/rooms", "{}")[0] == 200:
        pass
    assert match(server, 3) == (503, {"error": "no capacity"})
