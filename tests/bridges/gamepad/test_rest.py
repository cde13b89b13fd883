from hypothesis import given
from hypothesis import strategies as st

from pentapad.bridges.gamepad.rest import Rests


def replay(timeline, axis="ABS_Y"):
    rests = Rests()
    return [rests.pushed({axis: level}, ms / 1000)[axis] for ms, level in timeline]


def test_stick_that_was_held_at_the_start_counts_once_it_has_been_let_go():
    assert replay([(0, -1), (300, 0), (900, -1), (1000, 0), (1010, -1)]) == [0, 0, -1, 0, -1]


def test_half_pull_of_a_pedal_does_not_make_it_a_stick():
    assert replay([(0, 1), (5000, 0), (5300, 1), (9000, 0.1), (9300, 1)]) == [0] * 5


def test_nor_does_a_slow_pull():
    slowly = [(40 * step, step / 50 - 1) for step in range(101)]
    assert replay([*slowly, (4100, -1)])[-1] == 0


def test_hat_or_button_that_is_held_at_the_start_counts():
    assert replay([(0, -1)], "ABS_HAT0Y") == [-1]
    assert replay([(0, 1)], "BTN_SOUTH") == [1]


@given(st.sampled_from([-1, 1]), st.lists(st.floats(-1, 1), max_size=40))
def test_however_a_trigger_is_pulled_it_holds_nothing_at_rest(rest, pull):
    assert replay([(10 * step, level) for step, level in enumerate([rest, *pull, rest])])[-1] == 0
