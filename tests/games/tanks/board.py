"""Small hand-set tank games for the tests."""

from random import Random

from pentapad.buttons import Buttons
from pentapad.games.tanks.game import KIND
from pentapad.server.games.game import Setup


def terrain(cells=None, size=24):
    """Open ground, but for {(x, y): tile}."""
    tiles = [[(cells or {}).get((x, y), 0) for x in range(size)] for y in range(size)]
    return {"width": size, "height": size, "tiles": tiles}


def block(tile, columns, rows):
    return {(x, y): tile for x in columns for y in rows}


def staged(cells=None, party=False, teams=None, **places):
    """staged(ann=(2, 2, "right")): those players, there, with no spawn protection."""
    game = KIND.new_game(Setup(Random(1), party, terrain(cells), teams or {}))
    for name, (x, y, direction) in places.items():
        game.join(name, None)
        piece = game.players[name].tank
        game.arena.remove(piece)
        piece.x, piece.y, piece.direction, piece.protected_until = round(x * 1000), round(y * 1000), direction, 0
        game.arena.add(piece)
    return game


def hold(game, name, *buttons):
    game.press(name, Buttons(**dict.fromkeys(buttons, True)))


def tap(game, name, button):
    hold(game, name, button)
    hold(game, name)


def tank(game, name):
    return next((row for row in game.view(None)["tanks"] if row["playerId"] == name), None)


def place(game, name):
    return tank(game, name)["x"], tank(game, name)["y"]


def bullets(game):
    return game.view(None)["bullets"]


def named(events, name):
    return [event.data for event in events if event.name == name]
