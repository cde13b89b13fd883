from pentapad.bridges.raspi_gpio.boxes import Box
from pentapad.bridges.raspi_gpio.lesson import Lesson, place_among


def tap(lesson, *pins):
    return [line for pressed in (True, False) for pin in pins for line in lesson.see(pin, pressed)]


def test_five_taps_are_the_five_buttons():
    lesson = Lesson()
    assert tap(lesson, 4) == ["UP is GPIO4 (BOARD7).", "Press DOWN"]
    for pin in (5, 6, 7, 8):
        tap(lesson, pin)
    assert (lesson.is_done, lesson.pins) == (True, [4, 5, 6, 7, 8])


def test_a_diagonal_a_repeat_and_a_button_held_from_the_start_teach_nothing():
    lesson = Lesson()
    assert lesson.see(9, False) == []
    assert "Press only UP" in tap(lesson, 4, 5)[0]
    tap(lesson, 4)
    assert tap(lesson, 4) == ["That is already UP. Press another for DOWN."]
    assert lesson.pins == [4]


def test_a_learned_box_replaces_its_namesake_or_the_one_on_its_pins():
    saved = [Box("Ann", (1, 2, 3, 4, 5)), Box(None, (6, 7, 8, 9, 10))]
    assert place_among(saved, "ann", (11, 12, 13, 14, 15)) == 0
    assert place_among(saved, None, (7, 6, 8, 9, 11)) == 1
    assert place_among(saved, None, (11, 12, 13, 14, 15)) == 2
