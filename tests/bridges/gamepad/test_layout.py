import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pentapad.bridges.gamepad.layout import Interpreter, Layout, stick
from pentapad.buttons import RELEASED, Buttons

PAD = Layout((stick("X", "Y"), ("N", "S", "W", "E")), ("A", "B", "TRIGGER+"))


def leaning(degrees, reach=1.0):
    """0 is right and 90 is up."""
    return {"X": reach * math.cos(math.radians(degrees)), "Y": -reach * math.sin(math.radians(degrees))}


def replay(*frames):
    interpreter = Interpreter(PAD)
    held = (interpreter.buttons(levels)._asdict() for levels in frames)
    return ["+".join(name for name in buttons if buttons[name]) for buttons in held]


@pytest.mark.parametrize(
    ("degrees", "expected"),
    [(0, "right"), (34, "right"), (36, "up+right"), (54, "up+right"), (56, "up"), (200, "left"), (225, "down+left")],
)
def test_stick_picks_the_nearer_axis_unless_clearly_on_a_diagonal(degrees, expected):
    assert replay(leaning(degrees)) == [expected]


def test_stick_must_go_further_to_press_than_to_stay_pressed():
    reaches = (0.2, 0.45, 0.55, 0.45, 0.37, 0.3, 0.45)
    assert replay(*(leaning(0, reach) for reach in reaches)) == ["", "", "right", "right", "right", "", ""]


def test_trembling_at_the_edge_of_a_diagonal_changes_nothing():
    assert replay(*map(leaning, (34, 36, 34, 36, 31, 29, 34))) == ["right"] + ["up+right"] * 4 + ["right"] * 2


def test_flick_to_the_other_side_turns_at_once():
    assert replay(leaning(0), leaning(180)) == ["right", "left"]


def test_dpad_and_stick_do_not_cancel_each_other():
    assert replay({"N": 1}, {"N": 1, **leaning(90)}, leaning(90), {}) == ["up", "up", "up", ""]


def test_dance_mat_can_hold_opposite_arrows():
    assert replay({"W": 1, "E": 1}) == ["left+right"]


def test_fire_is_held_while_any_face_button_is():
    assert replay({"A": 1}, {"A": 1, "B": 1}, {"A": 0, "B": 1}, {"B": 0}) == ["fire", "fire", "fire", ""]


def test_analogue_trigger_fires_with_hysteresis():
    assert replay(*({"TRIGGER": pull} for pull in (-1, 0.45, 0.6, 0.45, 0.2))) == ["", "", "fire", "fire", ""]


@given(st.lists(st.fixed_dictionaries({"X": st.floats(-1, 1), "Y": st.floats(-1, 1)}), max_size=20))
def test_stick_never_holds_opposites_nor_flickers_and_always_lets_go(frames):
    interpreter = Interpreter(PAD)
    for levels in frames:
        buttons = interpreter.buttons(levels)
        assert all(isinstance(held, bool) for held in buttons)
        assert not (buttons.up and buttons.down) and not (buttons.left and buttons.right)
        assert interpreter.buttons(levels) == buttons
    assert interpreter.buttons({"X": 0.2, "Y": -0.2}) == RELEASED
    assert interpreter.buttons({"X": 1}) == Buttons(right=True)
