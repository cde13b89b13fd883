"""A game of Last Standing on a supplied clock, with ways to set a scene."""

from random import Random

from pentapad.buttons import RELEASED, Buttons
from pentapad.games.standing.game import KIND
from pentapad.server.games.game import Setup

E, SE, S, SW, W, NW, N, NE = range(8)


class Table:
    """Players whose names start with "bot" are bots. They press nothing unless `play_out` is called."""

    def __init__(self, players="", *, party=False, seed=1, **options):
        self.bots = set()
        self.game = KIND.new_game(Setup(Random(seed), party=party, options=options, bots=self.bots))
        self.join(*players.split())

    def join(self, *players, saved=None):
        for player in players:
            if player.startswith("bot"):
                self.bots.add(player)
            self.game.join(player, saved)

    def leave(self, player):
        saved = self.game.leave(player)
        self.bots.discard(player)
        return saved

    def start(self):
        self.wait(5000)
        assert self.phase == "playing"
        self.game.take_events()
        return self

    def wait(self, ms):
        self.game.advance(ms)

    def hold(self, player, buttons=""):
        self.game.press(player, Buttons(**dict.fromkeys(buttons.split(), True)))

    def tap(self, player, buttons):
        self.hold(player, buttons)
        self.game.press(player, RELEASED)

    def place(self, player, x, y, facing=E, health=None):
        fighter = self[player]
        fighter.x, fighter.y, fighter.facing = x, y, facing
        fighter.health = health or fighter.health

    def put_out(self, target, by):
        """With a real shot, on a row of the arena that is cleared first."""
        for fighter in self.game.lobby.seats.values():
            fighter.y = 500
        self.place(by, 100, 100, E)
        self.place(target, 200, 100, health=1)
        self[by].loaded_at = 0
        self.tap(by, "fire")
        self.wait(160)

    def __getitem__(self, player):
        return self.game.lobby.seats[player]

    @property
    def view(self):
        return self.game.view(None)

    @property
    def phase(self):
        return self.view["phase"]

    @property
    def seated(self):
        return [seat["playerId"] for seat in self.game.terrain()["seats"]]

    @property
    def living(self):
        return [player for player in self.seated if self[player].health]

    def row(self, player):
        return self.view["players"][self.seated.index(player)]

    def note(self, player):
        return self.game.status(player).note

    def events(self, *names):
        return [event for event in self.game.take_events() if event.name in names]

    def play_out(self, skills, seed, most_ms):
        """Let bots of these skills, by player, play until the match ends. Returns how long that took."""
        bots = {player: KIND.new_bot(player, skill, Random(f"{seed} {player}")) for player, skill in skills.items()}
        held = dict.fromkeys(bots, RELEASED)
        for now in range(0, most_ms, 32):
            terrain, view = self.game.terrain(), self.view
            if view["phase"] == "ended":
                return now
            for player, bot in bots.items():
                if (buttons := bot.decide(terrain, view, now)) != held[player]:
                    held[player] = buttons
                    self.game.press(player, buttons)
            self.wait(32)
        return most_ms
