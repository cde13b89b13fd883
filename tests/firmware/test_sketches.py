"""What the sketches say and do, on the simulated Uno."""

import itertools
import textwrap

import pytest

from tests.rigs.uno import BOUNCE, PINS, Uno

MS = 1000


@pytest.fixture
def joypad():
    with Uno("joypad", stepped=True) as uno:
        uno.run(100 * MS)
        yield uno


def said(uno):
    return [line.text for line in uno.lines()]


def answer(uno, data, ms=20):
    uno.forget()
    uno.send(data)
    uno.run(ms * MS)
    return [text for text in said(uno) if text != "-----"]


def hello_after_power_cut(uno):
    uno.unplug()
    uno.forget()
    uno.plug()
    uno.run(100 * MS)
    return said(uno)[0]


def pulses_ms(uno, pin):
    edges = [us for us, text in uno.events if text.startswith(f"out {pin} ")]
    return [round((off - on) / MS, -1) for on, off in zip(edges[::2], edges[1::2], strict=True)]


def custom(tmp_path, setup, loop="pad.update();", before=""):
    sketch = tmp_path / "custom" / "custom.ino"
    sketch.parent.mkdir()
    source = f"""
        #include <Pentapad.h>
        Pentapad pad;
        {before}
        void setup() {{ pad.begin(2, 3, 4, 5, 6); {setup} }}
        void loop() {{ {loop} }}
    """
    sketch.write_text(textwrap.dedent(source))
    return Uno(sketch, stepped=True)


def test_hello_then_a_heartbeat(joypad):
    joypad.run(1000 * MS)
    assert said(joypad) == ["PENTAPAD 1", *["-----"] * 5]
    beats = [line.us for line in joypad.lines()[2:]]
    assert all(249 * MS < late - early < 252 * MS for early, late in itertools.pairwise(beats))


def test_each_pin_has_its_place(joypad):
    for button in PINS:
        joypad.press(button, BOUNCE)
        joypad.run(10 * MS)
    assert said(joypad)[2:] == ["U----", "UD---", "UDL--", "UDLR-", "UDLRF"]


def test_a_question_mark_needs_no_line_ending(joypad):
    assert answer(joypad, b"?") == ["PENTAPAD 1"]
    assert said(joypad) == ["PENTAPAD 1", "-----"]


def test_it_ignores_what_it_does_not_know(joypad):
    assert answer(joypad, b"AT\r\nAT+GMI?\r\nNAMES\n\x00\xff~\n" + b"x" * 100 + b"HIT\n", 50) == []
    assert pulses_ms(joypad, 13) == []
    assert answer(joypad, b"?") == ["PENTAPAD 1"]


@pytest.mark.parametrize("line, glows", [(b"HIT\n", [160]), (b"died\r\n", [800]), (b"SPAWNED\r", [80, 80, 80])])
def test_the_built_in_led_shows_feedback(joypad, line, glows):
    answer(joypad, line, 900)
    assert pulses_ms(joypad, 13) == glows


@pytest.mark.parametrize("name", ["Ann", "Who? Zoë", "Ж" * 20])
def test_a_name_outlasts_a_power_cut(joypad, name):
    assert answer(joypad, f"NAME {name}\n".encode(), 300) == [f"PENTAPAD 1 {name}"]
    assert hello_after_power_cut(joypad) == f"PENTAPAD 1 {name}"
    assert answer(joypad, b"NAME\n", 300) == ["PENTAPAD 1"]
    assert hello_after_power_cut(joypad) == "PENTAPAD 1"


def test_too_long_a_name_is_ignored(joypad):
    answer(joypad, b"NAME Ann\n", 300)
    assert answer(joypad, b"NAME " + b"x" * 41 + b"\n?", 300) == ["PENTAPAD 1 Ann"]


def test_half_a_stored_name_is_no_name(joypad):
    answer(joypad, b"NAME Alexandra\n", 300)
    answer(joypad, b"NAME Bartholomew\n", 35)
    assert hello_after_power_cut(joypad) == "PENTAPAD 1"


def test_a_name_stored_in_layout_1_is_read(tmp_path):
    """Byte for byte as docs/reference/line-format.md gives it. Boards in drawers hold this, so it must stay."""
    text, checksum = b"Ann".ljust(41, b"\0"), 0
    for byte in text:
        checksum = (checksum * 31 + byte) % 256
    record = ", ".join(map(str, b"PP\x01" + text + bytes([checksum])))
    with custom(
        tmp_path, f"const uint8_t record[] = {{{record}}}; EEPROM.put(0, record);", before="#include <EEPROM.h>"
    ) as uno:
        uno.run(400 * MS)
        assert hello_after_power_cut(uno) == "PENTAPAD 1 Ann"


def test_neither_storing_a_name_nor_a_flood_of_questions_loses_a_tap(joypad):
    joypad.send(b"NAME " + b"x" * 40 + b"\n")
    for _ in range(30):
        joypad.send(b"?" * 200)
        joypad.press("fire")
        joypad.run(10 * MS)
        joypad.release("fire")
        joypad.run(15 * MS)
    states = [text for text, _ in itertools.groupby(text for text in said(joypad) if len(text) == 5)]
    assert states.count("----F") == 30


def test_both_clocks_wrap_during_a_release_that_is_set_to_settle_for_20_ms(tmp_path):
    clocks = "extern volatile unsigned long timer0_millis, timer0_overflow_count; PentapadSignal led;"
    wind = "noInterrupts(); timer0_millis = -102; timer0_overflow_count = -100; interrupts();"
    with custom(tmp_path, f"pad.setSettleMs(20); led.begin(13); {wind}", "led.update(pad.update());", clocks) as uno:
        uno.run(140 * MS)  # it starts at 65 ms, so the wrap comes at 167
        uno.forget()
        uno.send(b"HIT\n")
        uno.press("fire")
        uno.run(15 * MS)
        uno.release("fire")
        uno.run(600 * MS)
        assert said(uno) == ["----F", "-----", "-----", "-----"]
        assert 20 * MS < uno.lines()[1].us - uno.wait_for("in 6 open").us < 21 * MS
        assert pulses_ms(uno, 13) == [160]


def presses(uno, state):
    """How many ms each press lasted, of those that have ended."""
    changes = [next(lines) for _, lines in itertools.groupby(uno.lines(), key=lambda line: line.text)]
    return [round((after.us - line.us) / MS) for line, after in itertools.pairwise(changes) if line.text == state]


@pytest.mark.parametrize("count", [1, 20, 127])
def test_presses_that_are_set_and_ended_between_two_updates_are_all_reported(tmp_path, count):
    clicks = f"for (int i = 0; i < {count}; i++) {{ pad.set(Pentapad::Fire, true); pad.set(Pentapad::Fire, false); }}"
    with custom(tmp_path, clicks) as uno:
        uno.run((100 + count * 22) * MS)
        assert presses(uno, "----F") == [pytest.approx(10, abs=2)] * count


def test_releasing_every_button_before_pressing_the_held_ones_is_one_long_press(tmp_path):
    loop = """pad.set(Pentapad::Up, false);
        if (millis() >= 100 && millis() < 400) pad.set(Pentapad::Up, true);
        pad.update();"""
    with custom(tmp_path, "", loop) as uno:
        uno.run(600 * MS)
        assert (presses(uno, "U----"), said(uno)[-1]) == ([pytest.approx(300, abs=3)], "-----")


def test_a_short_release_of_a_held_button_is_reported_and_so_are_clicks_in_every_loop(tmp_path):
    setup = """pad.set(Pentapad::Up, true); pad.update();
        pad.set(Pentapad::Up, false); pad.set(Pentapad::Up, true); pad.update();
        pad.set(Pentapad::Up, false); pad.update();
        for (int i = 1; i <= 20; i++) {
          pad.set(Pentapad::Up, true); pad.set(Pentapad::Up, false);
          if (i % 2 == 0) pad.update();
        }"""
    with custom(tmp_path, setup) as uno:
        uno.run(700 * MS)
        assert len(presses(uno, "U----")) == 22


def test_more_presses_than_can_wait_leave_the_button_as_it_was_last_set(tmp_path):
    with custom(tmp_path, "for (int i = 0; i < 1001; i++) pad.set(Pentapad::Up, i % 2 == 0);") as uno:
        uno.run(3000 * MS)
        assert (len(presses(uno, "U----")), said(uno)[-2:]) == (127, ["U----"] * 2)


def test_taps_last_as_long_as_asked_and_keep_no_switch_waiting(tmp_path):
    loop = "pad.set(Pentapad::Left, false); pad.update();"
    with custom(tmp_path, "for (int i = 0; i < 4; i++) pad.tap(Pentapad::Left, 80);", loop) as uno:
        uno.run(360 * MS)
        assert presses(uno, "--L--") == [pytest.approx(80, abs=2)] * 3
        uno.forget()
        uno.press("fire")
        uno.run(200 * MS)
        assert said(uno) == ["--L-F", "----F"]
        assert uno.lines()[0].us - uno.wait_for("in 6 closed").us < 700


def test_a_tap_does_not_release_a_held_button(tmp_path):
    with custom(tmp_path, "pad.set(Pentapad::Up, true); pad.tap(Pentapad::Up, 20);") as uno:
        uno.run(400 * MS)
        assert said(uno)[2:] == ["U----"] * 2


def tilt(uno, x_mv, y_mv, ms=10):
    uno.command("analog", 0, x_mv)
    uno.command("analog", 1, y_mv)
    uno.run(ms * MS)
    uno.send(b"?")
    uno.run(5 * MS)
    return said(uno)[-1]


def test_the_thumbstick_has_its_own_centre_a_dead_zone_and_hysteresis():
    with Uno("thumbstick", stepped=True) as uno:
        assert tilt(uno, 2000, 2900, ms=100) == "-----"
        sweep = [tilt(uno, x, 2900) for x in (2900, 3100, 2900, 2750, 2600, 2900, 1100, 900, 1250, 1400)]
        assert "".join(state[2:4].strip("-") or "." for state in sweep) == ".RRR...LL."
        assert [tilt(uno, 0, 0), tilt(uno, 5000, 5000)] == ["U-L--", "-D-R-"]
        uno.press("fire", BOUNCE)
        assert tilt(uno, 2000, 2900) == "----F"


def test_a_thumbstick_that_is_held_at_power_on_does_not_drift_afterwards():
    with Uno("thumbstick", stepped=True) as uno:
        assert tilt(uno, 5000, 0, ms=100) == "U--R-"
        assert tilt(uno, 2500, 2500) == "-----"


@pytest.mark.parametrize("line, hertz, beats", [(b"HIT\n", 440, 1), (b"DIED\n", 110, 1), (b"SPAWNED\n", 880, 3)])
def test_the_feedback_sketch_lights_shakes_and_sounds_and_still_reports(line, hertz, beats):
    with Uno("feedback", stepped=True) as uno:
        uno.run(100 * MS)
        answer(uno, line, 50)
        uno.press("up")
        uno.run(900 * MS)
        assert len(pulses_ms(uno, 9)) == len(pulses_ms(uno, 10)) == beats
        rises = [us for us, text in uno.events if text == "out 8 1"]
        assert 1e6 / (rises[5] - rises[4]) == pytest.approx(hertz, rel=0.03)
        assert uno.lines()[0].us - uno.wait_for("in 2 closed").us < 1500
