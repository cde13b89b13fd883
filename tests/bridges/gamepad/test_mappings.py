import re
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest

from pentapad.bridges.gamepad.layout import Layout
from pentapad.bridges.gamepad.mappings import Mappings
from pentapad.errors import Problem
from pentapad.settings import load_settings
from tests.bridges.gamepad.samples import BUTTONS, ENCODER, KEYBOARD, WASD

# As the first release wrote it. Every later one must read this, so never edit it.
STORED = """\
[[gamepad.mapping]]
model = "d209:0301 Clavier d'arcade é"
exclusive = true

[[gamepad.mapping.player]]
name = "Ann"
up = "KEY_W"  # the red lever
down = "KEY_S"
left = "KEY_A"
right = "KEY_D"
fire = "KEY_F"
"""
ANN = Layout((("KEY_W", "KEY_S", "KEY_A", "KEY_D"),), ("KEY_F",), "Ann")


@pytest.fixture
def file(tmp_path):
    (tmp_path / "settings.toml").write_text(STORED, encoding="utf-8")
    return tmp_path / "settings.toml"


def read(file, text=None):
    if text is not None:
        file.write_bytes(text.encode())
    return Mappings(load_settings(file))


def test_stored_mapping_opens(file):
    assert read(file).layouts(KEYBOARD) == (ANN,)
    assert read(file).learned(KEYBOARD).exclusive


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + STORED.replace("\n", "\r\n\r\n"),
        STORED.replace("KEY_", "key_").replace("d209", "D209").replace("up =", "Up ="),
        STORED.replace("0301 ", "0301   ").replace('"KEY_W"', '" KEY_W "'),
        unicodedata.normalize("NFD", STORED),
    ],
)
def test_mapping_as_people_type_it_is_the_same(file, text):
    assert read(file, text).layouts(KEYBOARD) == (ANN,)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("gamepad.mapping", "gamepad.mappings", "Did you mean `mapping`?"),
        ("exclusive", "exclusiv", "Did you mean `exclusive`?"),
        ("fire =", "fier =", "Did you mean `fire`?"),
        ('left = "KEY_A"', "", "is missing"),
        ('"KEY_A"', '"A"', "is not a control"),
        ('"KEY_A"', '"ABS_X"', "is not a control"),
        ('"KEY_A"', "30", "must be some text"),
        ('"KEY_A"', '"KEY_W"', "uses KEY_W a second time"),
        ("d209:0301 ", "", "is not a model"),
        (STORED, STORED * 2, "already has a mapping"),
        (STORED, STORED.split("\n\n")[0], "must be there 1 to 8 times"),
    ],
)
def test_mistake_is_named(file, old, new, told):
    with pytest.raises(Problem) as caught:
        read(file, STORED.replace(old, new))
    assert told in str(caught.value)


def test_control_that_the_device_lacks_is_named_with_the_near_one(file):
    with pytest.raises(Problem, match=r"uses KEY_WW, which it does not have\. Did you mean KEY_W\?.*--keyboard"):
        read(file, STORED.replace("KEY_W", "KEY_WW")).layouts(KEYBOARD)


def test_only_a_picked_keyboard_plays(file):
    assert read(file).plays(KEYBOARD)
    assert not read(file).plays(replace(KEYBOARD, name="The one with the passwords"))


def test_mapping_leaves_alone_another_part_of_the_same_device(file):
    its_joystick = replace(ENCODER, vendor=KEYBOARD.vendor, product=KEYBOARD.product, name=KEYBOARD.name)
    assert read(file).layouts(its_joystick) == ENCODER.usual_layouts


def test_saving_another_model_keeps_the_first(file):
    read(file).save(ENCODER, [BUTTONS[:5], BUTTONS[5:]], None)
    assert file.read_text(encoding="utf-8").startswith(STORED)
    assert [layout.controls for layout in read(file).layouts(ENCODER)] == [tuple(BUTTONS[:5]), tuple(BUTTONS[5:])]
    assert read(file).layouts(replace(ENCODER, name="Same ids, another product")) == ENCODER.usual_layouts


def test_learning_again_replaces_the_controls_and_keeps_names_and_comments(file):
    read(file).save(KEYBOARD, [WASD, ["KEY_I", "KEY_K", "KEY_J", "KEY_L", "KEY_H"]], False)
    read(file).save(KEYBOARD, [WASD[::-1]], False)
    (layout,) = read(file).layouts(KEYBOARD)
    assert (layout.name, list(layout.controls)) == ("Ann", WASD[::-1])
    assert "# the red lever" in file.read_text(encoding="utf-8")
    assert read(file).leave_keys_typing


def test_example_in_the_docs_opens(file):
    page = (Path(__file__).parents[3] / "docs" / "guides" / "gamepads.md").read_text(encoding="utf-8")
    mappings = read(file, "\n".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)))
    ipac = replace(KEYBOARD, name="Ultimarc I-PAC", controls=frozenset({"KEY_UP"}))
    assert [layout.name for layout in mappings.learned(ipac).players] == ["Left", None]
