"""Boards set out by hand, and games to press buttons in."""

from random import Random

from pentapad.buttons import RELEASED, Buttons
from pentapad.games.flow.board import Board, Nation
from pentapad.games.flow.grid import CELLS, GRIDS, WIDTH
from pentapad.games.flow.maps import Layout, draw
from pentapad.games.flow.orders import Orders
from pentapad.games.flow.play import Flow
from pentapad.games.flow.tick import TICK_MS
from pentapad.server.games.game import Setup

HOMES = [0, WIDTH - 1, len(CELLS) - 1]


def at(x, y):
    return y * WIDTH + x


def open_board(grid="square", **board_options):
    """Plain land with three nations in its corners and no shields. Returns it, and each nation's orders."""
    board = Board(GRIDS[grid], Layout("".join("B" if cell in HOMES else "." for cell in CELLS), HOMES))
    for number in (1, 2, 3):
        board.found(Nation(number, number))
        board.nations[number].shield_until = 0
    return board, *(Orders(board, nation, **board_options) for nation in board.nations.values())


def drawn_board(grid, nations, seed):
    board = Board(GRIDS[grid], draw(GRIDS[grid], nations, Random(seed)))
    for number in range(1, nations + 1):
        board.found(Nation(number, number))
    return board


def new_game(players=("ann", "bob"), party=True, bots=(), looks=None, seed=1, **options):
    game = Flow(Setup(Random(seed), party, options=options, ids=iter(()), bots=bots, looks=looks or {}))
    for player in players:
        game.join(player, None)
    game.take_events()
    return game


def tap(game, player, *buttons, fire=False):
    for button in buttons:
        game.press(player, Buttons(**{"fire": fire, button: True}))
        game.press(player, Buttons(fire=fire))
    game.press(player, RELEASED)


def stroke(game, player, *directions):
    game.press(player, Buttons(fire=True))
    tap(game, player, *directions, fire=True)


def capture(game, attacker, cell):
    """By the rules: an army appears beside the cell and marches in."""
    board, nation = game.board, game.nation_of(attacker)
    for other in board.living():
        other.shield_until = 0
    beside = next(near for near in board.grid.neighbours[cell] if near is not None and board.land[near] != "~")
    board.hand_over(beside, nation.id, 400)
    Orders(board, nation).stroke(beside, cell)
    game.advance(TICK_MS)
    assert board.owners[cell] == nation.id
    nation.arrows.clear()
