"""Run these with pytest."""

from pathlib import Path
from random import Random

from pentapad import Buttons
from pentapad.server.games.game import Setup
from pentapad.testing import check_game, load_game

KIND = load_game(Path(__file__).parent)


def test_it_stands_up_to_random_players():
    check_game(KIND)


def test_a_brush_paints_where_it_goes():
    game = KIND.new_game(Setup(Random(1)))
    game.join("ann", None)
    game.press("ann", Buttons(right=True))
    game.advance(1000)
    assert game.status("ann").score > 1
