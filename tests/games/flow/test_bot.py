import operator
from collections import defaultdict

import pytest

from tests.games.flow.matches import duels_won, play_match, wins_by_start


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("skill", ["easy", "normal", "hard"])
def test_every_bot_beats_an_idler_within_five_presses_a_second(skill, fog):
    for seed in range(2):
        presses = defaultdict(list)

        def note(player, now, before, after, presses=presses):
            presses[player] += [now] * sum(map(operator.gt, after, before))

        assert play_match([skill, None], seed, seconds=300, on_press=note, fog=fog)[1] == 0
        assert all(sixth - first >= 1000 for first, sixth in zip(presses["0"], presses["0"][5:], strict=False))


@pytest.mark.parametrize(("skill", "below"), [("normal", "easy"), ("hard", "normal")])
def test_each_skill_beats_the_one_below_in_7_duels_of_10(skill, below):
    assert duels_won(skill, below, range(40)) >= 28


@pytest.mark.parametrize("nations", [3, 5])
def test_no_start_wins_twice_its_share(nations):
    """benchmarks/flow.py plays many more, with every number of nations."""
    matches = 5 * nations
    assert max(wins_by_start(nations, range(matches))) <= 2 * matches / nations
