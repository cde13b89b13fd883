"""What the pages' tests share."""

import json
import time

from playwright.sync_api import expect

UPRIGHT = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
SIDEWAYS = UPRIGHT | {"viewport": {"width": 780, "height": 340}}

SUPPLIED_CLOCK = """
window.ahead = 0;
performance.now = () => ahead;
const atNextFrame = requestAnimationFrame;
window.requestAnimationFrame = (draw) => atNextFrame(() => draw(ahead));
"""

# Notes each INPUT as it leaves for the real server, as the names of the buttons held.
RECORD_INPUT = """
window.sent = [];
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
  send.call(this, text);
  if (!text.includes('["INPUT"')) return;
  const buttons = JSON.parse(text.slice(text.indexOf("[")))[1];
  sent.push(Object.keys(buttons).filter((name) => buttons[name]).join("+"));
};
"""

# Chromium cannot be given a gamepad from outside, so this stands in for the Gamepad API.
FAKE_GAMEPADS = """
window.pads = [];
navigator.getGamepads = () => pads;
const announce = (type, gamepad) => dispatchEvent(Object.assign(new Event(type), {gamepad}));
window.plug = (index, mapping = "standard", axes = [0, 0, 0, 0]) => {
  pads[index] = {index, mapping, axes, buttons: Array.from({length: 17}, () => ({pressed: false}))};
  announce("gamepadconnected", pads[index]);
};
window.unplug = (index) => {
  const pad = pads[index];
  pads[index] = null;
  announce("gamepaddisconnected", pad);
};
"""


def until(page, condition, timeout=60):
    """Wait for a script or a function to be truthy, while Playwright goes on handling the page's events."""
    deadline = time.monotonic() + timeout
    while not (result := page.evaluate(condition) if isinstance(condition, str) else condition()):
        assert time.monotonic() < deadline, f"Never so: {condition}"
        page.wait_for_timeout(20)
    return result


def join(page, name):
    page.fill("#name", name)
    page.click("#play")
    expect(page.locator("#me .name")).to_have_text(name)
    return page


def names_on(screen):
    return [player["name"] for player in screen.events("ROSTER")[-1]["players"]]


def pixel_of(page, x, y, map_width):
    """The colour at a place on the TV's arena, in tiles."""
    return page.evaluate(
        """([x, y, width]) => {
          const arena = document.getElementById("arena"), scale = arena.width / width;
          const copy = document.createElement("canvas").getContext("2d");
          copy.drawImage(arena, Math.floor(x * scale), Math.floor(y * scale), 1, 1, 0, 0, 1, 1);
          return Array.from(copy.getImageData(0, 0, 1, 1).data.slice(0, 3));
        }""",
        [x, y, map_width],
    )


class ScriptedTv:
    """The real TV page, told events by the test. For what a real game would take minutes to reach."""

    def __init__(self, open_page, url, players, **options):
        self.page = open_page("about:blank", **options)
        self._link = None
        self.page.route_web_socket("**/socket.io/**", self._accept)
        self.page.goto(url)
        until(self.page, lambda: self._link)
        self._link.send('0{"pingInterval": 600000}')
        self._link.send("40/renderer,{}")
        self.players = [{"playerId": f"p{look}", "name": name, "look": look} for look, name in enumerate(players)]
        self.tell_game()
        self.tell_room()
        self.tell("ROSTER", players=self.players)
        self.tell("MAP", width=20, height=20, tiles=[[0] * 20] * 20)
        self.tell_state()

    def tell(self, event, /, **data):
        self._link.send("42/renderer," + json.dumps([event, data]))

    def tell_game(self, name="tanks", edition="1"):
        drawing = f"static/{name}@{edition}/index.js"
        self.tell("GAME", name=name, title=name.title(), hint="Drive and shoot.", rules="party", drawing=drawing)

    def tell_room(self, paused=False):
        self.tell("ROOM", joinUrl="http://192.168.100.200:3000/pad", showSkins=False, locked=False, paused=paused)

    def tell_round(self, phase, points=(), **fields):
        """`points` are those of the first players, best first."""
        scorers = zip(self.players, points, strict=False)
        standings = [player | {"points": own, "place": list(points).index(own) + 1} for player, own in scorers]
        usual = {"number": 1, "standings": standings, "standingsCount": len(standings)}
        self.tell("ROUND", phase=phase, **usual | fields)

    def podium_of(self, *scores):
        scorers = zip(self.players, scores, strict=False)
        return [player | {"score": score, "place": scores.index(score) + 1} for player, score in scorers]

    def tell_state(self, **fields):
        scores = [
            {"playerId": player["playerId"], "kills": len(self.players) - at, "state": "alive"}
            for at, player in enumerate(self.players)
        ]
        self.tell("STATE", **{"tick": 1, "tanks": [], "bullets": [], "mapDiff": [], "scoreboard": scores} | fields)

    def let_pass(self, ms):
        """With SUPPLIED_CLOCK: once the page has heard all that it was told, move its time on and let it show that."""
        self._wait_until_shown()
        self.page.evaluate(f"ahead += {ms}")
        self._wait_until_shown()

    def _wait_until_shown(self):
        """The timer is written last, whenever the page brings its text up to date."""
        self.tell("TURNED_AWAY", message=(mark := str(time.monotonic())))
        expect(self.page.locator("#notice")).to_have_text(mark)
        self.page.evaluate("timer.textContent = 'stale'")
        expect(self.page.locator("#timer")).not_to_have_text("stale")

    def _accept(self, link):
        link.on_message(lambda message: None)
        self._link = link
