from types import SimpleNamespace

import pytest

from tests.rigs.tanks import BRICK, GROUND, watch_for_shot


def state(bullet=None, tile=None, others=()):
    tanks = [{"name": "Ann"} | ({"bulletId": bullet} if bullet else {}), *others]
    return {"tanks": tanks, "mapDiff": [] if tile is None else [{"tile": tile}]}


@pytest.mark.parametrize(
    ("before", "after", "is_a_shot"),
    [
        ([], [state("b1")], True),
        ([state()], [state("b1"), state()], True),
        ([state()], [state(tile=GROUND)], True),
        ([state("b1")], [state("b2")], True),
        ([state("b1"), state(tile=GROUND)], [state()], False),
        ([state("b1")], [state("b1"), state(tile=GROUND)], False),
        ([state()], [state(tile=BRICK)], False),
        ([state()], [state(tile=GROUND, others=[{"name": "Bob", "bulletId": "b1"}])], False),
    ],
)
def test_only_a_shot_begun_after_the_watch_counts(before, after, is_a_shot):
    states = list(before)
    has_shot = watch_for_shot(SimpleNamespace(events=lambda _: states), "Ann")
    assert not has_shot()
    states += after
    assert has_shot() == is_a_shot
