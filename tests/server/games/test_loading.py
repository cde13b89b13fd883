"""Finding games, and what an author is told about one that does not load."""

import pytest

from pentapad import Problem
from pentapad.server.games.discover import installed_games
from pentapad.server.rooms.party.podium import PODIUM_MS
from tests.rigs.own_games import config_for, place_of, stage_for, write_game

OURS = list(installed_games())


def problem_with(*arguments):
    with pytest.raises(Problem) as raised:
        config_for(*arguments)
    return str(raised.value)


def test_the_first_game_is_played_first_and_ours_stay_on_offer(tmp_path):
    settings = config_for("--game", write_game(tmp_path / "b"), "--game", write_game(tmp_path / "a")).settings
    assert (settings.game, list(settings.games)) == ("b", [*OURS, "b", "a"])
    assert config_for("--game", "MAZE", "--game", tmp_path / "a").settings.game == "maze"


@pytest.mark.parametrize("typed", ["mine", "mine/", "./mine", "~/mine", "mine/game.py"])
def test_a_folder_may_be_typed_in_any_way(folder, monkeypatch, typed):
    monkeypatch.chdir(write_game(folder).parent)
    monkeypatch.setenv("HOME", str(folder.parent))
    assert config_for("--game", typed).settings.kind.folder == folder


def test_a_folder_takes_the_place_of_our_game_only_when_it_is_given_as_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(write_game(tmp_path / "maze").parent)
    assert config_for("--game", "maze").settings.kind.title == "Maze Race"
    assert config_for("--game", "./maze").settings.kind.title == "Maze"


def test_two_games_may_have_modules_of_the_same_name(tmp_path):
    for name in ("a", "b"):
        write_game(tmp_path / name, more="from .random import HINT", kind="hint=HINT")
        (tmp_path / name / "random.py").write_text(f"HINT = 'Of {name}'")
    games = config_for("--game", tmp_path / "a", "--game", tmp_path / "b").settings.games
    assert (games["a"].hint, games["b"].hint) == ("Of a", "Of b")


def test_what_is_no_game_gets_a_next_step(tmp_path):
    assert "Did you mean tanks?" in problem_with("--game", "tank")
    assert "There is no game or folder" in problem_with("--game", "~nobody-at-all/mine")
    assert "pentapad new" in problem_with("--game", tmp_path)
    twins = [write_game(tmp_path / side / "mine") for side in "ab"]
    assert "Two folders have a game called mine" in problem_with("--game", twins[0], "--game", twins[1])


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("if True  # here", "SyntaxError: expected ':'"),
        ("if True:\n    pass\n  pass  # here", "IndentationError"),
        ("import no_such_library  # here", "No module named 'no_such_library'"),
        ("import helper  # here", "with a dot: from . import helper"),
        ("import sys; sys.exit()  # here", "cannot exit()"),
        ("GameKind('mine')  # here", "TypeError"),
    ],
)
def test_a_file_that_does_not_run_is_named_with_its_line(folder, more, words):
    (write_game(folder, more=more) / "helper.py").touch()
    problem = problem_with("--game", folder)
    assert place_of(folder) in problem
    assert words in problem


def test_a_file_with_no_kind_is_told_how_to_end(folder):
    (write_game(folder) / "game.py").write_text("kind = 1")
    assert "It must end with KIND = GameKind(" in problem_with("--game", folder)


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("name='my game'", "name cannot be 'my game'"),
        ("name='../up'", "name cannot be"),
        ("hint=None", "must be text"),
        ("title='\\ud800'", "cannot be sent"),
        ("new_game=Game(None)", "without brackets"),
        ("new_game=None", "new_game must be a class or a function"),
        ("new_bot=Tapper(1, 2, 3)", "without brackets"),
        ("view_event='ROUND'", "VIEW or STATE"),
        ("named_lists='rows'", "a list of names"),
        ("maps=[{}]", "maps must be dicts by name"),
        ("maps={'small': '#..#'}", "maps must be dicts by name"),
        ("drawing='draw.js'", "no script called draw.js"),
        ("drawing='../mine/index.js'", "no script called"),
        ("pages={'mouse': 'index.js'}", "scripts by path"),
        ("pages={'/mouse': 'game.py'}", "no script called game.py"),
        ("options=Option('fog', False, 'Fog.')", "options must be a list"),
        ("options={'fog': False}", "options must be a list"),
        ("options=[Option('Big Boots', False, '')]", "cannot be called 'Big Boots'"),
        ("options=[Option('speed', 1.5, '')]", "a whole number or text"),
        ("options=[Option('speed', 9, '', range(5))]", "holds its default"),
        ("options=[Option('grid', 'h', '', 'hex')]", "a range or a list"),
        ("options=[Option('fog', False, None)]", "must be text"),
        ("dialects=Dialect('/mine', Session)", "dialects must be a list"),
        ("dialects=[Session]", "dialects must be a list"),
        ("dialects=[Dialect('mine', print)]", "Start it with /"),
        ("dialects=[Dialect('/mine', None)]", "open must be a class or a function"),
        ("routes=[('GET', '/mine', print)]", "routes must be a list"),
        ("routes=[Route('get', '/mine', print)]", "one of: GET"),
        ("routes=[Route('GET', '/mine', lambda body: 1)]", "must take (visitor, body)"),
        ("maps={'a': {}}, capacity=lambda terrain: terrain['width']", "KeyError: 'width'"),
        ("maps={'a': {}}, capacity=lambda terrain: 2.5", "a whole number of players"),
    ],
)
def test_a_mistake_in_kind_is_named_at_its_line(folder, kind, words):
    problem = problem_with("--game", write_game(folder, kind=kind))
    assert place_of(folder, "KIND =") in problem
    assert words in problem


def test_a_class_that_takes_the_wrong_arguments_is_named(folder):
    problem = problem_with("--game", write_game(folder, "def __init__(self):  # here\n    pass"))
    assert f"{place_of(folder)}: As new_game, this must take __init__(self, setup)." in problem
    problem = problem_with("--game", write_game(folder, more="class Bare:  # here\n    pass", kind="new_game=Bare"))
    assert place_of(folder) in problem


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays a package out as pip does."""

    def install(package, entry=None, **parts):
        about = tmp_path / "site" / f"{package}-1.dist-info"
        about.mkdir(parents=True)
        (about / "METADATA").write_text(f"Name: {package}\nVersion: 1\n")
        (about / "entry_points.txt").write_text(f"[pentapad.games]\n{package} = {entry or package}\n")
        folder = write_game(about.parent / package, **parts)
        monkeypatch.syspath_prepend(about.parent)
        installed_games.cache_clear()
        return folder

    yield install
    installed_games.cache_clear()


@pytest.mark.parametrize(("package", "entry"), [("hop", "hop"), ("skip", "skip.game"), ("jump", "jump.game:KIND")])
def test_an_installed_package_is_found_by_itself(install, serve, package, entry):
    folder = install(package, entry)
    assert list(config_for().settings.games) == [*OURS, package]
    site = serve("--game", package)
    assert site.fetch(site.screen().all("GAME")[0]["drawing"]).content_bytes == (folder / "index.js").read_bytes()


@pytest.mark.parametrize(
    ("package", "parts", "words"),
    [
        ("crashes", {"more": "1 / 0"}, "ZeroDivisionError"),
        ("usurps", {"kind": "name='tanks'"}, "another is already called tanks"),
        ("grabs", {"kind": "options=[Option('port', 1, '')]"}, "wants the flag --port"),
        ("misses", {"entry": "no_such_package"}, "No module named 'no_such_package'"),
    ],
)
def test_an_installed_game_that_is_broken_is_left_out_with_a_warning(install, caplog, package, parts, words):
    install(package, **parts)
    games = config_for().settings.games
    assert (list(games), games["tanks"].title) == (OURS, "Tanks")
    assert words in caplog.text
    assert "left out" in caplog.text


@pytest.mark.parametrize("count", [2, 3, 4, 9])
def test_the_ballot_takes_turns_through_all_games(tmp_path, count):
    ends = "def press(self, player, buttons):\n    self.events += [ROUND_OVER] * buttons.fire"
    folders = [f"--game={write_game(tmp_path / f'g{number}', ends)}" for number in range(count)]
    stage = stage_for(*folders, "--rules", "party", "--voting")
    games = stage.room.settings.games
    ann, offered = stage.join("Ann"), set()
    for _ in range(-(-(len(games) - 1) // 3)):
        stage.tap(ann, "fire")
        stage.run(200)
        ballot = [choice["game"] for choice in stage.tv.last("ROUND")["ballot"]]
        assert (ballot[0], len(set(ballot))) == ("g0", 4)
        offered.update(ballot)
        stage.run(PODIUM_MS)
    assert offered == set(games)
