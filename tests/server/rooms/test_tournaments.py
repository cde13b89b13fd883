"""A host who does anything at any moment, with restarts. Every table must be that of an independent tally.

For many more seeds: TOURNAMENTS=1000 pytest tests/server/rooms/test_tournaments.py -k tally --timeout 0
"""

import csv
import dataclasses
import io
import os
import time
from collections import Counter
from itertools import count
from random import Random

import pytest

from pentapad.server.games.game import ROUND_OVER
from pentapad.server.results import archive
from pentapad.server.results.table import Table
from pentapad.server.rooms.event import EventRecord
from pentapad.server.rooms.overview import overview
from pentapad.server.rooms.party import drops, idle, podium
from pentapad.server.rooms.party.ledger import Ledger
from pentapad.server.rooms.store import SqliteStore
from tests.server import buzzer
from tests.server.rooms import tally
from tests.server.rooms.venue import TimedStore, Venue

TOURNAMENTS = int(os.environ.get("TOURNAMENTS", "20"))
STEPS, ROUNDS, WRITE_MS, WEEK = 150, 4, 200, 7 * 24 * 3600
MOVES = {"score": 14, "whistle": 7, "carry_on": 6, "look": 4, "arrive": 4, "leave": 3, "come_back": 3, "kill": 1}
MOVES |= {"practise": 0.7, "start": 2, "finish": 0.3, "strike": 1, "new_event": 0.4}
MOVES |= {"merge": 3, "assign": 2, "remove": 1, "rename": 1}


@pytest.fixture(autouse=True)
def short_times(monkeypatch):
    monkeypatch.setattr(podium, "PODIUM_MS", 100)
    monkeypatch.setattr(drops, "GRACE_MS", 0)
    monkeypatch.setattr(idle, "IDLE_MS", 10**9)
    monkeypatch.setattr(TimedStore, "write_ms", WRITE_MS)


class Leapfrog(buzzer.Buzzer):
    """Up takes the lead, and FIRE ends the round."""

    def press(self, player, buttons):
        if buttons.up:
            self.scores[player] = self.top = getattr(self, "top", 0) + 1
        if buttons.fire:
            self.events.append(ROUND_OVER)


@dataclasses.dataclass(eq=False)
class Person:
    name: str
    id: str = ""
    seat: object = None
    phones: list = dataclasses.field(default_factory=list)  # (the name that it says, its token)
    team: int | None = None


@dataclasses.dataclass(eq=False)
class Entry:
    owner: Person
    score: int = 0
    side: int | None = None


class Tournament(Venue):
    """The teacher never leaves and presses first, so no round is abandoned: test_evenings.py has those."""

    def __init__(self, path, seed):
        self.rng, self.seen, self._numbers = Random(seed), Counter(), count(1)
        games = {"buzzer": dataclasses.replace(buzzer.KIND, new_game=Leapfrog)}
        super().__init__(path, game="buzzer", games=games, rounds=ROUNDS, teams=("off", "two")[seed % 2], event="7B")
        self.has_teams = bool(seed % 2)
        self.teacher, self.pupils, self.past = Person("Teacher"), [], {}
        self.stage, self.rounds, self.rounds_before = "scoring", [], 0
        self._open_the_doors()

    def go(self):
        for move in self.rng.choices(list(MOVES), list(MOVES.values()), k=STEPS):
            getattr(self, move)(self.rng.choice(self.pupils) if self.pupils else self.arrive())
            self._note_sides()
        self.look(None)
        self.store.flush()
        tables = self.past | {self._label(): self._expected()}
        for about, _ in archive.list_events(self.path):
            _, guests, rounds = archive.read_event(self.path, about)
            assert rows_of(EventRecord(about, time.time, None, guests, rounds)) == tables.pop(about.label)
        assert not any(tables.values()), "an event's results have gone"

    # What people do. Each move is given a pupil, whom some ignore.

    def arrive(self, _=None):
        self.pupils.append(pupil := Person(f"Pupil{next(self._numbers)}"))
        self._join(pupil, pupil.name, None)
        return pupil

    def leave(self, pupil):
        if pupil.seat:
            self.drop(pupil.seat)
            pupil.seat = None
            self.run(600)

    def come_back(self, pupil):
        if not pupil.seat:
            self._join(pupil, *self.rng.choice(pupil.phones))

    def score(self, pupil):
        if pupil.seat:
            self.tap(self.teacher.seat, "left")
            self.tap(pupil.seat, "up")
            if self._is_open():
                self.top += 1
                self.entries[pupil.id].score = self.top

    def whistle(self, _):
        """The next move comes while the result is still being stored."""
        self.tap(self.teacher.seat, "fire")
        self.run(70)
        if self._is_open():
            best = {}
            for id, entry in self.entries.items():
                if entry.score or (entry.owner.seat and id == entry.owner.id):
                    best[entry.owner] = max(best.get(entry.owner, entry), entry, key=lambda entry: entry.score)
            self.on_podium = [dataclasses.replace(entry) for entry in best.values()]
            self.rounds += [self.on_podium] if self.stage == "scoring" else []
            self.seen[f"rounds while {self.stage}"] += 1

    def carry_on(self, _):
        if self.on_podium is not None:
            self.host(holdPodium=False)
            self.run(WRITE_MS + 300)
            self.host(holdPodium=True)
            self._new_round()

    def kill(self, _):
        label, is_named = self._label(), self.stage == "finished" or self.rng.random() < 0.5
        has_rounds = self.rounds or label == "7B"  # an event with neither is not kept for a week
        self.restart(WEEK if is_named and has_rounds else 5, event=label if is_named else "")
        if is_named and (self.stage == "finished" or self._has_had_its_rounds()):
            self.stage, self.rounds_before = "scoring", len(self.rounds)
        for pupil in self.pupils:
            pupil.seat = None
        self._open_the_doors()
        for pupil in self.pupils:
            if self.rng.random() < 0.7:
                self.come_back(pupil)

    # What the host does.

    def practise(self, _):
        if self.stage == "scoring":
            self.host(stage="practice")
            self.stage = "practice"

    def start(self, _):
        if self.stage == "practice":
            self._begin("scoring")
        elif self.stage == "finished":
            self.rng.choice((self.kill, self.new_event, self.strike))(None)

    def finish(self, _):
        self._begin("finished")

    def strike(self, _):
        if self.rounds:
            self.host(strike=len(self.rounds))
            is_on_show = self.rounds.pop() is self.on_podium
            self.rounds_before = min(self.rounds_before, len(self.rounds))
            if is_on_show:
                self._new_round()

    def new_event(self, _):
        self.past[self._label()] = self._expected()
        self.host(newEvent=True)
        self.pupils = [pupil for pupil in self.pupils if pupil.seat]
        self.stage, self.rounds, self.rounds_before = "scoring", [], 0
        self._new_round()

    def merge(self, double):
        if (original := self.rng.choice(self.pupils)) is double:
            return
        self.host(merge=double.id, into=original.id)
        self.pupils.remove(double)
        original.phones += [] if double.seat and original.seat else double.phones
        if double.seat and not original.seat:
            original.id, original.seat = double.id, double.seat
        for entries in (self.entries.values(), self.on_podium or (), *self.rounds):
            for entry in entries:
                entry.owner = original if entry.owner is double else entry.owner
        self._choose_side(original, double.team if original.team is None else original.team)
        self.seen["merges"] += 1

    def assign(self, pupil):
        team = self.rng.choice((0, 1, None))
        self.host(assign=pupil.id, team=team)
        self._choose_side(pupil, team)

    def remove(self, pupil):
        self.host(remove=pupil.id)
        self.pupils.remove(pupil)
        self.entries = {id: entry for id, entry in self.entries.items() if entry.owner is not pupil}
        if self.on_podium:
            self.on_podium[:] = [entry for entry in self.on_podium if entry.owner is not pupil]

    def rename(self, pupil):
        pupil.name = f"Zoë{next(self._numbers)}"
        self.host(rename=pupil.id, name=pupil.name)

    # The tally, and checking against it.

    def look(self, _):
        self.run(WRITE_MS + 100)
        expected, told = self._expected(), self.tv.last("ROUND")
        assert rows_of(self.room.event) == expected
        assert {row["name"]: (row["place"], row["points"]) for row in told["standings"]} == {
            name: row[:2] for name, row in expected.items()
        }
        assert {row["name"]: row["points"] for row in overview(self.room)["guests"]} == {
            person.name: expected[person.name][1] if person.name in expected else 0 for person in self._everyone()
        }
        assert (told["phase"] == "finished") == (self.stage == "finished")
        shown = sorted((row["name"], row["score"]) for row in told.get("podium", ()))
        assert shown == sorted((entry.owner.name, entry.score) for entry in self.on_podium or ())

    def _expected(self):
        """By name: place, points, and the points from each round or None."""
        by_round = []
        for entries in self.rounds:
            earned = tally.points({each: each.score for each in entries}, {each: each.side for each in entries})
            by_round.append({entry.owner: earned[entry] for entry in sorted(entries, key=earned.get)})
        rows = {person: [points.get(person) for points in by_round] for person in self._everyone()}
        totals = {person: sum(filter(None, row)) for person, row in rows.items() if any(row)}
        return {person.name: (place, totals[person], *rows[person]) for person, place in tally.places(totals).items()}

    def _everyone(self):
        return [self.teacher, *self.pupils]

    def _label(self):
        return overview(self.room)["event"]["name"]

    def _is_open(self):
        return self.stage != "finished" and self.on_podium is None

    def _has_had_its_rounds(self):
        return len(self.rounds) >= self.rounds_before + ROUNDS

    def _open_the_doors(self):
        self.teacher.seat = None
        self.host(holdPodium=True)
        self._new_round()
        self._join(self.teacher, "Teacher", self.teacher.phones[0][1] if self.teacher.phones else None)

    def _begin(self, stage):
        self.host(stage=stage)
        self.stage = stage
        self._new_round()

    def _new_round(self):
        self.stage = "finished" if self._has_had_its_rounds() else self.stage
        self.entries = {person.id: Entry(person) for person in self._everyone() if person.seat}
        self.on_podium, self.top = None, 0

    def _join(self, person, name, token):
        seat = person.seat = self.join(name, token)
        assert (person.id or seat.id, person.name) == (seat.id, seat.name)
        person.id, person.phones = seat.id, [(name, seat.token)]
        self.entries.setdefault(seat.id, Entry(person))
        self._note_sides()

    def _note_sides(self):
        """The room chooses those that the host has not."""
        for person in self._everyone():
            if person.seat and self.has_teams:
                self.entries[person.id].side = side = self.room.teams[person.id]
                assert person.team in (None, side)

    def _choose_side(self, pupil, team):
        pupil.team = team
        for entry in self.entries.values():
            if entry.owner is pupil and team is not None and self.has_teams:
                entry.side = team


def rows_of(event):
    _, *rows = csv.reader(io.StringIO(b"".join(Table(event).csv_lines()).decode("utf-8-sig")))
    assert rows == sorted(rows, key=lambda row: int(row[0]))
    return {name: tuple(int(cell) if cell else None for cell in (place, *cells)) for place, name, *cells in rows}


def play_tournaments(folder, how_many):
    seen = Counter()
    for seed in range(how_many):
        with Tournament(folder / f"{seed}.sqlite3", seed) as tournament:
            try:
                tournament.go()
            except Exception as error:
                error.add_note(f"The seed was {seed}.")
                raise
        seen += tournament.seen
    return seen


def test_the_tv_the_host_the_csv_and_the_store_agree_with_the_tally(tmp_path, caplog):
    seen = play_tournaments(tmp_path, TOURNAMENTS)
    assert not caplog.records
    assert min(seen["rounds while scoring"], seen["merges"]) >= 3 * TOURNAMENTS
    assert seen["rounds while practice"] >= TOURNAMENTS / 2


PLANTED = {
    "a merged guest takes two places": (Ledger, "_one_each", lambda ledger: ledger._lines.values()),
    "a struck round stays in the store": (SqliteStore, "delete_result", lambda *_: None),
    "past rounds are not amended": (EventRecord, "amend", lambda *_: None),
    "a removed winner stays on the podium": (podium.Podium, "edit", lambda *_: None),
}


@pytest.mark.parametrize("fault", PLANTED)
def test_a_planted_fault_is_caught(tmp_path, monkeypatch, fault):
    monkeypatch.setattr(*PLANTED[fault])
    with pytest.raises(AssertionError):
        play_tournaments(tmp_path, 20)
