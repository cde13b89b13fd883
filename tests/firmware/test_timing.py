"""The joypad's promises, in the simulated Uno's own time."""

import statistics

from benchmarks.firmware import measure
from tests.rigs.uno import TUTORIAL

SHORT = {"hold_us": 16_003, "gap_us": (12_000, 20_000)}  # harder on the debounce, and quicker to simulate


def test_200_bouncing_presses_are_prompt_with_no_false_edge():
    result = measure("joypad", bouncing=True, presses=200, **SHORT)
    assert (result.lost, result.false_edges) == (0, 0)
    assert statistics.median(result.latencies_us) <= 700
    assert max(result.latencies_us) <= 1500


def test_a_press_that_meets_the_heartbeat_is_still_prompt():
    # The release is reported 5 ms after its edge and the heartbeat 250 ms after that.
    result = measure("joypad", presses=30, hold_us=10_000, gap_us=(254_000, 256_000))
    assert (result.lost, result.false_edges) == (0, 0)
    assert 800 < max(result.latencies_us) <= 1500


def test_no_10_ms_tap_is_lost():
    result = measure("joypad", bouncing=True, hold_us=10_000, gap_us=(12_000, 20_000))
    assert (result.lost, result.false_edges) == (0, 0)


def test_no_20_us_spike_is_reported():
    result = measure("joypad", hold_us=20, gap_us=(1000, 8000))
    assert (result.latencies_us, result.false_edges) == ([], 0)


def test_the_measure_does_notice_a_slow_sketch_and_lost_taps():
    result = measure(TUTORIAL, presses=30, hold_us=10_000, gap_us=(40_000, 60_000))
    assert result.lost > 5
    assert min(result.latencies_us) > 10_000
