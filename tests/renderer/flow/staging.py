"""What the tests of Flow's pages share."""

import json
from collections import Counter
from random import Random

from pentapad import Buttons
from pentapad.games.flow.game import KIND
from pentapad.server.games.game import Setup
from tests.renderer.helpers import ScriptedTv, until

STEP_MS = 50
YELLOW, BLUE = "#ffd83d", "#45b4ff"

WATCH_WORDS = """
const { fillText, drawImage } = CanvasRenderingContext2D.prototype;
let words = [];
CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
  this.canvas.text = text;
  fillText.call(this, text, ...rest);
};
CanvasRenderingContext2D.prototype.drawImage = function (image, ...rest) {
  if (image.text && this.canvas.isConnected) words.push(image.text);
  drawImage.call(this, image, ...rest);
};
window.wordsInNextFrame = async () => {
  await new Promise(requestAnimationFrame);
  words = [];
  await new Promise(requestAnimationFrame);
  return words;
};
"""


class Staged:
    """Flow's real rules on a supplied clock, shown on the real TV page."""

    def __init__(self, open_page, url, names, party=True, seed=1, motion="no-preference", **options):
        self.tv = ScriptedTv(open_page, url, names, before=WATCH_WORDS, reduced_motion=motion)
        self.page, self.now = self.tv.page, 0
        looks = {player["playerId"]: player["look"] for player in self.tv.players}
        self.game = KIND.new_game(Setup(Random(seed), party=party, options=options, looks=looks))
        for player in looks:
            self.game.join(player, None)
        self.bots = {player: KIND.new_bot(player, "normal", Random(player)) for player in looks}
        drawing = "static/flow@1/index.js"
        self.tv.tell("GAME", name="flow", title="Flow", hint=KIND.hint, rules="party", drawing=drawing)
        self.tv.tell("TERRAIN", **self.game.terrain())

    def play(self, ms):
        """Bots press everyone's buttons."""
        terrain = self.game.terrain()
        for _ in range(ms // STEP_MS):
            for player, bot in self.bots.items():
                self.game.press(player, bot.decide(terrain, self.game.view(player), self.now))
            self.game.advance(STEP_MS)
            self.now += STEP_MS

    def tap(self, player, **buttons):
        self.game.press(player, Buttons(**buttons))
        self.game.press(player, Buttons())

    def show(self, viewer=None, **changed):
        self.tv.tell("VIEW", **self.game.view(viewer) | {"tick": self.now, "mapDiff": []} | changed)


def place_on(canvas_box, grid, x, y, turned=False):
    """A cell's middle on the page. `x` may have a fraction."""
    is_hex = grid == "hex"
    across = 0.8 + x + (y % 2 / 2 if is_hex else 0)
    down, height = (0.877 + 0.866 * y, 13.879) if is_hex else (0.8 + y, 15.6)
    across, down, width = (height - down, across, height) if turned else (across, down, 20.6)
    unit = canvas_box["width"] / width
    return canvas_box["x"] + across * unit, canvas_box["y"] + down * unit


def colours_at(page, canvas, grid, x, y, reach=0.3):
    """How many pixels near a cell's middle have each colour, as #rrggbb."""
    width = page.evaluate(f"{canvas}.width")
    middle = place_on({"x": 0, "y": 0, "width": width}, grid, x, y)
    half = reach * width / 20.6
    pixels = page.evaluate(
        f"box => Array.from({canvas}.getContext('2d').getImageData(...box).data)",
        [middle[0] - half, middle[1] - half, 2 * half, 2 * half],
    )
    return Counter("#" + bytes(pixels[at : at + 3]).hex() for at in range(0, len(pixels), 4))


def words_on(page):
    """With WATCH_WORDS: the names and signs in the next whole frame."""
    return set(page.evaluate("wordsInNextFrame()"))


class Pointer:
    """A tab at /flow, and what passes on its sockets."""

    def __init__(self, page, url):
        self.page, self.sent, self.inits, self.cells = page, [], [], {}
        page.on("websocket", self._listen)
        page.goto(url)

    def seated(self, times=1):
        """The latest `init`, once there have been so many and the board has been drawn."""
        until(self.page, lambda: len(self.inits) >= times)
        until(self.page, "!board.hidden && board.style.width !== ''")
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        return self.inits[-1]

    @property
    def home(self):
        return next(place for place, cell in self.cells.items() if cell.get("shield") and cell["o"] == self.you)

    @property
    def you(self):
        return self.inits[-1]["you"]

    def at(self, x, y, turned=False):
        return place_on(self.page.locator("#board").bounding_box(), self.inits[-1]["grid"], x, y, turned)

    def drag(self, first, *rest):
        self.page.mouse.move(*self.at(*first))
        self.page.mouse.down()
        for place in rest:
            self.page.mouse.move(*self.at(*place))
        self.page.mouse.up()

    def orders(self, count):
        """Takes what has been sent about cells, once there is that much."""
        until(self.page, lambda: sum("cell" in message for message in self.sent) >= count)
        orders, self.sent = [tuple(message.values()) for message in self.sent if "cell" in message], []
        return orders

    def _listen(self, socket):
        socket.on("framesent", lambda text: self.sent.append(json.loads(text)))
        socket.on("framereceived", lambda text: self._hear(json.loads(text)))

    def _hear(self, message):
        if message["t"] == "init":
            self.inits.append(message)
            self.cells = {}
        self.cells |= {(cell["x"], cell["y"]): cell for cell in message.get("cells", [])}
