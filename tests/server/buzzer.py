"""A game whose round ends at a press. Copied to a folder as game.py, it is also one for --game."""

from pentapad.server.games.game import ROUND_OVER, GameKind, Status


class Buzzer:
    """The first to press FIRE scores, and that ends the round."""

    def __init__(self, setup):
        self.scores, self.events = {}, []

    def join(self, player, saved):
        self.scores[player] = saved or 0

    def leave(self, player):
        return self.scores.pop(player)

    def press(self, player, buttons):
        if buttons.fire:
            self.scores[player] += 1
            self.events.append(ROUND_OVER)

    def advance(self, ms):
        """Nothing moves."""

    def terrain(self):
        return {}

    def view(self, viewer):
        return {}

    def status(self, player):
        return Status(self.scores[player])

    def take_events(self):
        events, self.events = self.events, []
        return events


KIND = GameKind("buzzer", "Buzzer", "Press FIRE first.", new_game=Buzzer, has_teams=True)
