"""Seeded brawls on our own maps, with players leaving and returning."""

import copy
from contextlib import suppress
from itertools import combinations
from math import ceil
from random import Random

import pytest

from pentapad.buttons import Buttons
from pentapad.games.tanks.game import KIND
from pentapad.server.games.game import TERRAIN_CHANGED, Refused, Setup

CASES = [(seed, name, party) for seed, name in enumerate(list(KIND.maps)[:4]) for party in (False, True)]


def brawl(seed, name, party, slices, turns=700):
    """Yields the game after each turn. `slices(ms)` says how to cut up the time between two."""
    game, rng, away = KIND.new_game(Setup(Random(seed), party, KIND.maps[name])), Random(seed), {}
    players = [f"p{number}" for number in range(24)]
    for player in players:
        game.join(player, None)
    for _ in range(turns):
        for player in rng.sample(players, 6):
            if player in away:
                with suppress(Refused):
                    game.join(player, away[player])
                    del away[player]
            elif rng.random() < 0.01 and game.status(player).hp:
                away[player] = game.leave(player)
            else:
                game.press(player, Buttons(*(rng.random() < 0.35 for _ in range(5))))
        for ms in slices(rng.randrange(200)):
            game.advance(ms)
        yield game, away


@pytest.mark.parametrize(("seed", "name", "party"), CASES)
def test_nothing_overlaps_scores_balance_and_diffs_rebuild_the_map(seed, name, party):
    screen = copy.deepcopy(KIND.maps[name]["tiles"])
    for game, away in brawl(seed, name, party, lambda ms: [ms]):
        for event in game.take_events():
            if event.name == TERRAIN_CHANGED:
                screen[event.data["y"]][event.data["x"]] = event.data["tile"]
        assert screen == game.terrain()["tiles"]
        tanks = game.view(None)["tanks"]
        for tank in tanks:
            rows = screen[int(tank["y"]) : ceil(tank["y"] + 2)]
            assert not {1, 2, 3} & {tile for row in rows for tile in row[int(tank["x"]) : ceil(tank["x"] + 2)]}
        assert all(max(abs(a["x"] - b["x"]), abs(a["y"] - b["y"])) > 1.9999 for a, b in combinations(tanks, 2))
        everyone = [*game.players.values(), *away.values()]
        assert sum(player.kills for player in everyone) == sum(player.deaths for player in everyone)
    assert sum(player.kills for player in everyone) > 5
    assert screen != KIND.maps[name]["tiles"]


@pytest.mark.parametrize(("seed", "name", "party"), CASES[:4])
def test_the_result_does_not_depend_on_how_time_is_sliced(seed, name, party):
    rng = Random(seed)

    def ragged(ms):
        cuts = sorted(rng.randint(0, ms) for _ in range(5))
        return [end - start for start, end in zip([0, *cuts], [*cuts, ms], strict=True)]

    runs = (brawl(seed, name, party, slices, turns=300) for slices in (lambda ms: [ms], ragged))
    for (whole, _), (sliced, _) in zip(*runs, strict=True):
        assert (whole.view(None), whole.take_events()) == (sliced.view(None), sliced.take_events())
