from pentapad.bridges.gamepad.lesson import Lesson, Presses
from tests.bridges.gamepad.samples import ENCODER


def presses_in(at_rest, *frames):
    presses = Presses(ENCODER.controls, {"ABS_X": 0, "ABS_Y": 0} | at_rest, now=0)
    return [control for levels in frames if (control := presses.feed(levels, now=0))]


def test_each_end_of_an_axis_is_a_control():
    assert presses_in({}, {"ABS_Y": -1}, {}, {"ABS_Y": 1}, {"BTN_2": 1}) == ["ABS_Y-", "ABS_Y+", "BTN_2"]


def test_wobble_while_a_direction_is_held_is_no_second_press():
    frames = {"ABS_Y": -0.8, "ABS_X": 0.55}, {"ABS_Y": -0.45}, {"ABS_Y": -0.7, "ABS_X": -0.6}, {"ABS_X": -0.6}, {}
    assert presses_in({}, *frames) == ["ABS_Y-"]


def test_trigger_coming_back_to_rest_is_no_press():
    rest = {"ABS_Z": -1}
    assert presses_in(rest, {"ABS_Z": 0}, rest, {"ABS_Z": 1}, rest) == ["ABS_Z+"]


def test_pedal_whose_rest_is_first_heard_with_another_press_is_no_press():
    assert presses_in({}, {"ABS_Z": 1, "BTN_0": 1}, {"ABS_Z": 1}, {"ABS_Z": -1}, {"ABS_Z": 1}) == ["BTN_0", "ABS_Z-"]


def test_button_held_from_the_start_counts_only_when_pressed_again():
    assert presses_in({"BTN_0": 1}, {"BTN_0": 1}, {"BTN_0": 1, "BTN_1": 1}, {}, {"BTN_0": 1}) == ["BTN_1", "BTN_0"]


def test_dance_mat_arrow_that_is_both_a_button_and_an_axis_is_learned_as_the_button():
    assert presses_in({}, {"ABS_X": -1, "BTN_3": 1}, {}) == ["BTN_3"]


def test_lesson_asks_for_each_players_five_in_turn():
    lesson, questions = Lesson(players=2), []
    for number in range(10):
        assert not lesson.finished
        questions.append(lesson.question)
        lesson.answer(f"BTN_{number}")
    assert lesson.finished
    assert questions[4:6] == ["Press FIRE for player 1", "Press UP for player 2"]
    assert lesson.players[1] == ["BTN_5", "BTN_6", "BTN_7", "BTN_8", "BTN_9"]


def test_control_cannot_be_two_buttons():
    lesson = Lesson(players=1)
    lesson.answer("BTN_0")
    assert lesson.answer("BTN_0") == "That is already UP. Press another for DOWN."
    assert lesson.question == "Press DOWN"
