"""Under party rules, a /line starter is known again by a name that its owner chose, and never by its own default."""

from urllib.request import urlopen

import pytest

from pentapad.testing import Server
from tests.examples.test_starters import board
from tests.renderer.helpers import expect
from tests.rigs.waiting import wait_for


@pytest.fixture
def party():
    with Server("--rules", "party", "--bots", "0") as server:
        yield server


def save(server, path, name):
    source = urlopen(f"{server.url}/build/{path.name}").read().decode()
    path.write_text(source.replace('NAME = ""', f'NAME = "{name}"', 1))
    return path


def wait_until_all_are_away(server):
    wait_for(lambda: all(player.get("away") for player in server.host()["players"]))


@pytest.mark.parametrize(("chosen", "names"), [("", ["Wi-Fi board", "Wi-Fi board 2"]), ("Ann", ["Ann", "Ann"])])
def test_a_board_that_reboots(party, tmp_path, chosen, names):
    for name in names:
        with board(save(party, tmp_path / "wifi_board.py", chosen)) as pico:
            pico.wait_for("JOINED")
            assert f"JOINED {name}" in pico.log.splitlines()
        wait_until_all_are_away(party)


@pytest.mark.parametrize(("chosen", "names"), [("", ["Web page", "Web page 2"]), ("Ann", ["Ann", "Ann"])])
def test_a_page_that_is_reloaded_and_then_opened_elsewhere(party, tmp_path, open_page, chosen, names):
    for name in names:
        page = open_page(save(party, tmp_path / "one_page.html", chosen).as_uri())
        expect(page.locator("#news")).to_have_text(f"JOINED {name}")
        page.reload()
        expect(page.locator("#news")).to_have_text(f"JOINED {name}")
        page.close()
        wait_until_all_are_away(party)
