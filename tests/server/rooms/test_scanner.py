from hypothesis import given
from hypothesis import strategies as st

from pentapad.buttons import RELEASED, Buttons
from pentapad.server.rooms.scanner import AUTO_FIRE_LASTS_MS, Scanner

LEFT, FIRE = Buttons(left=True), Buttons(fire=True)


def replay(scanner, timeline):
    """What is held after each (ms, the pad's buttons)."""
    held = [scanner.press(buttons, ms) for ms, buttons in timeline]
    return ["+".join(name for name, is_down in each._asdict().items() if is_down) for each in held]


def test_one_switch_takes_what_is_on_offer_and_holds_it_for_as_long_as_it_is_down():
    timeline = [(1400, LEFT), (9000, RELEASED), (9500, FIRE), (9600, RELEASED), (13_000, LEFT), (13_100, RELEASED)]
    assert replay(Scanner(1, 1000, False, 0), timeline) == ["right", "", "right", "", "fire", ""]


def test_a_press_just_too_late_takes_the_offer_that_it_was_meant_for():
    assert replay(Scanner(1, 1000, False, 0), [(2100, FIRE)]) == ["right"]
    assert replay(Scanner(1, 1000, False, 0), [(2200, FIRE)]) == ["down"]
    assert replay(Scanner(1, 1000, False, 0), [(50, FIRE), (60, RELEASED), (70, FIRE)]) == ["up", "", "up"]


def test_with_two_switches_only_the_second_moves_the_offer_on():
    both = Buttons(left=True, fire=True)
    timeline = [(5000, FIRE), (5100, both), (5200, RELEASED), (6000, LEFT), (6100, RELEASED), (60_000, FIRE)]
    assert replay(Scanner(2, 1000, False, 0), timeline) == ["up", "up", "", "", "", "right"]


def test_automatic_fire_leaves_four_offers_and_stops_when_the_pad_is_put_down():
    scanner = Scanner(1, 1000, True, 0)
    assert not scanner.fires(100)
    assert replay(scanner, [(4500, FIRE), (4600, RELEASED)]) == ["up", ""]
    shots = [ms for ms in range(4600, 60_000, 100) if scanner.fires(ms)]
    assert (shots[:3], shots[-1] < 4600 + AUTO_FIRE_LASTS_MS) == ([4600, 5200, 5800], True)


changes = st.lists(st.tuples(st.integers(0, 4000), st.builds(Buttons, *[st.booleans()] * 5)))


@given(st.sampled_from([1, 2]), st.integers(300, 5000), st.booleans(), changes, st.integers(50, 500))
def test_one_button_is_held_exactly_while_the_switch_is_however_often_time_is_told(count, pace, auto, steps, beat):
    lazy, told, now, before = Scanner(count, pace, auto, 0), Scanner(count, pace, auto, 0), 0, RELEASED
    for gap, pad in steps:
        for moment in range(now, now + gap, beat):
            told.advance(moment)
        now += gap
        held = lazy.press(pad, now)
        assert held == told.press(pad, now)
        assert sum(held) == (any(pad) if count == 1 else pad.fire)
        assert held == before or RELEASED in (held, before)
        before = held
