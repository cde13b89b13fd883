"""docs/guides/write-a-game.md, followed step by step in a copy of the project."""

import re
import shutil
from random import Random

import pytest
from playwright.sync_api import expect

from pentapad import Controller
from pentapad.buttons import Buttons
from pentapad.examples.coins.game import KIND
from pentapad.server.games.game import Setup
from pentapad.testing import Screen, Server
from tests.rigs.needs import ROOT

EXAMPLE = ROOT / "examples" / "coins"
GUIDE = (ROOT / "docs" / "guides" / "write-a-game.md").read_text(encoding="utf-8")


def edit(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_text(encoding="utf-8"))
    assert count == 1
    path.write_text(text, encoding="utf-8")


@pytest.fixture
def server(tmp_path):
    package = tmp_path / "copy" / "pentapad"
    shutil.copytree(ROOT / "pentapad", package)
    for folder in ("server", "renderer"):
        shutil.copytree(ROOT / folder, package / folder)
    for source, target in (("game.py", "server/games/coins/__init__.py"), ("index.js", "renderer/coins/index.js")):
        (package / target).parent.mkdir()
        shutil.copy(EXAMPLE / source, package / target)
    edit(package / "server/games/registry.py", r"from \. import ", r"\g<0>coins, ")
    edit(package / "server/games/registry.py", r"standing\.KIND", r"\g<0>, coins.KIND")
    edit(package / "renderer/games.js", r"\A", 'import { createScene as coins } from "./coins/index.js";\n')
    edit(package / "renderer/games.js", r"SCENES = \{", r"\g<0> coins,")
    with Server("--game", "coins", "--rules", "party", env={"PYTHONPATH": str(package.parent)}) as server:
        yield server
        assert "Traceback" not in server.log


def test_the_guide_shows_both_files_whole_and_the_rules_are_under_100_lines():
    rules, drawing = ((EXAMPLE / name).read_text(encoding="utf-8") for name in ("game.py", "index.js"))
    assert rules in GUIDE
    assert drawing in GUIDE
    assert len(rules.splitlines()) < 100


def test_the_guides_own_test_passes():
    snippet = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)[-1]
    assert "assert" in snippet
    exec(snippet, {"KIND": KIND, "Setup": Setup, "Random": Random, "Buttons": Buttons})


def test_a_pad_and_bots_play_coins_to_the_podium_on_the_tv(server, open_page):
    tv = open_page(server.url)
    with Screen(server.url) as screen, Controller("Ann", server.url) as pad:

        def column():
            return next((row["x"] for row in screen.state["runners"] if row["playerId"] == pad.player_id), None)

        screen.wait_for(lambda: column() == 0)
        pad.tap("left")
        screen.wait_for(lambda: column() == 14)
        server.host(bots=8, skill="hard")
        expect(tv.locator("#feed")).to_contain_text("took a coin", timeout=60_000)
        pad.press("left")
        server.host(bots=2)
        podium = screen.wait_for(lambda: screen.events("ROUND")[-1].get("podium"), timeout=200)
    assert podium[0]["score"] >= 10
