"""The workshop, its starters and the Web Serial page under --invite-only."""

import sys
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from pentapad.testing import Server
from tests.examples.test_starters import board
from tests.renderer.workshop.test_serial_page import STAND_IN, say
from tests.rigs.needs import ROOT, need_node
from tests.rigs.processes import Running
from tests.rigs.waiting import wait_for


@pytest.fixture
def closed():
    with Server("--invite-only") as server:
        yield server


def invitation(server):
    return urlsplit(server.host()["joinUrl"]).query


def save(server, folder, name):
    (folder / name).write_bytes(urlopen(f"{server.url}/build/{name}?{invitation(server)}").read())
    return folder / name


@pytest.mark.parametrize("name", ["with_pentapad.py", "with_socketio.py", "with_socketio.mjs", "wifi_board.py"])
def test_a_script_is_let_in(closed, tmp_path, name):
    script = save(closed, tmp_path, name)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    runner = need_node() if name.endswith("js") else sys.executable
    with board(script) if name == "wifi_board.py" else Running(runner, script) as running:
        running.wait_until(lambda: closed.host()["players"])


def test_the_workshop_works_with_the_invitation_and_says_when_it_lacks_it(closed, open_page, tmp_path):
    bare = open_page(f"{closed.url}/build")
    expect(bare.locator("#not-invited")).to_be_visible()
    expect(bare.locator("#workshop")).to_be_hidden()

    page = open_page(f"{closed.url}/build?{invitation(closed)}")
    expect(page.locator("#source")).to_contain_text(invitation(closed).removeprefix("invite="))
    pad = open_page(save(closed, tmp_path, "one_page.html").as_uri())
    expect(page.locator(".who")).to_have_text("Web page")
    with page.expect_download() as download:
        page.click("a:text('Arduino library')")
    assert download.value.path().read_bytes().startswith(b"PK")

    closed.host(newInvite=True)
    expect(page.locator("#not-invited")).to_be_visible()
    expect(pad.locator("#news")).to_contain_text("new invitation")


def test_a_starter_never_holds_the_hosts_key(closed):
    starter = urlopen(f"{closed.url}/build/one_page.html?invite={closed.host_key}").read().decode()
    assert closed.host_key not in starter
    assert invitation(closed).removeprefix("invite=") in starter


def test_the_serial_page_comes_with_the_invitation_and_takes_a_new_one_as_a_link(closed, open_page, tmp_path):
    def play():
        page.click("#choose")
        say(page, b"PENTAPAD 1 Bea\n-----\n")
        expect(page.locator("#game")).to_have_text("Playing as Bea.")

    page = open_page(save(closed, tmp_path, "arduino.html").as_uri(), before=STAND_IN)
    play()
    closed.host(newInvite=True)
    expect(page.locator("#game")).to_contain_text("paste the host's newest link")
    page.click("#let-go")
    wait_for(lambda: not closed.host()["players"])
    page.fill("#server", f"{closed.url}/pad?{invitation(closed)}")
    play()
