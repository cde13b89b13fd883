from pathlib import Path

import pytest
from gpiozero.pins.pi import PiBoardInfo

from pentapad.bridges.raspi_gpio.boxes import Box, choose_boxes
from pentapad.bridges.raspi_gpio.pins import HEADER, parse_pin
from pentapad.errors import Problem
from pentapad.settings import Settings

BOX = "[[gpio.box]]\nup = 5\ndown = 6\nleft = 13\nright = 19\nfire = 26\n"


def boxes(text="", *pads, **flags):
    return choose_boxes(Settings(Path("settings.toml"), text), pads, **flags)


@pytest.mark.parametrize(
    "typed", [17, "17", "GPIO17", "gpio17", " Bcm17 ", "BOARD11", "board 11", "GPIO_17", "ＧＰＩＯ１７"]
)
def test_every_spelling_of_a_pin(typed):
    assert parse_pin(typed) == 17


@pytest.mark.parametrize("revision", [0x900093, 0x902120, 0xA02082, 0xC03114, 0xD04170], ids=hex)
def test_our_header_is_gpiozeros_from_the_zero_to_the_5(revision):
    theirs = PiBoardInfo.from_revision(revision).headers["J8"].pins
    names = {"3.3 V": "3V3", "5 V": "5V", "ground": "GND"}
    assert [names.get(pin, f"GPIO{pin}") for pin in HEADER] == [theirs[position].name for position in range(1, 41)]


def test_the_default_box():
    assert boxes() == [Box(None, (17, 27, 22, 23, 24), {}, "up", 5)]


def test_flags_win_over_the_settings():
    text = f'[gpio]\npull = "down"\ndebounce_ms = 9\n{BOX}'
    assert boxes(text) == [Box(None, (5, 6, 13, 19, 26), {}, "down", 9)]
    assert boxes(text, pull="up", debounce_ms=3) == [Box(None, (5, 6, 13, 19, 26), {}, "up", 3)]
    assert boxes(text, "Zoë = 4, gpio17,BOARD13,22,23, LED=25") == [
        Box("Zoë", (4, 17, 27, 22, 23), {"led": 25}, "down", 9)
    ]


@pytest.mark.parametrize(
    ("text", "pads", "expected"),
    [
        ("", ["A=17,27,22,23,17"], "GPIO17 (BOARD11) is used twice: for `up` of A's box and for `fire` of A's box"),
        ("", ["A=17,27,22,23,24", "B=5,6,13,19,BOARD11"], "`up` of A's box and for `fire` of B's box"),
        (BOX + "led = 5", [], "GPIO5 (BOARD29) is used twice"),
        ("", ["A=17,27,22,23,37"], "37 does not exist. GPIO numbers go from 0 to 27. For position 37"),
        ("", ["A=17,27,22,23,BOARD41"], "BOARD41 does not exist"),
        ("", ["A=17,27,22,23,BOARD6"], "BOARD6 is a power pin (ground)"),
        ("", ["A=BOARD17,27,22,23,24"], "power pin (3.3 V). Move the wire to a GPIO pin. If you meant GPIO17"),
        ("", ["A=17,27,22,23,gnd"], "gnd is a power pin"),
        ("", ["A=17,27,22,23,pin11"], "pin11 is not a pin"),
        ("", ["A=17,27,22,23"], "five pins, not 4"),
        ("", ["A=17,27,22,23,24,25"], "five pins, not 6"),
        ("", ["A=17,27,22,23,24,lamp=25"], "only one led="),
        ("", ["17,27,22,23,24"], "must begin with a name"),
        (BOX + BOX.replace("26", '"BOARD2"'), [], "`gpio.box.fire` (box 2) is BOARD2, which is a power pin (5 V)"),
        (BOX.replace("26", "true"), [], "is not a pin"),
        (BOX.replace("fire = 26", ""), [], "`gpio.box.fire` (box 1) is missing"),
        (BOX + "buzer = 4", [], "Did you mean `buzzer`?"),
        (BOX + 'pull = "sideways"', [], 'Use "up" or "down".'),
        (BOX + "debounce_ms = 0.005", [], "must be a number from 1 to 100"),
        (BOX.replace("26", "2") + 'pull = "down"', [], "GPIO2 (BOARD3) cannot be pulled down"),
    ],
)
def test_a_wiring_mistake_is_named(text, pads, expected):
    with pytest.raises(Problem) as caught:
        boxes(text, *pads)
    assert expected in str(caught.value)
