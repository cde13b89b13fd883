"""The code in the pages for a game's author, and the rules of the game that they start with."""

import dataclasses
import json
import re
import subprocess
import sys
from random import Random

import pytest

from pentapad import Buttons
from pentapad.server.games.game import ROUND_OVER, GameKind, Setup
from pentapad.server.new_game import contents_for
from pentapad.server.web.game_files import CONTENT_TYPES
from pentapad.testing import Screen, Server, check_game, load_game
from tests.rigs.needs import ROOT
from tests.rigs.processes import fetch

GUIDE, GAMES, DIALECTS = (
    (ROOT / "docs" / page).read_text("utf-8")
    for page in ("guides/write-a-game.md", "reference/games.md", "reference/dialects.md")
)


def code_in(page, language="python"):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


@pytest.fixture
def star_dash(tmp_path):
    (tmp_path / "star-dash").mkdir()
    for name, text in contents_for("star-dash", "Star Dash").items():
        (tmp_path / "star-dash" / name).write_text(text, "utf-8")
    return tmp_path / "star-dash"


def add_to(folder, code, field):
    rules = (folder / "game.py").read_text("utf-8").replace("new_game=Game", f"new_game=Game, {field}")
    (folder / "game.py").write_text(rules.replace("KIND =", f"{code}\nKIND ="), "utf-8")
    return folder


def test_a_splash_paints_over_others_and_needs_a_refill_and_enough_tiles_win(star_dash):
    game = load_game(star_dash).new_game(Setup(Random(1)))
    for player in ("ann", "bob"):
        game.join(player, {"x": 0, "y": 0, "dx": 0, "dy": 0, "refill": 0})
    for player in ("bob", "ann", "bob"):
        game.press(player, Buttons(fire=True))
    assert (game.status("ann").score, game.status("bob").score, len(game.take_events())) == (25, 0, 2)
    game.leave("bob")
    for way in (["right"] * 17 + ["down"]) * 7:
        assert (ROUND_OVER in game.take_events()) == (game.status("ann").score >= 130)
        game.press("ann", Buttons(**{way: True}))
        game.advance(160)
    assert game.status("ann").score >= 130


def test_the_guides_bot_plays(star_dash, serve):
    check_game(add_to(star_dash, code_in(GUIDE)[0], "new_bot=Wanderer"), seeds=1)
    site = serve("--game", star_dash, "--bots", 1)
    tv = site.screen()
    site.wait(3000)
    assert len(tv.all("VIEW")[-1]["brushes"][0]["tiles"]) > 5


def test_the_references_options_and_check_run(star_dash, serve, monkeypatch):
    options, check = code_in(GAMES)
    add_to(star_dash, f"from pentapad.server.games.game import Option\n{options}", "options=options")
    settings = serve("--game", star_dash, "--top-speed", 9).hub.config.settings
    assert settings.options_for(settings.kind) == {"fog": False, "top_speed": 9}
    monkeypatch.chdir(star_dash.parent)
    exec(check, {})


def test_the_references_dialect_plays(star_dash, serve):
    site = serve("--game", add_to(star_dash, code_in(DIALECTS)[0], "dialects=DIALECTS"))
    socket = site.socket("/one-key?name=Ann")
    socket.send("1")
    site.wait(50)
    assert len(json.loads(socket.send()[-1])["brushes"][0]["tiles"]) == 25


def test_the_reference_names_every_field_and_every_kind_of_file():
    fields = {field.name for record in (GameKind, Setup) for field in dataclasses.fields(record)}
    words = (fields - {"folder", "edition"}) | {ending[1:] for ending in CONTENT_TYPES}
    assert [word for word in words if f"`{word}`" not in GAMES] == []


def test_the_guides_package_is_found_once_it_is_installed(star_dash, tmp_path):
    (star_dash / "pyproject.toml").write_text(code_in(GUIDE, "toml")[0])
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--target", tmp_path / "site", star_dash], check=True)
    drawing = (star_dash / "index.js").read_bytes()
    star_dash.rename(tmp_path / "out of reach")
    with Server("--game", "star-dash", env={"PYTHONPATH": str(tmp_path / "site")}) as server, Screen(server.url) as tv:
        assert fetch(f"{server.url}/{tv.events('GAME')[0]['drawing']}") == drawing
