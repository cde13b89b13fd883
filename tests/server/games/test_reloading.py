"""Saving a file in a game's folder."""

import logging
import os

import pytest

from pentapad import Controller
from pentapad.server.games.discover import edition_of
from pentapad.server.reloading import reload
from pentapad.testing import Screen, Server
from tests.rigs.own_games import line_of, place_of, write_game


def showing(word):
    return f"def view(self, viewer):\n    return {{'word': {word}, 'taps': self.taps}}"


def notice(site, folder):
    site.do(reload, site.hub, "mine", folder, edition_of(folder))
    site.wait(100)


def test_a_real_server_follows_each_save_and_keeps_its_players(folder):
    write_game(folder, showing("words.WORD"), more="from . import words")
    (folder / "words.py").write_text("WORD = 'one'")
    with Server("--game", folder) as server, Screen(server.url) as screen, Controller("Ann", server.url) as pad:
        (folder / "words.py").write_text("WORD = 'two'")
        screen.wait_for(lambda: screen.state["word"] == "two")
        (folder / "words.py").write_text("WORD = 'six")
        assert screen.wait_for(lambda: screen.events("GAME_FAULT"))[0]["file"] == "words.py"
        (folder / "words.py").write_text("WORD = 'six'")
        screen.wait_for(lambda: screen.state["word"] == "six")
        (folder / "index.js").write_text("// changed")
        screen.wait_for(lambda: len({game["drawing"] for game in screen.events("GAME")}) == 4)
        pad.tap("fire")
        screen.wait_for(lambda: screen.state["taps"] == {pad.player_id: 1})
    assert (server.log.count("Reloaded Mine."), server.log.count("A bug in")) == (3, 1)
    assert not (folder / "__pycache__").exists()


def test_after_a_broken_save_the_last_good_game_plays_on_until_it_is_mended(folder, serve, caplog):
    site = serve("--game", write_game(folder, showing(1)))
    tv, ann = site.screen(), site.pad("Ann")
    ann.hold("fire")
    write_game(folder, showing(2), more="oops  # here")
    notice(site, folder)
    assert place_of(folder) in caplog.text
    assert [fault["line"] for fault in tv.all("GAME_FAULT")] == [line_of(folder)]
    assert (tv.all("VIEW")[-1]["word"], tv.all("VIEW")[-1]["taps"]) == (1, {ann.id: 1})

    notice(site, write_game(folder, showing(2)))
    assert tv.all("VIEW")[-1]["word"] == 2
    assert site.screen().all("GAME_FAULT") == []


def test_a_file_that_is_put_back_as_it_was_counts_as_mended(folder, serve, caplog):
    """A TV takes a fault down when the drawing's address changes."""
    site = serve("--game", write_game(folder))
    tv = site.screen()
    for old, new in [("index.js", "draw.js"), ("draw.js", "index.js")] * 2:
        (folder / old).rename(folder / new)
        notice(site, folder)
    drawings = [game["drawing"] for game in tv.all("GAME")]
    assert len(set(drawings)) == 3
    assert site.fetch(drawings[-1]).status == 200
    assert caplog.text.count("There is no script called index.js") == 2


def test_a_mended_game_comes_back_from_off_the_ballot(folder, serve):
    site = serve("--game", write_game(folder, showing("1 / 0")), "--rules", "party")
    tv = site.screen()
    site.wait(3500)
    assert tv.all("GAME")[-1]["name"] == "tanks"
    notice(site, write_game(folder, showing(2)))
    assert (tv.all("GAME")[-1]["name"], tv.all("VIEW")[-1]["word"]) == ("mine", 2)


def test_a_room_that_plays_another_game_is_not_disturbed(folder, serve):
    site = serve("--game", "tanks", "--game", write_game(folder, showing(1)))
    tv = site.screen()
    notice(site, write_game(folder, showing(2)))
    assert len(tv.all("GAME")) == 1
    site.host(game="mine")
    site.wait(100)
    assert tv.all("VIEW")[-1]["word"] == 2


def test_a_renamed_game_shows_its_new_title_and_keeps_its_name_until_a_restart(folder, serve, caplog):
    site = serve("--game", write_game(folder))
    tv = site.screen()
    notice(site, write_game(folder, kind="name='tanks', title='Better'"))
    game = tv.all("GAME")[-1]
    assert (game["name"], game["title"], site.hub.games["tanks"].title) == ("mine", "Better", "Tanks")
    assert site.fetch(game["drawing"]).status == 200
    assert "Its name stays mine" in caplog.text


def test_an_option_that_a_save_adds_has_its_default(folder, serve):
    site = serve("--game", write_game(folder))
    tv = site.screen()
    notice(site, write_game(folder, showing("self.setup.options['speed']"), kind="options=[Option('speed', 3, '')]"))
    assert tv.all("VIEW")[-1]["word"] == 3


def test_a_game_plays_on_when_its_file_is_taken_away(folder, serve, caplog):
    site = serve("--game", write_game(folder, showing(1)))
    tv = site.screen()
    (folder / "game.py").unlink()
    notice(site, folder)
    assert tv.all("VIEW")[-1]["word"] == 1
    assert [(record.levelno, record.getMessage()[:19]) for record in caplog.records] == [
        (logging.WARNING, "There is no game.py")
    ]


@pytest.mark.parametrize("file", ["game.py", "art/ship.png", "levels.txt"])
def test_any_of_the_authors_files_makes_a_new_edition(folder, file):
    (write_game(folder) / "art").mkdir()
    before = edition_of(folder)
    (folder / file).touch()
    os.utime(folder / file, (1, 1))
    assert edition_of(folder) != before


@pytest.mark.parametrize(
    "file", [".game.py.swp", "game.py~", "#game.py#", "nohup.out", ".git/index", "__pycache__/a.pyc", "env/pyvenv.cfg"]
)
def test_what_editors_and_tools_leave_does_not(folder, file):
    before = edition_of(write_game(folder))
    (folder / file).parent.mkdir(exist_ok=True)
    (folder / file).touch()
    assert edition_of(folder) == before
