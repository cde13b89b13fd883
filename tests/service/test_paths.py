import pytest

from pentapad.service.paths import with_full_paths


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    for file in ("coins/game.py", "a=b/game.py", "tanks/notes.txt", "one.json", "two.json", "game.py"):
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).touch()


def test_every_game_and_map_gets_its_path_in_either_form(tmp_path):
    typed = "--game coins --game=a=b --game=~/coins/ --game . --map one.json --map=two.json"
    full = "--game {0}/coins --game={0}/a=b --game={0}/coins --game {0} --map {0}/one.json --map={0}/two.json"
    assert with_full_paths(typed.split()) == [word.format(tmp_path) for word in full.split()]


@pytest.mark.parametrize(
    "typed",
    [
        ["--game", "maze"],
        ["--game", "tanks"],  # a folder of that name is here, but holds no game
        ["--game="],
        ["--game", "~nobody-at-all"],
        ["--game", "x" * 5000],
        ["--map", "coins"],
        ["--name", "coins"],
    ],
)
def test_what_is_no_path_stays_as_typed(typed):
    assert with_full_paths(typed) == typed


def test_a_games_name_comes_before_a_folder_of_that_name(tmp_path):
    (tmp_path / "tanks" / "game.py").touch()
    assert with_full_paths(["--game", "tanks", "--game=./tanks"]) == ["--game", "tanks", f"--game={tmp_path}/tanks"]
