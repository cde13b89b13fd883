"""A game's folder on the TV: its drawing loads, reloads, and keeps its bugs to itself."""

import shutil

import pytest

from pentapad import Controller
from pentapad.testing import Server
from tests.renderer.helpers import SUPPLIED_CLOCK, ScriptedTv, expect, pixel_of, until
from tests.rigs.needs import ROOT

FLOOR = [0x1C, 0x23, 0x38]
DRAWING = """\
import { fillCircle } from "../tv/canvas.js";
export function createScene(stage) {
  let terrain, view;
  return {
    setTerrain: (next) => (terrain = next),
    setView: (next) => (view = next),
    onEvent() {},
    size: () => terrain,
    rows: () => view.runners,
    banner: () => null,
    draw(ctx, frame) {
      ctx.fillStyle = "#1c2338";
      ctx.fillRect(0, 0, frame.width, frame.height);
    },
  };
}
"""
IMPORT = 'import { fillCircle } from "../tv/canvas.js";'
LAST_STROKE = "ctx.fillRect(0, 0, frame.width, frame.height);"

# What is replaced, by what, and what the TV then says.
BUGS = {
    "syntax": ("let terrain, view;", "let terrain view;", "index.js, line 3. SyntaxError"),
    "missing file": (IMPORT, '\nimport "./gone.js";', 'index.js, line 2. Cannot import "./gone.js"'),
    "missing deeper": (IMPORT, 'import "./art/needy.js";', 'art/needy.js, line 3. Cannot import "./gone.js"'),
    "package": (IMPORT, 'import "confetti";', 'index.js, line 1. Cannot import "confetti"'),
    "missing name": ("{ fillCircle }", "{ fillSquare }", "index.js, line 1. SyntaxError"),
    "on import": (IMPORT, 'import "./art/thrower.js";', "art/thrower.js, line 2. Error: <b>no</b>"),
    "no export": ("export function", "function", "index.js. It must have: export function createScene"),
    "createScene": ("let terrain, view;", "oops();", "index.js, line 3. ReferenceError: oops"),
    "no method": ("size: () => terrain,", "", "index.js. createScene() must return an object that has size()"),
    "setTerrain": ("(terrain = next)", "oops()", "index.js, line 5. ReferenceError"),
    "setView": ("(view = next)", "oops()", "index.js, line 6. ReferenceError"),
    "size": ("() => terrain", "() => ({ width: 15 })", "index.js. size() must return {width, height}"),
    "rows": ("view.runners", "view.coin", "index.js. Each of rows() needs a playerId"),
    "no rows": ("view.runners", "view.players", "index.js. rows() must return an array"),
    "banner": ("() => null", "() => oops()", "index.js, line 10. ReferenceError"),
    "in a helper": (LAST_STROKE, "ctx.clip(); ctx.save(); fillCircle(ctx, 'red', 0, 0, -1);", "index.js, line 13."),
    "timer": ("let terrain, view;", "let terrain, view; setInterval(() => oops(), 5);", "index.js, line 3. Ref"),
    "promise": ("draw(ctx, frame) {", "async draw(ctx, frame) { oops();", "index.js, line 11. ReferenceError"),
}


@pytest.fixture
def coins(tmp_path):
    return shutil.copytree(ROOT / "examples" / "coins", tmp_path / "coins")


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def shows_floor(tv, colour=FLOOR):
    until(tv, lambda: pixel_of(tv, 0.02, 9.98, 15) == colour and tv.locator("#arena").is_visible())


def frames_pass(page, count=10):
    for _ in range(count):
        page.evaluate("new Promise(requestAnimationFrame)")


def test_the_example_plays_and_a_saved_file_shows_without_a_page_reload(coins, open_page):
    with Server("--game", coins) as server:
        tv = open_page(server.url)
        tv.keyboard.press("Space")
        expect(tv.locator("#scores .name")).to_have_text(["Keyboard"])
        shows_floor(tv)
        tv.evaluate("window.isSamePage = true")
        edit(coins / "index.js", "#1c2338", "#405060")
        shows_floor(tv, [0x40, 0x50, 0x60])
        assert tv.evaluate("isSamePage")
        expect(tv.locator("#faults")).to_be_empty()


@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_in_a_drawing_is_named_once_and_spoils_nothing_else(coins, open_page, bug):
    old, new, words = BUGS[bug]
    (coins / "art").mkdir()
    (coins / "art" / "needy.js").write_text('// import "./old.js";\nimport {\n a } from "./gone.js";')
    (coins / "art" / "thrower.js").write_text('\nthrow new Error("<b>no</b>");')
    (coins / "index.js").write_text(DRAWING)
    edit(coins / "index.js", old, new)
    with Server("--game", coins) as server, Controller("Ann", server.url):
        tv, logged = open_page("about:blank"), []
        tv.on("console", lambda message: message.type == "error" and logged.append(message.text))
        tv.goto(server.url)
        expect(tv.locator("#faults p")).to_contain_text([f"A bug in Coins: {words}"])
        expect(tv.locator("#scores .name")).to_have_text(["Ann"])
        expect(tv.locator("#qr")).to_be_visible()
        frames_pass(tv)
        assert len([line for line in logged if "404" not in line]) == 1
        assert len(logged) <= 3
        until(tv, lambda: server.log.count(f"A bug in Coins: {words.split('. ')[0].rstrip('.')}") == 1)

        (coins / "index.js").write_text(DRAWING)
        expect(tv.locator("#faults")).to_be_empty()
        shows_floor(tv)
        expect(tv.locator("#scores .score")).to_have_text(["0"])


def test_a_drawing_that_throws_at_an_event_goes_on_drawing(coins, open_page):
    edit(coins / "index.js", 'if (name !== "COIN_TAKEN") return;', "stage.feed(7, undefined); oops();")
    with Server("--game", coins) as server:
        tv = open_page(server.url)
        shows_floor(tv)
        tv.keyboard.press("Space")
        expect(tv.locator("#faults")).to_contain_text("index.js, line 18. ReferenceError")
        expect(tv.locator("#feed")).to_contain_text("7undefined")
        expect(tv.locator("#scores .score")).to_have_text(["0"])
        shows_floor(tv)


def test_a_bug_in_the_rules_is_named_beside_the_game_until_it_is_mended(coins, open_page):
    (coins / "game.py").write_text(f"# one\n# two\n{(coins / 'game.py').read_text()}")
    with Server("--game", coins) as server:
        tv = open_page(server.url)
        shows_floor(tv)
        edit(coins / "game.py", "# two", "raise ValueError('<i>no</i>')")
        for page in (tv, open_page(server.url)):
            expect(page.locator("#faults p")).to_have_text(["A bug in Coins: game.py, line 2. ValueError: <i>no</i>"])
        shows_floor(tv)
        until(tv, "arena.getBoundingClientRect().bottom <= faults.getBoundingClientRect().top")
        edit(coins / "game.py", "raise ValueError('<i>no</i>')", "")
        expect(tv.locator("#faults")).to_be_empty()


def test_a_fault_in_a_game_that_is_not_on_stays_long_enough_to_read_and_is_not_repeated(server, open_page):
    tv = ScriptedTv(open_page, server.url, ["Ann"], before=SUPPLIED_CLOCK)
    fault = {"game": "coins", "title": "Coins", "file": "game.py", "line": 7, "message": "Oh", "offBallot": True}
    tv.tell("GAME_FAULT", **fault)
    expect(tv.page.locator("#faults")).to_contain_text("It keeps failing, so it is off the ballot")
    tv.tell_game()
    tv.let_pass(25_000)
    expect(tv.page.locator("#faults")).to_contain_text("A bug in Coins: game.py, line 7.")
    tv.let_pass(10_000)
    expect(tv.page.locator("#faults")).to_be_empty()
    tv.tell("GAME_FAULT", **fault)
    tv.let_pass(0)
    expect(tv.page.locator("#faults")).to_be_empty()


def test_the_podium_shows_over_a_broken_drawing(server, open_page):
    tv = ScriptedTv(open_page, server.url, ["Ann"])
    tv.tell_game("gone")
    expect(tv.page.locator("#faults")).to_contain_text("A bug in Gone: index.js. Cannot import this file")
    tv.tell("ROUND", number=1, phase="podium", standings=[], podium=[tv.players[0] | {"score": 1, "place": 1}])
    expect(tv.page.locator("#verdict")).to_have_text("Ann wins!")
    expect(tv.page.locator("#verdict")).to_be_visible()
    expect(tv.page.locator("#scores .score")).to_have_text(["1"])


def test_the_longest_fault_leaves_the_whole_ballot_in_view(server, open_page):
    tv = ScriptedTv(open_page, server.url, ["Ann"])
    tv.tell("GAME_FAULT", game="tanks", title="Tanks", file="game.py", line=7, message="word " * 60, offBallot=False)
    ballot = [{"button": button, "title": "Tanks", "votes": 0} for button in ("up", "left", "right", "down")]
    podium = [tv.players[0] | {"score": 1, "place": 1}]
    tv.tell("ROUND", number=1, phase="podium", standings=[], podium=podium, ballot=ballot)
    expect(tv.page.locator("#faults")).to_be_visible()
    expect(tv.page.locator("#ballot .down")).to_be_in_viewport(ratio=0.99)


def test_nothing_is_lost_and_the_podium_stays_while_a_drawing_loads(server, open_page):
    tv, held = ScriptedTv(open_page, server.url, ["Ann", "Bo"], before=SUPPLIED_CLOCK), []
    tv.tell("ROUND", number=1, phase="podium", standings=[], podium=[tv.players[0] | {"score": 1, "place": 1}])
    expect(tv.page.locator("#scores li")).to_have_count(1)
    until(tv.page, "arena.width > 100")
    tv.page.route("**/tanks@2/tiles.js", lambda route: held.append(route))
    tv.tell_game(edition="2")
    tv.tell("ROUND", number=2, phase="waiting", waitingFor="press", standings=[])
    tv.tell("MAP", width=20, height=20, tiles=[[1] * 20] * 20)
    tv.tell_state(mapDiff=[{"x": 3, "y": 5, "tile": 0}])
    tv.tell("PLAYER_KILLED", victimPlayerId="p1", shooterPlayerId="p0", position={"x": 15, "y": 15})
    tv.tell_state(mapDiff=[{"x": 9, "y": 5, "tile": 0}])
    tv.tell_state()
    until(tv.page, lambda: held)
    tv.let_pass(500)
    expect(tv.page.locator("#podium")).to_be_visible()
    tv.let_pass(2000)
    expect(tv.page.locator("#banner")).to_contain_text("Loading")

    held[0].continue_()
    expect(tv.page.locator("#feed .name")).to_have_text(["Ann", "Bo"])
    until(tv.page, lambda: [pixel_of(tv.page, x + 0.25, 5.25, 20)[0] > 150 for x in (3, 6, 9)] == [False, True, False])
    expect(tv.page.locator("#podium")).to_be_hidden()


@pytest.mark.parametrize("failure", ["no answer", "bad gateway"])
def test_a_drawing_that_could_not_be_fetched_comes_by_itself_after_a_restart(server, open_page, failure):
    def fail(route):
        failed.append(route.request.url)
        route.abort() if failure == "no answer" else route.fulfill(status=502)

    tv, failed = open_page("about:blank"), []
    tv.route("**/tanks@*/tiles.js", fail)
    tv.goto(server.url)
    until(tv, lambda: len(set(failed)) > 1)
    server.stop()
    expect(tv.locator("#banner")).to_contain_text("Server lost")
    expect(tv.locator("#faults")).to_be_empty()
    tv.unroute("**/tanks@*/tiles.js")
    server.start()
    expect(tv.locator("#banner")).to_contain_text("Press FIRE")
    until(tv, "arena.width > 100 && !arena.hidden")
