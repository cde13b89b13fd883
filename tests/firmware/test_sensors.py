"""The sensor examples on the simulated Uno, each with a model of its sensor, and the Mega's images."""

import itertools
import random

import pytest

from pentapad.firmware.build import FIRMWARE
from tests.rigs.processes import PENTAPAD, Running
from tests.rigs.tanks import moving
from tests.rigs.uno import BOUNCE, PINS, Uno

MS = 1000
NES = ["A", "B", "Select", "Start", "up", "down", "left", "right"]


def states(uno):
    """Each change of the buttons."""
    return [text for text, _ in itertools.groupby(line.text for line in uno.lines() if len(line.text) == 5)]


def after(uno, ms):
    uno.run(ms * MS)
    return states(uno)[-1]


def lean(uno, x_g=0, y_g=0):
    """An ADXL335 on 3.3 V."""
    uno.command("analog", 0, round(1650 + 330 * x_g))
    uno.command("analog", 1, round(1650 + 330 * y_g))


def turn(uno, clicks, step_us=2000):
    """A KY-040, clockwise for positive clicks. Its contacts bounce."""
    first, second = (4, 5) if clicks > 0 else (5, 4)
    for _ in range(abs(clicks)):
        for change, pin in ((uno.press, first), (uno.press, second), (uno.release, first), (uno.release, second)):
            change(pin, (60, 130, 250, 400))
            uno.run(step_us)


def touch(uno, *touched):
    """Fruits of different sizes behind 1 megohm. A body adds 100 pF, which is 90 microseconds."""
    for pin, untouched_us in zip(range(2, 7), (25, 60, 40, 110, 30), strict=True):
        uno.command("charge", pin, untouched_us + 90 * (pin in touched))


def hand(uno, cm):
    """An HC-SR04. With nothing in range, its echo lasts 38 ms."""
    uno.command("sonar", 4, 5, 58 * cm if cm else 38_000)


def hold(uno, *buttons):
    uno.command("nes", 2, 3, 4, sum(1 << NES.index(button) for button in buttons))


def test_tilt_steers_towards_the_side_that_dips_and_ignores_a_wobble():
    with Uno("tilt", stepped=True) as uno:
        lean(uno, 0.1, -0.1)  # no two sensors have the same zero
        assert after(uno, 100) == "-----"
        for x, y, state in [(0.3, -0.3, "-----"), (1, 0, "--L--"), (-1, 0, "---R-"), (0.6, 0.6, "-DL--")]:
            lean(uno, x, y)
            assert after(uno, 5) == state
        lean(uno, 0.1, -1)
        uno.press("fire", BOUNCE)
        assert after(uno, 10) == "U---F"


@pytest.mark.parametrize("clicks, state", [(20, "---R-"), (-20, "--L--")])
@pytest.mark.parametrize("step_us", [600, 20_000])
def test_each_click_of_the_encoder_is_one_tap(clicks, state, step_us):
    with Uno("encoder", stepped=True) as uno:
        uno.run(100 * MS)
        turn(uno, clicks, step_us)
        uno.run(1300 * MS)
        assert states(uno) == ["-----", *[state, "-----"] * 20]


def test_half_a_click_and_back_is_nothing():
    with Uno("encoder", stepped=True) as uno:
        uno.run(100 * MS)
        for change, pin in ((uno.press, 4), (uno.press, 5), (uno.release, 5), (uno.release, 4)):
            change(pin, BOUNCE)
            uno.run(10 * MS)
        assert states(uno) == ["-----"]


def test_each_fruit_is_a_button_even_one_that_was_held_at_the_start():
    with Uno("touch", stepped=True) as uno:
        touch(uno, 3)
        uno.run(150 * MS)
        for pins in [(), (2,), (), (3,), (), (4,), (), (5,), (5, 6)]:
            touch(uno, *pins)
            uno.run(40 * MS)
        assert states(uno)[1::2] == ["U----", "-D---", "--L--", "---R-"]
        assert states(uno)[::2] == [*["-----"] * 4, "---RF"]


def test_mains_hum_does_not_split_a_touch():
    with Uno("touch", stepped=True) as uno:
        touch(uno)
        uno.run(150 * MS)
        for half_wave in range(20):
            touch(uno, *[6] * (half_wave % 2 == 0))
            uno.run(10 * MS)
        uno.run(50 * MS)
        assert states(uno) == ["-----", "----F", "-----"]


def test_a_hand_steers_by_its_height_without_chatter():
    with Uno("distance", stepped=True) as uno:
        seen = []
        for cm in (None, 8, 13, 17, 21.5, 25, 21.5, 44, 46.5, 80, 5):
            hand(uno, cm)
            seen.append(after(uno, 130)[2:4].strip("-") or ".")
        assert "".join(seen) == ".LL..RRRR.L"
        uno.command("sonar", 4, 5, 0)  # it stops answering
        assert after(uno, 130) == "-----"


def test_waiting_for_an_echo_keeps_no_press_waiting():
    chance = random.Random(1)
    with Uno("distance", stepped=True) as uno:
        hand(uno, None)
        uno.run(100 * MS)
        for _ in range(30):
            uno.forget()
            uno.press("fire")
            uno.run(3 * MS)
            assert uno.lines()[0].us - uno.wait_for("in 6 closed").us < 700
            uno.release("fire")
            uno.run(chance.uniform(8, 20) * MS)


def test_an_nes_pad():
    with Uno("nes", stepped=True) as uno:
        assert after(uno, 100) == "-----"  # it is not plugged in
        expected = ["----F", "----F", "-----", "-----", "U----", "-D---", "--L--", "---R-"]
        for button, state in zip(NES, expected, strict=True):
            hold(uno, button)
            assert after(uno, 10) == state
        hold(uno, "up", "left", "B")
        assert after(uno, 10) == "U-L-F"


@pytest.mark.parametrize("sketch", ["joypad", "feedback"])
def test_the_megas_image_has_each_pin_in_its_place_and_shows_a_hit(sketch):
    with Uno(FIRMWARE / "images" / f"{sketch}-mega.hex", stepped=True, mega=True) as mega:
        mega.run(100 * MS)
        for button in PINS:
            mega.press(button, BOUNCE)
            mega.run(10 * MS)
        assert states(mega) == ["-----", "U----", "UD---", "UDL--", "UDLR-", "UDLRF"]
        mega.send(b"HIT\n")
        mega.run(10 * MS)
        assert ("out 13 1" if sketch == "joypad" else "out 10 1") in [event.text for event in mega.events]


@pytest.mark.parametrize(
    "image, rest, go_left",
    [
        ("tilt-uno", lean, lambda uno: lean(uno, 1)),
        ("encoder-uno", lambda uno: None, lambda uno: turn(uno, -20)),
        ("touch-uno", touch, lambda uno: touch(uno, 4)),
        ("distance-uno", lambda uno: hand(uno, None), lambda uno: hand(uno, 6)),
        ("nes-uno", hold, lambda uno: hold(uno, "left")),
        ("joypad-mega", lambda uno: None, lambda uno: uno.press("left")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_shipped_image_plays(server, screen, image, rest, go_left):
    with Uno(FIRMWARE / "images" / f"{image}.hex", mega=image.endswith("mega")) as uno:
        rest(uno)
        with Running(*PENTAPAD, "serial", uno.port, "--server", server.url, "--name", "Ann"):
            screen.wait_for(lambda: screen.events("PLAYER_JOINED"), timeout=60)
            assert not moving(screen, "Ann", "left")
            go_left(uno)
            screen.wait_for(lambda: moving(screen, "Ann", "left"), timeout=60)
