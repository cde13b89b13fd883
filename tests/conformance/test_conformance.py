"""The black-box suite, with the official JavaScript client. It counts a skip as no failure, so we check the count."""

import json
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from pentapad.testing import Screen
from tests.rigs.needs import ROOT, need_node
from tests.server.web.raw import http

pytestmark = pytest.mark.alone


def assert_conforms(server):
    command = [need_node(), Path(__file__).with_name("conformance.mjs"), server.url]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert report.endswith("\n23 passed, 0 failed\n"), report
    assert "Traceback" not in server.log


def wait_for_movement(screen):
    def pieces():
        return [screen.state.get(rows) for rows in ("tanks", "runners", "players")]

    before = pieces()
    screen.wait_for(lambda: pieces() != before)


def test_all_23_checks_pass(server):
    assert_conforms(server)


def test_all_23_checks_pass_while_20_other_rooms_are_busy(server):
    need_node()
    with ExitStack() as watching:
        screens = []
        for game in (["tanks", "maze", "standing"] * 7)[:20]:
            room = json.loads(http(f"{server.url}/api/rooms", {"game": game})[1])
            key = {"Authorization": f"Bearer {room['hostKey']}"}
            assert http(f"{server.url}/api/host?room={room['code']}", {"bots": 4, "rules": "party"}, key)[0] == 200
            screens.append(watching.enter_context(Screen(server.url, room["code"])))
        assert_conforms(server)
        for screen in screens:
            assert len(screen.events("ROSTER")[-1]["players"]) == 4
            wait_for_movement(screen)
