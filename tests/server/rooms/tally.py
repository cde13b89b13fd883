"""What each player has scored, counted from a game's own events. It uses none of the server's scoring, nor status()."""

from collections import Counter

from pentapad.games.maze.race import Watcher


class Tally:
    """It stands between the room and one round's game, and takes notes."""

    for_being_there = 0

    def __init__(self, kind, setup, evening):
        self._game, self._setup, self._evening, self._events = kind.new_game(setup), setup, evening, []
        self.counts, self.inside, self.sides, self.bots = Counter(), set(), {}, set()
        self.pressed, self.played = set(), set()  # people: at any time, and while play was under way
        self.scores = {}  # a leaver's stays as it was
        self.endings = [{}]  # the scores when play last moved, and after each coming and going that was part of play
        self.ever = set()  # (player, score)
        self.bots_head_start = self.unattended_ms = 0
        self._moved_at, self._is_spoilt = None, False

    def __getattr__(self, name):
        return getattr(self._game, name)

    def hear(self, name, data, to):
        """One of the game's events."""

    def score(self, player):
        return self.counts[player]

    def join(self, player, saved):
        self._game.join(player, saved)
        self.inside.add(player)
        self.sides[player] = self._setup.teams.get(player)
        self.bots |= {player} if player in self._setup.bots else set()
        self._note_coming_or_going(self.is_attended())

    def leave(self, player):
        was_attended = self.is_attended()
        saved = self._game.leave(player)
        self.inside.remove(player)
        before = self.scores
        if not self._note_coming_or_going(was_attended) and self.scores != before:
            self._is_spoilt = True  # a timeout has changed a score while nobody played, so nothing later counts
        return saved

    def press(self, player, buttons):
        if any(buttons) and player not in self.bots:
            self.pressed.add(player)
            self.played |= {player} if self._is_under_way() else set()
        self._game.press(player, buttons)
        self._note_play()

    def advance(self, ms):
        self.unattended_ms = 0 if self.is_attended() else self.unattended_ms + ms * self._is_under_way()
        self._game.advance(ms)
        self._note_play()
        if not self.pressed:
            self.bots_head_start = self.counts.total()

    def take_events(self):
        events, self._events = self._events, []
        return events

    def is_attended(self):
        return bool(self.pressed & self.inside & self._evening.connected())

    def _is_under_way(self):
        return getattr(self._game, "is_under_way", lambda: True)()

    def _note_play(self):
        self._count()
        if not self._is_spoilt:
            self.endings, self._moved_at = [self.scores], self._evening.clock.now()

    def _note_coming_or_going(self, is_attended):
        """Returns whether it was part of play."""
        self._count()
        is_play = is_attended or self._evening.is_paused or self._moved_at == self._evening.clock.now()
        if is_play and not self._is_spoilt:
            self.endings.append(self.scores)
        return is_play

    def _count(self):
        for event in self._game.take_events():
            self._events.append(event)
            self.hear(event.name, event.data, event.to)
        self.scores = self.scores | {player: self.score(player) for player in self.inside}
        self.ever.update(self.scores.items())


class Kills(Tally):
    def hear(self, name, data, to):
        if name == "PLAYER_KILLED":
            self.counts[data["shooterPlayerId"]] += 1


class Flags(Tally, Watcher):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._game.race.watchers.append(self)

    def runner_changed(self, news, runner):
        if news == "won":
            self.counts[runner.id] += 1


class Knockouts(Tally):
    """One for each knock-out and one for standing. The last one standing has one more than anybody."""

    for_being_there = 1

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._standing, self._final = set(), None

    def hear(self, name, data, to):
        if name == "YOU_SPAWNED":
            self._standing.add(to)
        elif name == "PLAYER_OUT":
            self._standing.remove(data["playerId"])
            self.counts[data["by"]] += 1

    def score(self, player):
        return self.counts[player] + (player in self._standing) if self._final is None else self._final.get(player, 0)

    def _count(self):
        super()._count()
        left_standing = self._standing & self.inside
        if self._final is None and (self._standing or self.counts) and len(left_standing) <= 1:
            best = max(self.counts[player] if player in self.inside else n for player, n in self.scores.items())
            self.scores = self._final = self.scores | dict.fromkeys(left_standing, best + 1)
            self.ever.update(self.scores.items())


class Land(Tally):
    """What a nation holds on the board, less what it held when the player came to it."""

    for_being_there = 10

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._joined = {}  # each player's nation, and its worth then

    def join(self, player, saved):
        self._known = {nation for nation, _ in self._joined.values()}
        super().join(player, saved)

    def score(self, player):
        board, nation = self._game.board, self._game.nation_of(player)
        if not nation:
            return 0
        worth = sum(
            10 if land == "B" else 1 for land, owner in zip(board.land, board.owners, strict=True) if owner == nation.id
        )
        if self._joined.get(player, [None])[0] is not nation:
            self._joined[player] = nation, worth if board.turn and nation in self._known else 0
        score = max(0, worth - self._joined[player][1])
        self.counts[player] = max(0, score - self.for_being_there)
        return score


TALLIES = {"tanks": Kills, "maze": Flags, "standing": Knockouts, "flow": Land}


def places(scores):
    return {player: 1 + sum(other > score for other in scores.values()) for player, score in scores.items()}


def team_totals(scores, sides):
    if all(sides[player] is None for player in scores):
        return None
    return [sum(score for player, score in scores.items() if sides[player] == side) for side in (0, 1)]


def points(scores, sides):
    """As the manual gives them: 5, 3 and 2 for the first three who scored, 1 for the rest, and 2 for a team's win."""
    totals = team_totals(scores, sides) or [0, 0]
    winning_side = "neither" if totals[0] == totals[1] else totals.index(max(totals))
    for_place = {player: {1: 5, 2: 3, 3: 2}.get(place, 1) for player, place in places(scores).items()}
    return {
        player: (for_place[player] if scores[player] else 1) + 2 * (sides[player] == winning_side) for player in scores
    }
