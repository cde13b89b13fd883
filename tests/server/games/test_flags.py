"""A game's options, --map and --seed, from the command line to the game."""

import pytest
from click.testing import CliRunner

from pentapad import Problem
from pentapad.server.cli import serve as serve_command
from pentapad.server.rooms.party.ballot import next_maps
from tests.rigs.own_games import config_for, place_of, stage_for, write_game

OPTIONS = """options=[
    Option("fog", False, "Hide what is far."),
    Option("top_speed", 3, "How fast.", range(1, 10), variable="TOP_SPEED"),
    Option("grid", "square", "The cells.", ["square", "hex"]),
    Option("motto", "", "On the flag.", variable="MOTTO"),
]"""
DEFAULTS = {"fog": False, "top_speed": 3, "grid": "square", "motto": ""}


@pytest.mark.parametrize(
    ("flags", "variables", "changed"),
    [
        ([], {}, {}),
        (["--fog", "--top-speed=9", "--grid", "HEX"], {}, {"fog": True, "top_speed": 9, "grid": "hex"}),
        (["--no-fog"], {"TOP_SPEED": " 5 ", "MOTTO": "Go, go"}, {"top_speed": 5, "motto": "Go, go"}),
        (["--top-speed", "1"], {"TOP_SPEED": "fast"}, {"top_speed": 1}),
        ([], {"TOP_SPEED": ""}, {}),
    ],
)
def test_an_option_comes_from_its_flag_or_its_variable_or_its_default(folder, monkeypatch, flags, variables, changed):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    stage = stage_for(*flags, "--game", write_game(folder, kind=OPTIONS))
    assert stage.room.game.rules.setup.options == DEFAULTS | changed


@pytest.mark.parametrize(
    ("flag", "words"),
    [("--top-speed=10", "from 1 to 9"), ("--top-speed=fast", "from 1 to 9"), ("--grid=round", "one of: square, hex")],
)
def test_a_bad_value_is_told_what_would_do(folder, flag, words):
    with pytest.raises(Problem, match=words):
        config_for("--game", write_game(folder, kind=OPTIONS), flag)


def test_help_shows_a_games_options(folder):
    shown = CliRunner().invoke(serve_command, ["--game", str(write_game(folder, kind=OPTIONS)), "--help"]).output
    shown = " ".join(shown.split())
    assert "--fog / --no-fog Hide what is far." in shown
    assert "--top-speed N How fast. [env var: TOP_SPEED] [default: 3]" in shown
    assert "--grid square|hex" in shown


@pytest.mark.parametrize(
    ("options", "flag"),
    [
        ("Option('port', 1, '')", "--port"),
        ("Option('help', False, '')", "--help"),
        ("Option('no_voting', 1, '')", "--no-voting"),
        ("Option('no_fog', 1, ''), Option('fog', True, '')", "--no-fog"),
    ],
)
def test_a_game_cannot_have_a_flag_that_is_taken(folder, options, flag):
    with pytest.raises(Problem, match=f"Mine wants the flag {flag}, which is taken"):
        config_for("--game", write_game(folder, kind=f"options=[{options}]"))


def test_games_that_describe_an_option_alike_share_it(tmp_path):
    games = [f"--game={write_game(tmp_path / name, kind=OPTIONS)}" for name in "ab"]
    settings = config_for(*games, "--fog").settings
    assert [settings.options_for(settings.games[name])["fog"] for name in settings.games if name in "ab"] == [True] * 2


def test_a_game_that_was_asked_for_keeps_its_flags_and_ours_stay_on_offer_under_longer_ones(folder):
    mine = write_game(folder, kind="options=[Option('grid', 3, ''), Option('fog', False, '')]")
    settings = config_for("--game", mine, "--grid", "5", "--flow-fog").settings
    assert settings.options_for(settings.kind) == {"grid": 5, "fog": False}
    assert settings.options_for(settings.games["flow"]) == {"grid": "hex", "base_presses": 2, "fog": True}


READ_SEATS = """
    def read(content):
        if content == b"nothing":
            return None
        if not content.startswith(b"seats "):
            raise Problem("Line 1 must give the seats.", "Start the file with: seats 4")
        return {"seats": int(content[6:])}  # here
"""


@pytest.fixture
def with_maps(folder, monkeypatch):
    kind = "maps={'Home': {'seats': 4}}, read_map=read, capacity=lambda terrain: terrain['seats']"
    monkeypatch.chdir(write_game(folder, more=READ_SEATS, kind=kind))

    def with_maps(**files):
        for name, text in files.items():
            (folder / f"{name}.txt").write_text(text)
        return ["--game", folder, *(f"--map={name}.txt" for name in files)]

    return with_maps


def test_several_maps_take_turns_and_with_all_in_each_is_offered_to_crowds_that_suit_it(with_maps):
    stage = stage_for(*with_maps(yard="seats 6", hall="seats 40"))
    settings = stage.room.settings
    assert stage.room.game.terrain()["map"] == {"seats": 6}
    assert next_maps(settings, "mine", players=3) == ["hall", "yard"]
    stage.host(mapsIn=[], map="yard")
    assert next_maps(settings, "mine", players=3) == ["Home", "yard"]
    assert next_maps(settings, "mine", players=30) == ["hall"]


def test_a_map_may_be_named(with_maps):
    assert stage_for("--map", "home", *with_maps(yard="seats 6")).room.game.terrain()["map"] == {"seats": 4}


def test_a_file_goes_to_the_game_that_can_read_it(with_maps):
    for_tanks = '{"width": 12, "height": 12, "tiles": %s}' % ([[0] * 12] * 12)
    maps = config_for(*with_maps(yard="seats 6", field=for_tanks)).settings.own_maps
    assert {game: list(own) for game, own in maps.items()} == {"mine": ["yard"], "tanks": ["field"]}


def test_a_bad_map_is_explained_by_the_first_game(with_maps, folder):
    for text, words in {
        "chairs 6": "Line 1 must give the seats. Start the file with: seats 4",
        "seats six": f"{place_of(folder)}: ValueError",
        "nothing": f"{place_of(folder, 'def read')}: read_map() returned None",
    }.items():
        with pytest.raises(Problem) as raised:
            config_for(*with_maps(yard=text))
        assert words in str(raised.value)


@pytest.mark.parametrize(("typed", "words"), [("hom", "Did you mean Home"), ("~nobody-at-all/a", "Cannot open")])
def test_a_map_that_is_not_there_gets_a_next_step(with_maps, typed, words):
    with pytest.raises(Problem, match=words):
        config_for(*with_maps(), "--map", typed)


@pytest.mark.parametrize("game", ["tanks", "maze", "standing"])
def test_the_same_seed_and_presses_give_the_same_round(game):
    def round_with(seed):
        stage = stage_for("--game", game, "--rules", "party", "--bots", 4, "--seed", seed)
        stage.play_for(8000, stage.join("Ann"))
        return stage.tv.messages

    assert round_with(7) == round_with(7) != round_with(8)


def test_bots_take_nothing_from_the_games_random_stream(folder):
    write_game(folder, bot="")

    def next_draw(bots):
        stage = stage_for("--game", folder, "--bots", bots, "--seed", 7)
        stage.run(1000)
        assert sum(map(bool, stage.tv.state["taps"].values())) == bots
        return stage.room.game.rules.setup.rng.random()

    assert next_draw(0) == next_draw(5)


def test_the_seed_leaves_tokens_random():
    assert stage_for("--seed", 7).join("Ann").token != stage_for("--seed", 7).join("Ann").token
