import os
import re
import tomllib
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pentapad.bridges.gamepad.mappings import Mappings
from pentapad.bridges.raspi_gpio.boxes import Box, choose_boxes
from pentapad.errors import Problem
from pentapad.settings import Settings, default_path, load_settings
from pentapad.settings.edit import edited

FIRST_FORMAT = (Path(__file__).parent / "samples" / "settings-0.1.toml").read_text("utf-8")


def write(text, encoding="utf-8"):
    default_path().parent.mkdir(exist_ok=True)
    default_path().write_bytes(text.encode(encoding))
    return default_path()


def upper_case_keys(text):
    return re.sub(r"(?m)^[^#=\n]+", lambda key: key[0].upper(), text)


@pytest.mark.parametrize(
    "resave",
    [
        pytest.param(lambda text: text, id="as it was"),
        pytest.param(lambda text: "\ufeff" + text, id="byte-order mark"),
        pytest.param(lambda text: text.replace("\n", "\r\n"), id="Windows line ends"),
        pytest.param(lambda text: "\n\n" + text.replace("\n", " \t\n\n  "), id="blank lines and spaces"),
        pytest.param(lambda text: unicodedata.normalize("NFD", text), id="accents stored apart"),
        pytest.param(upper_case_keys, id="upper-case keys"),
        pytest.param(lambda text: text.replace("FL1234", "fl-1234").replace('"down"', '"Down"'), id="case of values"),
    ],
)
def test_the_first_format_still_opens(resave):
    settings = load_settings(write(resave(FIRST_FORMAT)))
    assert (settings.server, settings.room, settings.name) == ("192.168.1.20:3000", "FL1234", "Zoë")
    assert settings.name_for("gpio-5-6-13-19-26") == "José"
    assert settings.has_gpio_boxes
    assert choose_boxes(settings) == [
        Box("Ann", (17, 27, 22, 23, 24), {"led": 25, "buzzer": 12}, "up", 8),
        Box(None, (5, 6, 13, 19, 26), {}, "down", 12),
    ]
    assert not Mappings(settings).leave_keys_typing
    (mapping,) = settings.gamepad.tables("mapping")
    assert mapping.tables("player")[0].text("fire") == "KEY_LEFTCTRL"


def test_the_usual_file_need_not_exist_but_a_named_one_must(tmp_path):
    settings = load_settings()
    assert (settings.server, settings.name_for("x"), settings.has_gpio_boxes) == (None, None, False)
    assert not settings.path.exists()
    with pytest.raises(Problem, match="There is no settings file"):
        load_settings(tmp_path / "setings.toml")


@pytest.mark.parametrize(
    ("text", "cause", "advice"),
    [
        ('sever = "x"', "`sever` is not a setting", "Did you mean `server`?"),
        ("[[gpio.boxes]]", "`gpio.boxes` is not a setting", "Did you mean `box`?"),
        ("colour = 1", "`colour` is not a setting", "server, room, name"),
        ('[gpio]\nserver = "x"', "`gpio.server`", "Move that line to the top"),
        ('[names]\nServer = "x"', "`names.Server`", "Move that line to the top"),
        ('name = "a"\nName = "b"', "`Name` is there twice", "Delete one"),
        ('name = "a"\n\nname = "b"\n', "line 3", "Delete one"),
        ("name = 7", "`name` must be some text", "quotes"),
        (f'name = "{"x" * 21}"', "cannot be a player's name", "1 to 20"),
        ('room = "12"', "`room` is not a room code", "FL1234"),
        ("[gpio.box]\nup = 17", "must be a list of tables", "[[gpio.box]]"),
        ("gpio = 17", "must be a table", "[gpio]"),
        ("# one\nserver = 192.168.1.20\n", "line 2", "between quotes"),
        ("\n\nname = “Ann”\n", "line 3", "curly quotes"),
        ('name\u00a0= "Ann"', "line 1", "invisible"),
        ('[names]\nZoë = "x"', "line 2", "accents"),
        ("x = True", "line 1", "lower case"),
        ('\nname = "Ann', "line 2", "between quotes"),
        ('"\\u001b[2J" = 1', "?[2J", "belong"),
        ("a = " + "[\n" * 5000, "nested too deeply", ""),
        ("a." * 40_000 + "a = 1", "too large", "2,000"),
        ("#\n" * 60_000, "too large", "100,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_and_the_file_is_left_alone(text, cause, advice):
    settings = load_settings()
    path = write(text)
    for attempt in (load_settings, lambda: settings.save(("gpio",), {"pull": "up"})):
        with pytest.raises(Problem) as caught:
            attempt()
        assert str(path) in caught.value.cause
        assert cause in caught.value.cause
        assert advice in caught.value.advice
    assert path.read_text("utf-8") == text


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named(encoding):
    with pytest.raises(Problem, match="is not UTF-8"):
        load_settings(write(FIRST_FORMAT, encoding))


def test_a_folder_is_not_a_settings_file(tmp_path):
    with pytest.raises(Problem, match="Cannot read the settings"):
        load_settings(tmp_path)


@pytest.mark.parametrize("text", [FIRST_FORMAT, FIRST_FORMAT.replace("\n", "\r\n"), upper_case_keys(FIRST_FORMAT)])
def test_saving_changes_only_the_value(text):
    path = write(text)
    load_settings().save(("gpio", "box", 0), {"up": 4, "fire": 24})
    assert path.read_bytes().decode() == text.replace("= 17 ", "= 4 ")


def test_saving_keeps_what_was_typed_since_loading():
    settings = load_settings()
    write('name = "Ann"  # mine\n')
    settings.save(("gpio", "box", 0), {"up": 4})
    assert default_path().read_text().startswith('name = "Ann"  # mine\n')
    assert load_settings().has_gpio_boxes


def test_a_save_that_fails_leaves_the_old_file(monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = write(FIRST_FORMAT)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(Problem, match="No space left"):
        load_settings().save(("gpio",), {"pull": "down"})
    assert path.read_text("utf-8") == FIRST_FORMAT
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    "text",
    ['gpio.pull = "up"\nname = "A"\n', 'gpio = {pull = "up"}\n', "[gpio]\nbox = [{up = 4}]\n", "[gpio]\n# last words"],
)
def test_saving_into_other_ways_of_writing_a_table_is_right_or_refused(text):
    path = write(text)
    expected = tomllib.loads(text)
    expected["gpio"].setdefault("box", []).append({"up": 9})
    try:
        load_settings().save(("gpio", "box", 5), {"up": 9})
    except Problem as problem:
        assert "without disturbing" in problem.cause
        assert path.read_text() == text
    else:
        assert tomllib.loads(path.read_text()) == expected


@given(st.text(min_size=1), st.lists(st.integers(0, 27), min_size=1, max_size=4))
def test_what_is_saved_is_read_back_and_every_comment_stays(text, pins):
    saved = edited(
        Path("f"), FIRST_FORMAT, ("gamepad", "mapping", 0), {"model": text, "player": [{"up": pin} for pin in pins]}
    )
    (mapping,) = Settings(Path("f"), saved).gamepad.tables("mapping")
    assert mapping.value("model") == text
    assert [player.value("up") for player in mapping.tables("player")] == pins
    assert all(comment in saved for comment in re.findall("#.*", FIRST_FORMAT))
