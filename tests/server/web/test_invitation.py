"""--invite-only, from this same computer, as a tunnel's visitors are."""

import json
from urllib.parse import parse_qs, urlsplit

import aiohttp
import pytest
from aiohttp.web_urldispatcher import PlainResource

from pentapad import Controller, Problem
from pentapad.address import parse_address
from pentapad.server.config import Logo, ServerConfig
from pentapad.testing import Screen, Server
from tests.rigs.site import Site
from tests.rigs.talker import Talker
from tests.rigs.waiting import wait_for

PAGES = {"/", "/pad", "/host", "/build", "/results"}
NOT_IN_THE_ROUTER = [
    "/api/flow",
    "/api/lobbies",
    "/api/lobbies/match",
    "/ws",
    "/nowhere",
]  # the games' own, and nobody's
WITH_A_VARIABLE_PART = ["/build/one_page.html", "/build/arduino.html", "/static/../api/about", "/static/%2e%2e/qr.svg"]
SOCKETS = ["/line?name=Eve", "/ws?", "/build/live?", "/socket.io/?EIO=4&transport=websocket"]


@pytest.fixture
def site():
    config = ServerConfig("127.0.0.1", invite_only=True, title="Secret cup", logo=Logo(b"png", "image/png", "1"))
    with Site(config) as site:
        yield site


def ask(site, method, path, **options):
    response = site.run(site.http.request(method, path, **options))
    return response.status, site.run(response.text())


def wrong_ways_in(site):
    room, key = site.do(site.hub.open_hosted_room, "192.0.2.1", "tanks")
    secret, code = site.hub.invitation.secret, room.about["code"]
    for query in ({}, {"invite": ""}, {"invite": secret[:-1]}, {"invite": "é"}, {"room": code}, {"invite": key}):
        yield {"params": query | {"EIO": "4", "transport": "polling"}}
    yield {"params": {"room": code}, "headers": {"Authorization": f"Bearer {key}"}}
    yield {"headers": {"Authorization": "Bearer ", "X-Forwarded-For": "127.0.0.1", "Cookie": f"invite={secret}"}}


def test_without_it_every_route_refuses_and_tells_nothing(site):
    resources = site.http.app.router.resources()
    paths = {each.canonical for each in resources if isinstance(each, PlainResource)} - PAGES - {"/healthz"}
    assert {"/socket.io/", "/qr.svg", "/results.csv", "/api/rooms", "/logo"} <= paths
    for way in wrong_ways_in(site):
        for path in [*paths, *NOT_IN_THE_ROUTER, *WITH_A_VARIABLE_PART]:
            for method in ("GET", "POST", "OPTIONS"):
                status, text = ask(site, method, path, **way)
                assert status == 403 or (status in (404, 405) and path.startswith("/static/")), (method, path, way)
                assert "Secret cup" not in text and site.hub.invitation.secret not in text
        assert set(json.loads(ask(site, "GET", "/healthz", **way)[1])) == {"status", "ok", "inviteOnly"}
    assert (len(site.hub.directory.rooms), len(site.hub.hints)) == (1, 0)


def test_the_pages_load_without_it_and_hold_nothing_of_the_event(site):
    for page in (*PAGES, "/flow"):
        status, text = ask(site, "GET", page)
        assert (status, "Secret cup" in text, site.hub.invitation.secret in text) == (200, False, False)


@pytest.mark.parametrize("path", SOCKETS)
def test_every_socket_opens_only_with_it(site, path):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        site.run(site.http.ws_connect(path))
    for secret in (site.hub.invitation.secret, site.hub.invitation.own, "key"):
        site.run(site.run(site.http.ws_connect(f"{path}&invite={secret}")).close())


def test_a_wrong_host_key_is_called_wrong(site):
    for path in ("/api/host", "/api/host?find=Ann", f"/api/host?invite={site.hub.invitation.secret}"):
        assert json.loads(ask(site, "GET", path, headers={"Authorization": "Bearer old"})[1])["code"] == "wrong_key"


def test_a_mistyped_link_is_quoted_without_its_secret():
    with pytest.raises(Problem, match=r'pad\?invite=…" is not'):
        parse_address("http://192.168.1:3000/pad?invite=0123abcd")


def invite_in(link):
    return parse_qs(urlsplit(link).query)["invite"][0]


def test_a_pasted_link_plays_across_a_restart_until_the_host_changes_it(caplog):
    with Server("--invite-only") as server:
        link, own = server.host()["joinUrl"], server.host()["screenInvite"]
        assert len(invite_in(link)) >= 32 and invite_in(link) not in server.log and own not in server.log
        with Screen(f"{server.url}/?invite={own}") as tv, Controller("Ann", link) as ann:
            assert tv.events("ROOM")[-1]["joinUrl"] == link
            server.stop()
            wait_for(lambda: not ann.joined)
            server.start()
            wait_for(lambda: ann.joined)

            with Talker(f"{server.url}/line?name=Bob&invite={invite_in(link)}") as bob:
                bob.wait_for("JOINED")
                new_link = server.host(newInvite=True)["joinUrl"]
                wait_for(lambda: bob.has_ended and not ann.joined)
            wait_for(lambda: "this one is wrong or old" in caplog.text)
            tv.wait_for(lambda: tv.events("ROOM")[-1]["joinUrl"] == new_link != link)
        server.stop()
        server.start()
        assert server.host()["joinUrl"] == new_link
