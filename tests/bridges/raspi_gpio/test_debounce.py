import pytest
from hypothesis import given
from hypothesis import strategies as st

from pentapad.bridges.raspi_gpio.debounce import Debouncer

DOWN, UP = True, False


def replay(edges, timers=True):
    """(ms, level) in, (ms, change) out. Without `timers`, edges come in one batch, as after a stall."""
    debouncer, changes = Debouncer(settle_ms=5), []
    for (at, closed), (following, _) in zip(edges, [*edges[1:], (float("inf"), None)], strict=True):
        changes += [(at, change) for change in debouncer.edge(at, closed)]
        if following - at >= 5 and (timers or following == float("inf")):
            changes += [(at + 5, change) for change in debouncer.settle(closed)]
    return changes


@pytest.mark.parametrize(
    ("edges", "expected"),
    [
        pytest.param([(0, DOWN), (10, UP)], [(0, DOWN), (10, UP)], id="clean edges wait for nothing"),
        pytest.param(
            [(0, DOWN), (1, UP), (2, DOWN), (40, UP), (41, DOWN), (42, UP)], [(0, DOWN), (40, UP)], id="bounce"
        ),
        pytest.param([(0, DOWN), (2, UP)], [(0, DOWN), (7, UP)], id="a tap shorter than the debounce time"),
        pytest.param(
            [(0, DOWN), (4, UP), (8, DOWN), (12, UP), (16, DOWN)], [(0, DOWN)], id="bounce that goes on and on"
        ),
        pytest.param([(0, UP), (1, DOWN)], [(1, DOWN)], id="the kernel read the first edge too late"),
    ],
)
def test_timeline(edges, expected):
    assert replay(edges) == expected


@given(st.lists(st.tuples(st.integers(5, 60), st.lists(st.integers(0, 4), max_size=8)), min_size=1), st.booleans())
def test_each_movement_is_one_change_at_its_first_edge(movements, timers):
    edges, expected, now = [], [], 0
    for number, (rest, gaps) in enumerate(movements):
        now, closed = now + rest, number % 2 == 0
        edges.append((now, closed))
        expected.append((now, closed))
        for gap in gaps:
            edges += [(now + gap, not closed), (now := now + 2 * gap, closed)]
    assert replay(edges, timers) == expected


@given(st.lists(st.tuples(st.integers(0, 12), st.booleans()), min_size=1))
def test_any_noise_ends_at_the_true_level_however_late_it_is_handled(steps):
    edges = [(sum(gap for gap, _ in steps[: index + 1]), closed) for index, (_, closed) in enumerate(steps)]
    levels = [UP] + [change for _, change in replay(edges)]
    assert levels == [index % 2 == 1 for index in range(len(levels))]
    assert levels[-1] == edges[-1][1]
    assert levels[1:] == [change for _, change in replay(edges, timers=False)]
