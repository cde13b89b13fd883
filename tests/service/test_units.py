"""systemd's own parser is the judge of what a unit says."""

import os
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pentapad.service.paths import with_full_paths
from pentapad.service.units import command_unit, kiosk_unit
from tests.rigs.needs import need_program

AWKWARD = [
    "two words",
    "it's",
    '"quoted"',
    "100%",
    "%h",
    "$HOME",
    "${HOME}",
    "$$",
    "back\\slash\\",
    "",
    ";",
    "#",
    "ゆい",
]


def verify(folder, text, **env):
    unit = folder / "pentapad-test.service"
    unit.write_text(text, encoding="utf-8")
    command = [need_program("systemd-analyze", "systemd"), "verify", "--man=no", "--recursive-errors=no", unit]
    return subprocess.run(command, env=os.environ | env, capture_output=True)


def command_as_run(folder, text):
    """systemd prints the words as a shell would read them. It turns $$ into $ only when it starts the program."""
    dump = verify(folder, text, SYSTEMD_LOG_LEVEL="debug").stdout
    [line] = re.findall(rb"Command Line: (.*)", dump)
    escapes = {b"a": b"\a", b"b": b"\b", b"f": b"\f", b"n": b"\n", b"r": b"\r", b"t": b"\t", b"v": b"\v"}

    def unescape(found):
        return bytes([int(found[1], 8)]) if found[1].isdigit() else escapes.get(found[1], found[1])

    words = re.findall(rb'"((?:[^"\\]|\\.)*)"|([^ ]+)', line)
    words = [os.fsdecode(re.sub(rb"\\([0-7]{3}|.)", unescape, quoted or bare)) for quoted, bare in words]
    assert not [word for word in words if "$" in word.replace("$$", "")], "systemd would put a variable there"
    return [word.replace("$$", "$") for word in words]


@pytest.mark.parametrize("unit", [command_unit, kiosk_unit])
def test_systemd_accepts_the_unit_without_a_word(tmp_path, unit):
    result = verify(tmp_path, unit("pentapad-test", [sys.executable, *AWKWARD], "ann", {"PORT": "30 %h $X"}))
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")


def test_awkward_arguments_arrive_unchanged(tmp_path):
    command = [sys.executable, *AWKWARD, "line\nUser=root", "\t", "\udcff"]
    assert command_as_run(tmp_path, command_unit("pentapad-test", command, "ann", {})) == command


@settings(max_examples=10)
@given(st.lists(st.text(st.sampled_from("a %$\\\"';{}#\n\r é\u00a0"), max_size=8), min_size=20, max_size=20))
def test_any_arguments_arrive_unchanged(tmp_path_factory, words):
    command = [sys.executable, *words]
    assert command_as_run(tmp_path_factory.mktemp("unit"), command_unit("pentapad-test", command, "ann", {})) == command


@pytest.mark.parametrize("folder", ["party games", "100%", "Zoë's"])
def test_python_may_live_in_an_awkward_folder(tmp_path, folder):
    python = tmp_path / folder / "python"
    python.parent.mkdir()
    python.symlink_to(sys.executable)
    text = command_unit("pentapad-test", [str(python), "-V"], "ann", {})
    assert verify(tmp_path, text).returncode == 0
    assert command_as_run(tmp_path, text)[-2:] == [str(python), "-V"]


def test_a_game_may_live_in_an_awkward_folder(tmp_path, monkeypatch):
    game = tmp_path / """Zoë's "100%h" $HOME {0}""" / "my game"
    game.mkdir(parents=True)
    (game / "game.py").touch()
    monkeypatch.chdir(game.parent)
    command = with_full_paths([sys.executable, "--game", "my game", "--game=my game"])
    text = command_unit("pentapad-test", command, "ann", {})
    assert command_as_run(tmp_path, text) == [sys.executable, "--game", str(game), f"--game={game}"]


def test_it_runs_as_the_user_in_a_folder_of_its_own_and_is_restarted(tmp_path):
    text = command_unit("pentapad-test", [sys.executable], "ann", {"PENTAPAD_CONFIG": "/a b/100%$.toml"})
    dump = verify(tmp_path, text, SYSTEMD_LOG_LEVEL="debug").stdout.decode()
    said = {line.strip() for line in dump.splitlines()}
    assert said >= {
        "User: ann",
        "Restart: on-failure",
        "RuntimeDirectory: pentapad-test",
        "WorkingDirectory: /run/pentapad-test",
        "Environment: PENTAPAD_CONFIG=/a b/100%$.toml",
    }
