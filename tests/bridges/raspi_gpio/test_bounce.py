from pentapad.bridges.raspi_gpio.bounce import BounceMeter, bounce_report
from pentapad.bridges.raspi_gpio.boxes import Box


def measured(*times):
    meter = BounceMeter()
    for index, at in enumerate(times):
        meter.edge(at, index % 2 == 0)
    return meter


def report(**meters):
    box = Box("Ann")
    return bounce_report(box, {pin: meters.get(button, BounceMeter()) for button, pin in box.wires.items()})


def test_the_longest_bounce_counts_whether_of_a_press_or_a_release():
    assert measured(0, 1, 2, 100, 103, 107, 300).longest_ms == 7


def test_a_clean_short_tap_is_not_bounce():
    assert measured(0, 10).longest_ms == 0


def test_the_recommendation_follows_the_worst_switch():
    assert "Press each button" in report()
    assert report(up=measured(0, 0.2, 0.4)).endswith("Recommended debounce time: 5 ms, so the present 5 ms will do.")
    text = report(up=measured(0, 0.2, 0.4), fire=measured(0, 3, 8))
    assert "up 0.4 ms, fire 8.0 ms" in text
    assert "--debounce 12" in text
