import io
import zipfile
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from pentapad.testing import Server
from tests.rigs.needs import ROOT
from tests.rigs.talker import Talker
from tests.rigs.tanks import new_room


def starter(server, host):
    return urlopen(Request(f"{server.url}/build/one_page.html", headers={"Host": host})).read().decode()


def test_it_shows_buttons_round_trip_and_the_reason_as_text(server, open_page):
    page = open_page(f"{server.url}/build")
    expect(page.locator("#news")).to_contain_text("No controller")
    with Talker(f"{server.url}/line?name=<i>Ann</i>") as pad:
        pad.say("U----")
        expect(page.locator(".who")).to_have_text("<i>Ann</i>")
        expect(page.locator(".lit")).to_have_attribute("title", "up")
        expect(page.locator(".trip")).to_contain_text(" ms")
        pad.say("U---F\nU----", "<b>up</b>")
        expect(page.locator(".seen[title=fire]")).to_have_count(1)
        expect(page.locator(".reason")).to_contain_text('"<b>up</b>" was dropped')
    expect(page.locator(".trip")).to_have_text("left")
    with Talker(f"{server.url}/socket.io/?EIO=3&transport=websocket"):
        expect(page.locator("#hints")).to_contain_text("EIO=4")


def test_it_comes_back_after_the_server_and_explains_a_wrong_room(server, open_page):
    page = open_page(f"{server.url}/build")
    server.stop()
    expect(page.locator("#news")).to_contain_text("away")
    server.start()
    expect(page.locator("#news")).to_contain_text("No controller")
    expect(open_page(f"{server.url}/build?room=ZZ0000").locator("#news")).to_contain_text("code")


def test_a_starter_can_be_copied_and_the_serial_page_saved(server, open_page):
    page = open_page(f"{server.url}/build", permissions=["clipboard-read"])
    expect(page.locator("#source")).to_contain_text(server.url)
    page.click("#copy")
    assert page.evaluate("navigator.clipboard.readText()").strip() == page.text_content("#source").strip()
    with page.expect_download() as download:
        page.click("#serial")
    assert download.value.suggested_filename == "arduino.html"


def test_it_offers_the_library_and_the_wired_scripts(server, open_page):
    def save(label):
        with page.expect_download() as download:
            page.click(f"a:text('{label}')")
        return download.value.path().read_bytes()

    page, firmware = open_page(f"{server.url}/build"), ROOT / "firmware"
    with zipfile.ZipFile(io.BytesIO(save("Arduino library"))) as zipped:
        held = {name: zipped.read(name) for name in zipped.namelist() if not name.endswith("/")}
    library = (path for path in (firmware / "Pentapad").rglob("*") if path.is_file())
    assert held == {path.relative_to(firmware).as_posix(): path.read_bytes() for path in library}
    assert "Pentapad/library.properties" in held
    assert save("Pico script") == (firmware / "micropython/pico.py").read_bytes()
    assert save("micro:bit script") == (firmware / "micropython/microbit_pad.py").read_bytes()


def test_the_live_view_holds_no_token_no_address_and_no_other_room(server):
    with (
        Talker(f"{server.url}/line?name=Hidden&room={new_room(server)}") as hidden,
        Talker(f"{server.url}/line?name=Ann") as pad,
        Talker(f"{server.url}/build/live") as live,
    ):
        hidden.wait_for("JOINED")
        pad.say("U----")
        shown = live.wait_for("U----")
        for secret in (pad.wait_for("TOKEN").split()[1], "127.0.0.1", "Hidden"):
            assert secret not in shown


def test_a_starter_has_the_address_that_the_visitor_came_by(server):
    assert 'SERVER = "http://arcade.local:8000"' in starter(server, "arcade.local:8000")
    assert f'SERVER = "{server.url}"' in starter(server, f"localhost:{server.port}")
    assert f'SERVER = "{server.url}"' in starter(server, '";alert(1)//')
    with Server("--public-url", "https://party.example/tanks") as proxied:
        assert 'SERVER = "https://party.example/tanks"' in starter(proxied, "inner:3000")


def test_only_starters_are_served(server):
    with pytest.raises(HTTPError, match="404"):
        urlopen(f"{server.url}/build/..%2Fwalker.py")
