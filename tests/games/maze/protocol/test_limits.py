import gc
import json
import socket
import weakref

import aiohttp
import pytest

from pentapad.server.rooms import directory, making_way
from pentapad.server.web.transport import limits


def test_a_ping_comes_every_30_s_and_must_be_answered_before_the_next(site):
    ann = site.connect(autoping=False).enter("createSession")
    site.wait(29_999)
    assert ann.news() == []
    site.wait(1)
    assert ann.receive().type is aiohttp.WSMsgType.PING
    site.run(ann.websocket.pong())
    ann.news()

    site.wait(30_000)
    assert ann.receive().type is aiohttp.WSMsgType.PING
    site.wait(29_999)
    assert ann.news() == []
    site.wait(1)
    site.until(lambda: not site.hub.directory.rooms)


def test_a_clients_own_ping_is_answered(site):
    ann = site.connect(autoping=False)
    site.run(ann.websocket.ping(b"hello"))
    assert tuple(ann.receive())[:2] == (aiohttp.WSMsgType.PONG, b"hello")


def test_a_message_that_is_too_long_ends_the_connection(site):
    ann = site.create()
    assert ann.ask("ping", t="x" * 16_000)
    site.run(ann.websocket.send_str(" " * (limits.MAX_MESSAGE_BYTES + 1)))
    assert ann.closing()[0] == 1009
    site.until(lambda: not site.hub.directory.rooms)


def test_too_many_messages_end_the_connection_with_a_reason(site):
    async def flood():
        for _ in range(2 * limits.MAX_MESSAGES_PER_SECOND):
            await ann.websocket.send_str("{}")

    ann = site.create()
    site.run(flood())
    assert ann.closing() == (1008, limits.TOO_FAST)
    site.until(lambda: not site.hub.directory.rooms)


def test_a_client_that_stops_reading_is_cut_off_and_the_others_play_on(site):
    ann = site.create()
    deaf = site.join(ann.code)
    deaf.websocket.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    ann.news()
    with pytest.raises(ConnectionError):
        for _ in range(3000):
            site.run(deaf.websocket.send_str(json.dumps({"type": "ping", "t": "x" * 16_000})))
    assert ann.receive().json() == {"type": "playerLeft", "id": deaf.id}
    assert ann.ask("fire")


def test_past_the_limit_on_connections_the_answer_is_503_until_one_leaves(site, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 1)
    ann = site.create()
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        site.connect()
    site.close(ann)
    assert site.create().code


def test_the_limits_on_rooms_and_players(site, monkeypatch):
    monkeypatch.setattr(directory, "MAX_ROOMS", 1)
    monkeypatch.setattr(making_way, "MAX_PLAYERS", 1)
    ann, bob = site.create(), site.connect()
    assert bob.ask("createSession") == [{"type": "sessionError", "code": "TOO_MANY_ROOMS"}]
    assert bob.ask("joinSession", code=ann.code) == [{"type": "sessionError", "code": "ROOM_FULL"}]
    assert ann.news() == []


def test_guessing_codes_is_slowed(site):
    guesser = site.connect()
    answers = [guesser.ask("joinSession", code=f"WA{number:04}")[0]["code"] for number in range(60)]
    assert (answers[0], answers[-1]) == ("NOT_FOUND", "SLOW_DOWN")
    site.wait(2000)
    assert guesser.ask("joinSession", code="WA9999")[0]["code"] == "NOT_FOUND"


def test_a_closed_room_is_not_kept_in_memory(site):
    ann = site.create()
    room = weakref.ref(site.room(ann))
    site.close(ann)
    site.wait(100)
    gc.collect()
    assert room() is None
