"""The browser's gamepads, as timelines on a supplied clock."""

import json
import subprocess

import pytest

from tests.rigs.needs import ROOT, need_node

DRIVER = """
import { watchGamepads } from "./renderer/shared/gamepads.js";
const { mapping, count, axis, timeline } = JSON.parse(process.argv[1]);
const pad = { index: 0, mapping, axes: Array(count).fill(0), buttons: [] }, listeners = {};
let now = 0, held = [], tick;
Object.defineProperty(globalThis, "navigator", { value: { getGamepads: () => [pad] } });
globalThis.window = globalThis.document = { addEventListener: (type, listener) => (listeners[type] = listener) };
globalThis.setInterval = (callback) => (tick = callback);
performance.now = () => now;
watchGamepads((_, buttons) => (held = buttons), () => {});
console.log(JSON.stringify(timeline.map(([value, ms]) => {
  pad.axes[axis] = value;
  if (!tick) listeners.gamepadconnected({ gamepad: pad });
  for (const end = now + ms; now < end; now += 4) tick();
  return held.join("+");
})));
"""


def replay(timeline, axis, count, mapping=""):
    """What is held after each step of (value, milliseconds)."""
    case = json.dumps({"mapping": mapping, "count": count, "axis": axis, "timeline": timeline})
    return json.loads(subprocess.check_output([need_node(), "--input-type=module", "--eval", DRIVER, case], cwd=ROOT))


@pytest.mark.parametrize("rest", [-1, 1])
@pytest.mark.parametrize(("axis", "count"), [(0, 2), (1, 3), (4, 6), (5, 6), (7, 8), (9, 10)])
def test_a_trigger_holds_nothing_at_rest_whichever_axis_it_is(axis, count, rest):
    pull = [(rest, 1000), (0, 100), (-rest, 300), (0, 100), (rest, 1000)]
    held = replay(pull * 2, axis, count)
    assert [held[step] for step in (0, 4, 5, 9)] == [""] * 4


@pytest.mark.parametrize("pull", [[(0.4, 8), (1, 200), (0.1, 8), (-0.6, 8)], [(1, 200)], [(-0.7, 50)]])
def test_nor_does_a_trigger_that_was_shown_as_0_until_its_first_pull(pull):
    assert replay([(0, 5000), *pull, (-1, 8)], 5, 6)[-1] == ""


def test_a_pedal_that_passed_for_a_stick_is_found_out_in_a_second_and_stays_so():
    timeline = [(0, 5000), (1, 200), (-1, 900), (-1, 200), (1, 200), (0, 20), (-1, 8)]
    assert replay(timeline, 1, 2) == ["", "down", "up", "", "down", "", ""]


def test_a_first_push_to_one_side_may_be_a_stick_or_a_half_pull_and_holds_for_20_seconds():
    assert replay([(0, 5000), (-1, 19_000), (-1, 2000)], 1, 2) == ["", "up", ""]


@pytest.mark.parametrize(("axis", "count"), [(1, 2), (7, 8)])
def test_a_stick_or_hat_that_has_once_sprung_back_may_be_held_for_any_time(axis, count):
    timeline = [(0, 100), (1, 200), (0.02, 300), (0.04, 300), (1, 200), (0, 20), (-1, 120_000)]
    assert replay(timeline, axis, count)[-1] == "up"


def test_a_pedal_that_is_pressed_slowly_does_not_become_a_stick():
    slowly = [(step / 50, 40) for step in range(-50, 51)]
    assert replay([*slowly, (-1, 8)], 1, 2)[-1] == ""


def test_sticks_and_hats_still_steer():
    assert replay([(0, 8), (-0.6, 8), (1, 8), (0, 8)], 0, 2) == ["", "left", "right", ""]
    assert replay([(0, 8), (-1, 8), (0, 8), (1, 8)], 7, 8) == ["", "up", "", "down"]
    assert replay([(9 / 7, 8), (-1, 8), (1 / 7, 8), (9 / 7, 8)], 9, 10) == ["", "up", "down", ""]


def test_a_stick_that_was_held_at_the_start_counts_at_once_if_known_and_else_once_let_go():
    timeline = [(-1, 300), (0, 600), (-1, 8)]
    assert replay(timeline, 0, 4, "standard") == ["left", "", "left"]
    assert replay(timeline, 0, 4) == ["", "", "left"]
