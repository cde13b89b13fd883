"""From a wheel, outside the checkout: a game of one's own, and a server with no game but the default."""

import shutil
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from pentapad import Controller
from pentapad.testing import Screen, Server
from tests.conformance.test_conformance import assert_conforms
from tests.install.copies import copy_checkout
from tests.install.test_installs import QUIETLY, wheel_of
from tests.renderer.helpers import UPRIGHT, join, pixel_of, until
from tests.rigs.needs import ROOT, need_node
from tests.rigs.own_games import line_of, write_game
from tests.rigs.processes import Running, fetch, free_port

pytestmark = pytest.mark.timeout(900)

FLOOR, GREEN = [0x1C, 0x23, 0x38], [0, 0x80, 0]


def replace_in(path, old, new):
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_a_phone_plays_a_new_game_on_the_tv_and_the_tv_follows_each_edit(tmp_path, open_page):
    source, venv, port = copy_checkout(tmp_path / "source"), tmp_path / "venv", free_port()
    wheel, url, folder = wheel_of(source, tmp_path), f"http://127.0.0.1:{port}", tmp_path / "star-dash"
    scripts = {f"pentapad/{path.relative_to(ROOT).as_posix()}" for path in (ROOT / "games").rglob("*.js")}
    assert scripts and scripts <= set(zipfile.ZipFile(wheel).namelist())
    shutil.rmtree(source)
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    subprocess.run([venv / "bin/pip", "install", "-q", "--no-compile", wheel], check=True)
    subprocess.run([venv / "bin/pentapad", "new", "star-dash"], cwd=tmp_path, check=True)

    with Running(venv / "bin/pentapad", "play", "--game", "star-dash", *QUIETLY, port, cwd=tmp_path) as play:
        play.wait_until(lambda: fetch(f"{url}/healthz"), timeout=280)
        tv, phone = open_page(url), join(open_page(f"{url}/pad", **UPRIGHT), "Ann")
        with Screen(url) as screen:

            def beside_the_brush():
                """The colour of a tile that a splash reaches, clear of the brush and its name."""
                [brush] = screen.wait_for(lambda: screen.state["brushes"])
                return pixel_of(tv, (brush["x"] + 2) % 18 + 0.5, (brush["y"] + 2) % 12 + 0.5, 18)

            until(tv, lambda: beside_the_brush() == FLOOR)
            phone.tap("#fire")
            expect(tv.locator("#feed")).to_contain_text("made a splash")
            expect(tv.locator("#scores")).to_contain_text("25")
            until(tv, lambda: beside_the_brush() != FLOOR)

            replace_in(folder / "index.js", '"#1c2338"', '"green"')
            until(tv, lambda: beside_the_brush() == GREEN)

        replace_in(folder / "game.py", "SPLASH_REACH)", "SPLASH_RAECH)")
        play.wait_for("Reloaded Star Dash.", times=2)
        phone.tap("#fire")
        expect(tv.locator("#faults")).to_contain_text(f"game.py, line {line_of(folder, 'RAECH')}")
        replace_in(folder / "game.py", "SPLASH_RAECH)", "1)")
        expect(tv.locator("#faults")).to_be_empty()
        assert (play.count("A bug in Star Dash"), play.count("Traceback")) == (1, 0)


@pytest.mark.alone
def test_with_only_tanks_the_server_conforms_and_takes_a_game_from_outside(tmp_path):
    need_node()
    source, site = copy_checkout(tmp_path / "source"), tmp_path / "site"
    for game in (source / "games").iterdir():
        if game.is_dir() and game.name != "tanks":
            shutil.rmtree(game)
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", site, source], check=True)
    env = {"PYTHONPATH": str(site)}

    with Server(env=env) as server:
        assert [game["name"] for game in server.host()["games"]] == ["tanks"]
        assert_conforms(server)

    folder = write_game(tmp_path / "mine")
    with Server("--game", folder, env=env) as server, Screen(server.url) as tv, Controller("Ann", server.url) as pad:
        assert [game["name"] for game in server.host()["games"]] == ["tanks", "mine"]
        pad.tap("fire")
        tv.wait_for(lambda: tv.state["taps"] == {pad.player_id: 1})
