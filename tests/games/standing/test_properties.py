import copy
import json
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pentapad.buttons import Buttons
from pentapad.games.standing.bullets import Bullet, find_hits, touches
from pentapad.games.standing.fighter import Fighter
from pentapad.games.standing.game import KIND
from tests.games.standing.table import Table

HALF_AN_HOUR = 30 * 60_000
PLAYERS = ["ann", "bob", "cy", "dee", "eve", "bot1", "bot2", "bot3"]


@pytest.mark.parametrize("skill", ["easy", "normal", "hard"])
@pytest.mark.parametrize("size", [3, 4, 5])
def test_bot_matches_end_with_at_most_one_survivor(size, skill):
    for seed in range(3):
        table = Table(" ".join(f"bot{number}" for number in range(size)), size=size, seed=seed)
        table.play_out(dict.fromkeys(table.seated, skill), seed, HALF_AN_HOUR)
        assert table.phase == "ended"
        assert [table[player].slot for player in table.living] in ([], [table.view.get("winner")])


@pytest.mark.parametrize(("better", "worse"), [("hard", "normal"), ("normal", "easy")])
def test_the_better_bot_wins_most_duels(better, worse):
    wins = Counter()
    for seed in range(40):
        table = Table(f"{better} {worse}" if seed % 2 else f"{worse} {better}", party=True, seed=seed)
        table.play_out({better: better, worse: worse}, seed, HALF_AN_HOUR)
        wins.update(table.living)
    assert wins[better] >= 1.5 * wins[worse]


def test_a_bot_changes_nothing_that_it_is_shown():
    table = Table("ann bob bot1").start()
    table.tap("ann", "fire")
    shown = table.game.terrain(), table.view
    before = copy.deepcopy(shown)
    bot = KIND.new_bot("bot1", "hard", Random(1))
    assert any(any(bot.decide(*shown, now)) for now in range(0, 3000, 32))
    assert shown == before


def evening(seed, party, slice_up):
    """Random comings, goings and presses. Yields the table and its events after each."""
    rng, table, here, saved = Random(seed), Table(party=party, seed=seed), set(), {}
    for _ in range(400):
        for ms in slice_up(rng.choice([0, 1, 7, 40, 130, 900])):
            table.wait(ms)
        player = rng.choice(PLAYERS)
        if player not in here:
            table.join(player, saved=saved.get(player))
            here.add(player)
        elif rng.random() < 0.06:
            saved[player] = table.leave(player)
            here.remove(player)
        else:
            table.game.press(player, Buttons(*(rng.random() < 0.4 for _ in range(5))))
        yield table, here, table.game.take_events()


@settings(max_examples=16)
@given(st.integers(0, 10**6), st.booleans(), st.integers(3, 50))
def test_the_result_is_the_same_however_time_is_sliced(seed, party, piece):
    whole = evening(seed, party, lambda ms: [ms])
    sliced = evening(seed, party, lambda ms: [piece] * (ms // piece) + [ms % piece])
    for (one, _, its_events), (other, _, other_events) in zip(whole, sliced, strict=True):
        assert (one.view, its_events) == (other.view, other_events)


@settings(max_examples=16)
@given(st.integers(0, 10**6), st.booleans())
def test_any_evening_keeps_the_rules(seed, party):
    terrain = None
    for table, here, events in evening(seed, party, lambda ms: [ms]):
        if any(event.name == "NEW_TERRAIN" for event in events):
            terrain = table.game.terrain()
        rows = table.view["players"]
        assert [seat["slot"] for seat in terrain["seats"]] == [row["slot"] for row in rows]
        assert set(terrain["queue"]) <= set(terrain["wins"]) == here
        assert len({row["slot"] for row in rows}) == len(rows) <= (len(PLAYERS) if party else 3)
        assert all(27 <= row["x"] <= 873 and 27 <= row["y"] <= 603 and 0 <= row["hp"] <= 2 for row in rows)
        assert all(table.game.status(player).score >= 0 for player in here)
        if table.phase == "playing":
            assert len(table.living) >= 2
        if table.phase != "ended" and table.bots & set(table.seated):
            assert not terrain["queue"], "a bot kept a person waiting"


@given(st.integers(0, 10**6))
def test_the_grid_finds_the_same_hits_as_trying_every_pair(seed):
    rng = Random(seed)
    fighters = [Fighter(str(n), n, rng.uniform(0, 300), rng.uniform(0, 300), rng.randrange(8)) for n in range(30)]
    bullets = [Bullet(n, fighters[n], rng.uniform(0, 300), rng.uniform(0, 300), 0) for n in range(30)]
    every_pair = {(b, f) for b in bullets for f in fighters if f is not b.owner and touches(b.x, b.y, f)}
    assert set(find_hits(bullets, fighters)) == every_pair


def test_a_view_of_128_players_is_under_14_kb():
    table = Table(" ".join(f"bot{number}" for number in range(128)), party=True)
    table.play_out(dict.fromkeys(table.seated, "normal"), 1, 9000)
    assert len(json.dumps(table.view, separators=(",", ":"))) < 14_000
