"""Options, from the command line and from [play] in the settings."""

import click
import pytest

from pentapad.errors import Problem
from pentapad.server.cli import ServerCommand, server_options
from pentapad.server.play import play

PNG = b"\x89PNG\r\n\x1a\n"


@click.command(cls=ServerCommand)
@server_options(rules="party", bots=4, voting=True)
@click.pass_obj
def show(found, config):
    found.append(config)


@pytest.fixture
def start(tmp_path):
    (tmp_path / "config").mkdir()

    def start(settings, *flags):
        (tmp_path / "config" / "settings.toml").write_text(f"[play]\n{settings}", "utf-8")
        found = []
        show.main(list(flags), standalone_mode=False, obj=found)
        return found[0]

    return start


def test_every_option_may_stand_in_the_settings_and_a_flag_wins(start, tmp_path):
    (tmp_path / "config" / "crest.png").write_bytes(PNG)
    settings = """
        game = "maze"
        Round-Seconds = 90.0
        rounds = "3"
        invite_only = true
        no-voting = true
        private-rooms = false
        no-browser = true
        maze-cols = 5
        port = 3001
        event = 7
        title = "The cup"
        logo = "crest.png"
        map = ["glacier", "harbour"]
        bots = 2
    """
    config = start(settings, "--bots", "6")
    chosen = config.settings
    assert (chosen.game, chosen.round_seconds, chosen.rounds, chosen.bots) == ("maze", 90, 3, 6)
    assert (chosen.voting, chosen.private_rooms, chosen.options) == (False, False, {"maze_cols": 5})
    assert (chosen.map, chosen.maps_in) == ("glacier", ["glacier", "harbour"])
    assert (config.invite_only, config.port, config.event, config.title) == (True, 3001, "7", "The cup")
    assert (config.logo.content, config.flags) == (PNG, {"bots"})


def test_plays_own_options_may_too(start):
    start('serial = "/dev/ttyUSB7"\nno-browser = true')
    given = play.make_context("play", []).params
    assert (given["ports"], given["no_browser"]) == (("/dev/ttyUSB7",), True)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("round-second = 90", "Did you mean `round-seconds`"),
        ("round-seconds = 5", "settings.toml: `play.round-seconds` cannot have that value. 5 is not in"),
        ("rounds = 2.5", "`play.rounds` cannot"),
        ('skill = "brutal"', "'easy', 'normal', 'hard'"),
        ('invite-only = "no"', "must be true or false"),
        ("voting = true\nno-voting = true", "repeats an earlier line"),
        ("round-seconds = 60\nround_seconds = 90", "repeats an earlier line"),
        ("title = [1]", "must be some text"),
        ("map = 3", "must be a list of texts"),
        ('logo = "crest.png"', "Cannot open the logo .*config.crest.png"),
        ('logo = "settings.toml"', "not a picture"),
        (f'title = "{"x" * 61}"', "1 to 60 visible"),
        ('config = "other.toml"', "is not a setting"),
    ],
)
def test_a_mistake_is_named(start, line, words):
    with pytest.raises(Problem, match=words):
        start(line)


def test_one_map_is_where_to_start_and_several_are_all_that_are_played(start):
    assert start("", "--map", "glacier").settings.maps_in == []
    assert start('map = "woodland"', "--map", "Harbour", "--map", "glacier").settings.maps_in == ["harbour", "glacier"]
