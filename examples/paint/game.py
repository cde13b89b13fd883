"""The rules. Change a number and save the file, and the TV starts a new round with it."""

from pentapad.server.games.game import ROUND_OVER, Event, GameKind, Status
from pentapad.server.games.steering import STEPS, newest_first

WIDTH, HEIGHT = 18, 12  # in tiles
STEP_MS = 160  # the time that a brush takes to cross one
SPLASH_REACH = 2
REFILL_STEPS = 25  # between two splashes
TILES_TO_WIN = 130


class Game:
    def __init__(self, setup):
        self.rng = setup.rng  # use it for all chance, so that a test can play the same game twice
        self.brushes, self.held = {}, {}  # by player
        self.floor = {}  # for each (x, y), who painted it last
        self.events, self.spare_ms = [], 0

    def join(self, player, saved):  # for someone who comes back, `saved` is what leave() returned
        x, y = self.rng.randrange(WIDTH), self.rng.randrange(HEIGHT)
        self.brushes[player] = saved or {"x": x, "y": y, "dx": 0, "dy": 0, "refill": 0}

    def leave(self, player):
        return self.brushes.pop(player)

    def press(self, player, buttons):  # their buttons have changed: up, down, left, right and fire
        brush = self.brushes[player]
        self.held[player] = newest_first(self.held.get(player, ()), buttons)
        if self.held[player]:
            brush["dx"], brush["dy"] = STEPS[self.held[player][0]]
        if buttons.fire and brush["refill"] == 0:
            brush["refill"] = REFILL_STEPS
            self.paint(player, brush["x"], brush["y"], SPLASH_REACH)
            self.events.append(Event("SPLASH", {"playerId": player}))

    def advance(self, ms):  # time has passed
        steps, self.spare_ms = divmod(self.spare_ms + ms, STEP_MS)
        for _ in range(steps):
            for player, brush in self.brushes.items():
                brush["x"], brush["y"] = (brush["x"] + brush["dx"]) % WIDTH, (brush["y"] + brush["dy"]) % HEIGHT
                brush["refill"] = max(0, brush["refill"] - 1)
                self.paint(player, brush["x"], brush["y"], 0)

    def paint(self, player, x, y, reach):
        for across in range(x - reach, x + reach + 1):
            for down in range(y - reach, y + reach + 1):
                self.floor[across % WIDTH, down % HEIGHT] = player
        if len(self.tiles_of(player)) >= TILES_TO_WIN:
            self.events.append(ROUND_OVER)

    def tiles_of(self, player):
        return [tile for tile, painter in self.floor.items() if painter == player]

    def terrain(self):  # what index.js is told once
        return {"width": WIDTH, "height": HEIGHT}

    def view(self, viewer):  # and what it is told many times a second
        return {"brushes": [{"playerId": p, "tiles": self.tiles_of(p), **brush} for p, brush in self.brushes.items()]}

    def status(self, player):  # what their phone shows; the podium goes by the score
        return Status(score=len(self.tiles_of(player)))

    def take_events(self):
        events, self.events = self.events, []
        return events


KIND = GameKind("paint", "Paint", f"Paint {TILES_TO_WIN} tiles to win. FIRE makes a splash.", new_game=Game)
