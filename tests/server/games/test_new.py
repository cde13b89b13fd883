"""pentapad new."""

import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner

from pentapad.cli import Commands
from tests.rigs.own_games import config_for


@pytest.fixture
def here(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.setenv("HOME", str(tmp_path / "here"))
    return tmp_path / "here"


def new(*words):
    return CliRunner().invoke(Commands(), ["new", "--", *words])


def command_after(label, result):
    return shlex.split(result.output.partition(label)[2].splitlines()[0])


@pytest.mark.parametrize(
    ("words", "folder", "name", "title"),
    [
        (["star-dash"], "star-dash", "star-dash", "Star Dash"),
        (["Star", "Dash"], "Star Dash", "star-dash", "Star Dash"),
        (["UFO_raid/"], "UFO_raid", "ufo-raid", "UFO raid"),
        (["Zoë's Café!"], "Zoë's Café!", "zoes-cafe", "Zoë's Café!"),
        (["猫と犬"], "猫と犬", "猫と犬", "猫と犬"),
        (["🚀"], "🚀", "game", "🚀"),
        (['say "hi" \\ {x} $y'], 'say "hi" \\ {x} $y', "say-hi-x-y", 'Say "hi" \\ {x} $y'),
        (["club/2048"], "club/2048", "2048", "2048"),
        (["~/class"], "class", "class", "Class"),
        (["random"], "random", "random", "Random"),
        (["Tanks"], "Tanks", "my-tanks", "Tanks"),
        (["-x"], "-x", "x", "X"),
        (["."], ".", "here", "Here"),
        (["a" * 60], "a" * 60, "a" * 40, "A" + "a" * 59),
    ],
)
def test_what_it_says_to_type_plays_the_new_game(here, words, folder, name, title):
    result = new(*words)
    assert result.exit_code == 0, result.output
    program, command, *arguments = command_after("Play it:", result)
    settings = config_for(*arguments).settings
    assert (program, command) == ("pentapad", "play")
    assert (settings.kind.folder, settings.kind.name, settings.kind.title) == (here / folder, name, title)
    assert settings.games["tanks"].view_event == "STATE"


def test_the_rules_are_short(here):
    new("mine")
    assert len([line for line in (here / "mine" / "game.py").read_text().splitlines() if line]) < 55


@pytest.mark.parametrize("existing", ["mine", "mine/game.py", "mine/notes.txt"])
def test_nothing_is_overwritten_or_added_to(here, existing):
    (here / existing).parent.mkdir(exist_ok=True)
    (here / existing).write_text("precious")
    result = new("mine")
    assert (result.exit_code, result.output.splitlines()[0]) == (1, "mine is already there.")
    assert {path: path.read_text() for path in here.rglob("*") if path.is_file()} == {here / existing: "precious"}


def test_a_fresh_repository_counts_as_empty(here):
    (here / "mine" / ".git").mkdir(parents=True)
    assert new("mine").exit_code == 0
    assert sorted(path.name for path in (here / "mine").iterdir()) == [".git", "game.py", "index.js", "test_mine.py"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [(" ", "needs a name"), ("--", "needs a name"), ("file/mine", "Cannot make"), ("a" * 300, "Cannot make")],
)
def test_a_name_that_cannot_be_a_folder_gets_a_next_step(here, typed, cause):
    (here / "file").touch()
    result = new(typed)
    assert (result.exit_code, len(result.output.splitlines())) == (1, 2)
    assert cause in result.output
    assert list(here.iterdir()) == [here / "file"]


def test_its_tests_pass_from_inside_from_outside_and_beside_another_games(here):
    _, place = command_after("Test it:", new("Zoë's game"))
    new("class")
    for where, arguments, count in [(here, [place], 2), (here / "class", [], 2), (here, [], 4)]:
        command = [sys.executable, "-m", "pytest", "-q", *arguments]
        report = subprocess.run(command, cwd=where, capture_output=True, text=True).stdout
        assert report.splitlines()[-1].startswith(f"{count} passed"), report
