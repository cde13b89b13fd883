"""Evenings full of mishaps in every game. The podiums and standings must be those of an independent tally.

For many more seeds: EVENINGS=1000 pytest tests/server/rooms/test_evenings.py -k tally --timeout 0 -s
"""

import dataclasses
import os
from collections import Counter
from random import Random

import pytest

from pentapad.buttons import RELEASED, Buttons
from pentapad.games.standing import lobby
from pentapad.server.games.discover import installed_games
from pentapad.server.rooms import ranking, room
from pentapad.server.rooms.admission import Registration
from pentapad.server.rooms.event import EventRecord
from pentapad.server.rooms.party import drops, idle, podium, rounds
from pentapad.server.rooms.party.ledger import Ledger
from pentapad.server.rooms.party.standstill import Standstill
from pentapad.server.rooms.store import SqliteStore
from pentapad.server.web.client import Client
from tests.games.tanks.board import terrain
from tests.server.rooms import tally
from tests.server.rooms.stage import Notes
from tests.server.rooms.venue import Venue

EVENINGS = int(os.environ.get("EVENINGS", "18"))  # for each game
LINE_UPS = [{"bots": bots, "teams": teams} for teams in ("off", "two", "bots") for bots in (0, 4)]
MISHAPS = {"drop": 4, "reload": 3, "fall_silent": 2, "put_down": 3, "come_back": 9}
MISHAPS |= {"all_drop": 1, "all_put_down": 1, "all_back": 2, "pause": 1, "remove": 0.4, "kill": 0.5}
SETTLES_MS = 300  # by then the TV has been told everything


@pytest.fixture(autouse=True)
def short_times(monkeypatch):
    """Everything is sooner, so that a minute holds several rounds and every kind of timeout."""
    monkeypatch.setattr(room, "BEAT_MS", 48)
    monkeypatch.setattr(rounds, "SHORT_ABSENCE_SECONDS", 6)
    monkeypatch.setattr(podium, "PODIUM_MS", 2000)
    monkeypatch.setattr(drops, "GRACE_MS", 2000)
    monkeypatch.setattr(idle, "IDLE_MS", 3500)
    monkeypatch.setattr(lobby, "COUNTDOWN_MS", 1000)


class NewsOnly(Notes):
    def show(self, news, view_for):
        self.messages += [message for message in news if message[0] in ("ROUND", "ROSTER")]
        return 0


class Person:
    """Also their connection. They play as the game's best bot would."""

    def __init__(self, name):
        self.name, self.address = name, f"{name}'s phone"
        self.id = self.token = self.client = self.mind = None
        self.is_silent = self.is_idle = False

    def end(self, reason):
        self.client = None


class Evening(Venue):
    new_tv = NewsOnly

    def __init__(self, path, game, seed):
        self.rng, self.seen = Random(f"{game} {seed}"), Counter()
        self.kind, self.tally = installed_games()[game], None
        self.people = [Person(name) for name in ("Ann", "Bob", "Cat", "Dan")[: self.rng.randint(2, 4)]]
        self.names, self.looks, self.removed = {}, {}, set()
        self.results = []  # (the round's Tally, its scores)
        self.is_paused = self._is_restarting = self._has_lost_a_round = False
        small = {"options": {"maze_cols": 3, "maze_rows": 3}, "own_maps": {"tanks": {"yard": terrain(size=14)}}}
        games = {game: dataclasses.replace(self.kind, new_game=self._new_game, maps={})}
        super().__init__(
            path, game=game, games=games, seed=seed, round_seconds=14, **small, **LINE_UPS[seed % len(LINE_UPS)]
        )

    def connected(self):
        return {person.id for person in self.people if person.client and not person.is_silent}

    def go(self, ms):
        self.all_back()
        while ms > 0:
            for name in self.rng.choices(list(MISHAPS), list(MISHAPS.values()), k=self.rng.randint(1, 2)):
                getattr(self, name)(self.rng.choice(self.people))
            ms -= self._play(self.rng.choice((SETTLES_MS, 700, 1500, 4000)))
        self._must_reach_a_podium()

    # Mishaps. Each is given a person, whom some ignore.

    def drop(self, person):
        if client := person.client:
            person.client = None
            client.close()

    def reload(self, person):
        """Half of the time the server has not noticed that the old connection is gone."""
        if self.rng.random() < 0.5:
            self.drop(person)
        client = Client(self.room, person, lambda *_: None)
        welcome = client.join(Registration(person.name, token=person.token))
        assert person.id in (None, welcome["playerId"])
        person.id, person.token = welcome["playerId"], welcome["resumeToken"]
        person.client, person.is_silent = client, False
        self.names[person.id] = person.name
        assert self.looks.setdefault(person.id, client.seat.look) == client.seat.look

    def fall_silent(self, person):
        if person.client:
            person.is_silent = True
            person.client.suspend()

    def put_down(self, person):
        person.is_idle = True

    def come_back(self, person):
        if not person.client:
            self.reload(person)
        person.is_silent = person.is_idle = False
        person.client.heard()

    def all_drop(self, _):
        for person in self.people:
            self.drop(person)

    def all_put_down(self, _):
        for person in self.people:
            self.put_down(person)

    def all_back(self, _=None):
        for person in self.people:
            self.come_back(person)

    def pause(self, _):
        self.is_paused = not self.is_paused
        self.host(paused=self.is_paused)

    def remove(self, person):
        """They come back as somebody new."""
        if person.id:
            self._check()
            self.host(remove=person.id)
            self.removed.add(person.id)
            if self.results and self.results[-1][0] is self.tally:
                self.results[-1][1].pop(person.id, None)
            self.people[self.people.index(person)] = Person(person.name)

    def kill(self, _):
        if self.room.hold == "podium":
            self._play(SETTLES_MS)  # the tally learns of a result from the TV; test_kills.py covers the moment before
        self.is_paused, self._is_restarting = False, True
        for person in self.people:
            person.client = None
        self.restart()
        self._is_restarting = False
        self.seen["restarts"] += 1

    # Playing, and checking.

    def _new_game(self, setup):
        old = self.tally
        if old and not self._is_restarting and not (self.results and self.results[-1][0] is old):
            people = old.played - self.removed
            nothing = (0, old.for_being_there)
            self._has_lost_a_round |= not any(all(end.get(id, 0) in nothing for id in people) for end in old.endings)
        self.tally = tally.TALLIES[self.kind.name](self.kind, setup, self)
        for person in self.people:
            person.mind = None
        return self.tally

    def _play(self, ms):
        end = self.clock.now() + ms
        while self.clock.now() < end:
            for person in self.people:
                if person.client and not person.is_silent:
                    person.client.press(RELEASED if person.is_idle else self._buttons_of(person))
            self.run(self.rng.randint(30, 110))
            if self.tally.played:
                assert self.tally.unattended_ms <= SETTLES_MS, "the game ran on while nobody played"
            self._check()
        return ms

    def _buttons_of(self, person):
        game = self.tally
        if person.id not in game.inside or self.rng.random() < 0.15:
            return Buttons(*(self.rng.random() < 0.3 for _ in range(5)))
        person.mind = person.mind or self.kind.new_bot(person.id, "hard", Random(self.rng.random()))
        return person.mind.decide(game.terrain(), game.view(person.id), self.room.game_ms)

    def _check(self):
        told = self.tv.last("ROUND")
        assert not self._has_lost_a_round
        if told["phase"] == "podium" and told["number"] > len(self.results):
            self._take_result(told["podium"])
        assert told["number"] == len(self.results) + (told["phase"] != "podium")
        if told["phase"] == "podium" and self.results[-1][0] is self.tally and self._is_told(told["podium"]):
            game, scores = self.results[-1]
            assert {row["playerId"]: row["place"] for row in told["podium"]} == tally.places(scores)
            assert told.get("teamScores") == tally.team_totals(scores, game.sides)
        if self._is_told(told["standings"] + told.get("podium", [])):
            self._check_standings(told["standings"])

    def _is_told(self, rows):
        """False just after a removal, which the TV has yet to hear of."""
        is_stale = any(row["playerId"] in self.removed for row in rows)
        assert not is_stale or self.clock.now() < self._removed_at + SETTLES_MS
        return not is_stale

    def host(self, **order):
        self._removed_at = self.clock.now()
        super().host(**order)

    def _take_result(self, rows):
        game, shown = self.tally, {row["playerId"]: row["score"] for row in rows}
        people = shown.keys() - game.bots
        assert len({row["name"] for row in rows}) == len(rows), "someone has two rows"
        assert game.played - self.removed <= people, "someone who played is missing"
        assert not game.bots_head_start
        endings = [end for end in game.endings if all(end.get(id, 0) == shown[id] for id in people)]
        assert endings, f"the TV shows {shown}, and the tally has {game.endings}"
        if game.unattended_ms or len(game.endings) > 1 or not game.is_attended():  # perhaps abandoned
            assert {(bot, shown[bot]) for bot in shown.keys() - people} <= game.ever
        elif not self._may_have_been_interrupted():
            scorers = {bot for bot in game.bots if endings[0][bot] > game.for_being_there}
            assert all(shown.get(bot) == endings[0][bot] for bot in scorers | (shown.keys() - people))
        self.results.append((game, shown))
        self.seen["rounds"] += 1
        self.seen["rounds in which a person scored"] += any(game.counts[id] for id in people)
        self.seen["absent scorers"] += sum(bool(game.counts[id]) for id in people - (game.inside & self.connected()))

    def _may_have_been_interrupted(self):
        before = next((told for told in reversed(self.tv.all("ROUND")) if told["phase"] != "podium"), {})
        return before.get("waitingFor") == "return"

    def _check_standings(self, rows):
        expected = Counter()
        for game, scores in self.results:
            earned = tally.points(scores, game.sides)
            expected.update({id: earned[id] for id in earned.keys() - game.bots - self.removed})
        assert [row["points"] for row in rows] == sorted(expected.values(), reverse=True)
        assert {row["playerId"]: (row["name"], row["look"], row["points"]) for row in rows} == {
            id: (self.names[id], self.looks[id], points) for id, points in expected.items()
        }

    def _must_reach_a_podium(self):
        if self.is_paused:
            self.pause(None)
        self.all_back()
        finished = len(self.results)
        for _ in range(30):
            self._play(1000)
            if len(self.results) > finished:
                return
        pytest.fail(f"the room is stuck at {self.tv.last('ROUND')}")


def play_evenings(folder, game, count):
    seen = Counter()
    for seed in range(count):
        with Evening(folder / f"{seed}.sqlite3", game, seed) as evening:
            try:
                evening.go(60_000)
            except AssertionError as error:
                error.add_note(f"The seed was {seed}.")
                raise
        seen += evening.seen
    return seen


@pytest.mark.parametrize("game", installed_games())
def test_podiums_and_standings_are_those_of_the_tally(tmp_path, game, caplog):
    seen = play_evenings(tmp_path, game, EVENINGS)
    print(game, dict(seen))
    assert not caplog.records
    assert seen["rounds in which a person scored"] >= EVENINGS
    assert seen["restarts"] >= EVENINGS / 2
    assert seen["absent scorers"] >= EVENINGS / 10


def only_the_connected(ledger):
    return [line for line in ledger._lines.values() if ledger._is_in_game(line)]


def counted_twice(event, players):
    event.points().update(players)


PLANTED = {
    "only those in the game count": ("tanks", Ledger, "lines", only_the_connected),
    "a leaver's score is not read": ("maze", rounds.Rounds, "leaving", lambda *_: None),
    "an abandoned round is thrown away": ("maze", Ledger, "has_a_person_scored", lambda _: False),
    "the bots play on alone": ("tanks", rounds.Rounds, "_interrupt", lambda _: None),
    "who times out first loses": ("standing", Standstill, "is_disturbed", lambda _: False),
    "results are not stored": ("maze", SqliteStore, "save_result", lambda store, event, result, then: then()),
    "points are added twice": ("maze", EventRecord, "_mark_as_played", counted_twice),
    "a team's win earns nothing": ("tanks", ranking, "POINTS_FOR_TEAM_WIN", 0),
}


@pytest.mark.parametrize("fault", PLANTED)
def test_a_planted_fault_is_caught(tmp_path, monkeypatch, fault):
    game, *patch = PLANTED[fault]
    monkeypatch.setattr(*patch)
    with pytest.raises(AssertionError):
        play_evenings(tmp_path, game, 60)
