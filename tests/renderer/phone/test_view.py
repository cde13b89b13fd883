"""/pad?view: the game on the phone, from far away."""

import asyncio
import contextlib
import re
import shutil
from contextlib import ExitStack

import pytest

from pentapad import Controller
from pentapad.testing import Screen, Server
from tests.renderer.helpers import SIDEWAYS, UPRIGHT, expect, join, until
from tests.renderer.test_pad import Thumbs
from tests.rigs.maze import runner, way_to_goal
from tests.rigs.needs import ROOT
from tests.rigs.own_games import write_game
from tests.rigs.relay import Relay
from tests.rigs.tanks import corridor_map

COINS = ROOT / "examples" / "coins"
YELLOW = [0xFF, 0xD8, 0x3D]  # the first player's colour

# How many pixels of a colour are in the part of the canvas that can be seen.
SEEN = """(colour) => {
  const [pane, whole] = ["window", "arena"].map((id) => document.getElementById(id).getBoundingClientRect());
  if (!whole.width) return 0;
  const density = arena.width / whole.width;
  const part = [pane.left - whole.left, pane.top - whole.top, pane.width, pane.height].map((n) => n * density);
  const copy = Object.assign(document.createElement("canvas"), {width: part[2], height: part[3]}).getContext("2d");
  copy.drawImage(arena, -Math.round(part[0]), -Math.round(part[1]));
  const {data} = copy.getImageData(0, 0, part[2], part[3]);
  let count = 0;
  for (let at = 0; at < data.length; at += 4) count += colour.every((value, i) => Math.abs(data[at + i] - value) < 12);
  return count;
}"""


class FarAway(Relay):
    """It adds 100 ms to everything, each way."""

    async def _copy(self, reader, writer):
        loop = asyncio.get_running_loop()
        with contextlib.suppress(OSError):
            while data := await reader.read(65536):
                loop.call_later(0.1, lambda data=data: writer.is_closing() or writer.write(data))
        await asyncio.sleep(0.2)
        writer.close()


def sees(pad, colour):
    until(pad, lambda: pad.evaluate(SEEN, colour) > 10)


def is_followed(pad):
    pane, whole = (pad.locator(part).bounding_box() for part in ("#window", "#arena"))
    return whole["width"] > pane["width"] + 1 or whole["height"] > pane["height"] + 1


@pytest.fixture
def remote(open_page):
    """`remote(*flags)`: a server, a screen beside it, and Ann's phone far from it."""
    with ExitStack() as stack:

        def remote(*flags):
            server = stack.enter_context(Server(*flags))
            link = stack.enter_context(contextlib.closing(FarAway(server.port)))
            pad = join(open_page(f"{link.url}/pad?view", **UPRIGHT), "Ann")
            return server, stack.enter_context(Screen(server.url)), pad

        yield remote


def turn_sideways(pad):
    sees(pad, YELLOW)
    pad.set_viewport_size(SIDEWAYS["viewport"])
    until(pad, "document.getElementById('window').getBoundingClientRect().left > 100")
    sees(pad, YELLOW)


# Down and up at once, so that on a busy machine it cannot last for two steps.
TOUCH = """(button) => {
  const box = button.getBoundingClientRect();
  const at = {bubbles: true, clientX: box.x + box.width / 2, clientY: box.y + box.height / 2};
  for (const type of ["pointerdown", "pointercancel"]) button.dispatchEvent(new PointerEvent(type, at));
}"""

# Notes all that these parts ever say, since some of it is there for only seconds.
REMEMBER_WORDS = """() => {
  window.said = new Set();
  const note = () => ["banner-title", "news"].forEach((id) => said.add(document.getElementById(id).textContent));
  new MutationObserver(note).observe(document.body, {subtree: true, childList: true});
}"""


def step(pad, way, place):
    """One short press on the glass, and wait for what it does."""
    before = place()
    pad.locator(f"#{way}").evaluate(TOUCH)
    until(pad, lambda: place() != before)


def test_it_destroys_a_tank(remote, tmp_path):
    server, screen, pad = remote("--map", corridor_map(tmp_path))
    with Controller("Bo", server.url):
        turn_sideways(pad)
        bo = screen.wait_for(lambda: screen.tank("Bo"))
        thumbs = Thumbs(pad)
        thumbs.put(0, "right" if bo["x"] > screen.tank("Ann")["x"] else "left")
        thumbs.put(1, "fire")
        expect(pad.locator("#score")).not_to_have_text("0")
        expect(pad.locator("#leaders li").first).to_have_text(re.compile("^Ann[1-9]"))


def test_it_wins_a_maze(remote):
    _, screen, pad = remote("--game", "maze", "--maze-cols", "3", "--maze-rows", "2")
    turn_sideways(pad)
    ann = screen.wait_for(lambda: screen.state)["runners"][0]["playerId"]

    def place():
        return runner(screen, ann)["x"], runner(screen, ann)["y"]

    pad.evaluate(REMEMBER_WORDS)
    while way := way_to_goal(screen.events("TERRAIN")[-1], *place()):
        step(pad, way, place)
    until(pad, "said.has('Ann wins!') && said.has('You won!')")


def test_it_is_the_last_one_standing(remote):
    server, screen, pad = remote("--game", "standing", "--rules", "party", "--round-seconds", "120")
    server.host(holdPodium=True)
    with Controller("Bo", server.url) as bo:
        bo.tap("fire")
        turn_sideways(pad)
        screen.wait_for(lambda: screen.state["phase"] == "playing")
        expect(pad.locator("#timer")).to_contain_text("1:")
        thumbs = Thumbs(pad)
        # Against the top wall, both are in one row.
        bo.press("up")
        thumbs.put(0, "up")
        until(pad, lambda: all(ship["y"] == 27 for ship in screen.state["players"]))
        thumbs.lift(0)
        step(pad, "right", lambda: screen.state["players"][0]["facing"] == 0)
        thumbs.put(1, "fire")
        expect(pad.locator("#verdict")).to_have_text("\u2068Ann\u2069 wins!")


def test_it_takes_ground_in_flow(remote):
    _, _, pad = remote("--game", "flow", "--rules", "party", "--bots", "2", "--skill", "easy")
    turn_sideways(pad)
    thumbs = Thumbs(pad)
    thumbs.put(1, "fire")
    thumbs.put(0, "right")
    until(pad, lambda: int(pad.inner_text("#score")) > 10)  # what a base alone is worth


def test_it_takes_a_coin_in_a_game_that_knows_nothing_of_phones(remote):
    _, screen, pad = remote("--game", COINS)
    turn_sideways(pad)
    assert not is_followed(pad)

    def ann():
        return screen.state["runners"][0]

    while not screen.wait_for(lambda: screen.state and ann())["score"]:
        (x, y), me = screen.state["coin"], ann()
        step(pad, "right" if x > me["x"] else "left" if x < me["x"] else "down" if y > me["y"] else "up", ann)
    expect(pad.locator("#score")).to_have_text("1")


def test_it_follows_its_player_round_a_large_arena_with_or_without_the_drawings_help(open_page, tmp_path):
    coins = shutil.copytree(COINS, tmp_path / "coins")
    rules = (coins / "game.py").read_text().replace("15, 10", "150, 10").replace("HOP_MS = 150", "HOP_MS = 20")
    rules = rules.replace("(runner.x + dx) % WIDTH", "min(runner.x + dx, 120)")
    (coins / "game.py").write_text(rules.replace("y=self.rng.randrange(HEIGHT)", "y=5"))
    with Server("--game", coins) as server, Screen(server.url) as screen:
        pad = join(open_page(f"{server.url}/pad?view", **UPRIGHT), "Ann")
        pad.keyboard.down("ArrowRight")
        until(pad, lambda: screen.state and screen.state["runners"][0]["x"] == 120)
        pad.keyboard.up("ArrowRight")
        until(pad, lambda: pad.locator("#arena").bounding_box()["x"] < -2000)
        sees(pad, YELLOW)
        pad.tap("#whole")
        until(pad, lambda: not is_followed(pad))
        pad.tap("#whole")

        server.host(game="tanks", map="metropolis")
        expect(pad.locator("#title")).to_have_text("Tanks")
        until(pad, lambda: pad.evaluate("!arena.hidden && arena.width === arena.height") and is_followed(pad))
        sees(pad, YELLOW)


SECRET_DRAWING = """
export function createScene() {
  let terrain, view;
  return {
    setTerrain: (next) => (terrain = next),
    setView: (next) => (view = next),
    size: () => terrain,
    rows: () => [],
    banner: () => ({ title: view.secret }),
    whereIs: () => (view.bad ? { x: "here" } : null),
    draw() {},
  };
}
"""


def test_each_phone_gets_its_own_private_view_and_a_bug_is_named(open_page, tmp_path):
    view = """
    def view(self, viewer):
        return {"secret": f"for {viewer}", "bad": bool(self.taps.get(viewer))}
    """
    folder = write_game(tmp_path / "secrets", view, kind="views_differ=True")
    (folder / "index.js").write_text(SECRET_DRAWING)
    with Server("--game", folder) as server, Screen(server.url) as screen:
        pads = [join(open_page(f"{server.url}/pad?view", **UPRIGHT), name) for name in ("Ann", "Bo")]

        def each_sees_its_own():
            ids = {player["name"]: player["playerId"] for player in server.host()["players"]}
            for pad in pads:
                expect(pad.locator("#banner-title")).to_have_text(f"for {ids[pad.inner_text('#me .name')]}")

        each_sees_its_own()
        assert screen.wait_for(lambda: screen.state)["secret"] == "for None"
        pads[0].click("#leave")
        join(pads[0], "Cy")
        each_sees_its_own()
        server.stop()
        expect(pads[0].locator("#banner-title")).to_have_text("Connecting…")
        server.start()
        until(pads[0], lambda: len(server.host()["players"]) == 2)
        each_sees_its_own()

        pads[1].keyboard.press("Space")
        expect(pads[1].locator("#banner-detail")).to_contain_text("index.js. whereIs() must return null, or {x, y}")


def test_the_view_is_one_tap_away_and_costs_nothing_until_then(server, open_page):
    pad = open_page("about:blank")
    fetched, sockets = [], []
    pad.on("request", lambda request: fetched.append(request.url))
    pad.on("websocket", lambda socket: sockets.append(socket))
    pad.goto(f"{server.url}/pad")
    join(pad, "Ann")
    assert [url for url in fetched if "/tv/" in url or "@" in url] == []
    assert len(sockets) == 1

    pad.click("#view")
    sees(pad, YELLOW)
    assert pad.url == f"{server.url}/pad?view"
    assert pad.locator("#arena").bounding_box()["height"] > 640  # of a laptop's 720
    pad.keyboard.down("Space")  # it fires, and does not click the button again
    expect(pad.locator("#fire")).to_have_class("held")
    pad.click("#view")
    until(pad, lambda: [socket.is_closed() for socket in sockets] == [False, True])


def test_the_invitation_the_title_and_the_logo(open_page, tmp_path):
    (tmp_path / "logo.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"/>')
    with Server("--invite-only", "--title", "Robot Club", "--logo", tmp_path / "logo.svg") as server:
        for query in ("", "?view&invite=guess", "?room=AB1234"):
            pad = open_page(f"{server.url}/pad{query}", **UPRIGHT)
            expect(pad.locator("#uninvited")).to_contain_text("by invitation")
            expect(pad.locator("#name")).to_be_hidden()
            assert "Robot" not in pad.inner_text("body")

        pad.goto(f"{server.url}/pad?view&{server.host()['joinUrl'].split('?')[1]}")
        expect(pad.locator("#welcome")).to_have_text("Robot Club")
        join(pad, "Ann")
        expect(pad.locator("#event")).to_have_text("Robot Club")
        until(pad, "logo.naturalWidth === 40 && document.getElementById('welcome-logo').naturalWidth === 40")
        sees(pad, YELLOW)
        server.host(newInvite=True)
        expect(pad.locator("#uninvited")).to_be_visible()


@pytest.mark.parametrize("game", ["tanks", "maze"])
def test_with_reduced_motion_nothing_moves_by_itself(open_page, game):
    with Server("--game", game, *(["--map", "harbour"] if game == "tanks" else [])) as server:
        pad = join(open_page(f"{server.url}/pad?view", reduced_motion="reduce"), "Ann")
        sees(pad, YELLOW)

        def is_still():
            before = pad.evaluate("arena.toDataURL()")
            pad.wait_for_timeout(300)
            return pad.evaluate("arena.toDataURL()") == before

        until(pad, is_still)
        pad.emulate_media(reduced_motion="no-preference")
        until(pad, lambda: not is_still())
