"""What must hold on any board, whatever is ordered."""

import copy
import json
import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pentapad.games.flow import looks
from pentapad.games.flow.board import SHIELD_TICKS, SIGHT
from pentapad.games.flow.game import KIND
from pentapad.games.flow.grid import CELLS, PAD_STEPS, place_of
from pentapad.games.flow.maps import images
from pentapad.games.flow.messages import Narrator
from pentapad.games.flow.orders import Orders
from pentapad.games.flow.tick import DROP_LANDS, Report, flow, tick
from pentapad.testing import check_game
from tests.games.flow.boards import at, drawn_board, new_game, open_board, stroke
from tests.rigs.needs import ROOT

ORDERS = (Orders.clear, Orders.hill, Orders.base, Orders.moat, Orders.paradrop)
each_grid = pytest.mark.parametrize("grid", ["hex", "square"])
each_seed = pytest.mark.parametrize("seed", range(3))


def random_order(board, nation, rng):
    """(order, cells), mostly at the nation's own land, where it may do something."""
    own = [cell for cell in CELLS if board.owners[cell] == nation]
    cell = rng.choice(own if own and rng.random() < 0.9 else CELLS)
    if rng.random() < 0.6:
        return Orders.stroke, [cell, rng.choice([near for near in board.grid.neighbours[cell] if near is not None])]
    return rng.choice(ORDERS), [cell]


def stir(board, rng):
    """Each nation gives an order, and now and then finds an army."""
    for nation in board.living():
        order, cells = random_order(board, nation.id, rng)
        if board.owners[cells[0]] == nation.id and rng.random() < 0.2:
            board.troops[cells[0]] += 35
        order(Orders(board, nation), *cells)


def reachable(board, start):
    reached = {start}
    while more := {to for cell in reached for to in PAD_STEPS[cell].values() if board.land[to] != "~"} - reached:
        reached |= more
    return reached


def state_of(board):
    return board.land, board.owners, board.troops, board.wear, board.sites


@pytest.mark.parametrize("options", [{}, {"grid": "square", "fog": True, "base_presses": 1}], ids=str)
def test_it_passes_the_check_that_any_game_should_which_slices_time_in_two_ways(options):
    commands = [{"t": "dir", "cell": [2, 5], "dir": "e", "on": True}, {"t": "para", "cell": [4, 5]}]
    check_game(KIND, options=options, commands=commands, seeds=1, seconds=12)


@each_grid
@pytest.mark.parametrize("nations", range(1, 9))
def test_a_new_board_is_joined_with_plain_land_round_its_bases(grid, nations):
    for seed in range(3):
        board = drawn_board(grid, nations, seed)
        assert reachable(board, board.nations[1].home) == {cell for cell in CELLS if board.land[cell] != "~"}
        assert len(set(board.layout.bases)) == board.land.count("B") >= 8
        around = [near for base in board.layout.bases for near in board.grid.neighbours[base] if near is not None]
        assert {board.land[cell] for cell in around} == {"."}


@pytest.mark.parametrize(
    ("grid", "starts"),
    [("square", [(2, 5), (17, 9), (17, 5), (2, 9), (5, 2)]), ("hex", [(2, 5), (16, 9), (16, 5), (2, 9), (5, 2)])],
)
def test_the_starts_go_in_order(grid, starts):
    game = new_game("abcde", party=False, grid=grid)
    assert [place_of(nation.home) for nation in game.board.living()] == starts


@each_grid
@each_seed
def test_troops_are_whole_and_conserved_land_stays_joined_and_shielded_homes_stand(grid, seed):
    board, rng, moats = drawn_board(grid, (8, 5, 3)[seed], seed), Random(seed), 0
    water = board.land.count("~")
    while board.turn < SHIELD_TICKS - 1:
        stir(board, rng)
        if board.turn % 5 == 0:
            trial, report = copy.copy(board), Report()
            trial.troops = list(board.troops)
            attackers = sum(sum(forces.values()) for forces in flow(trial, report).values())
            assert sum(trial.troops) + attackers == sum(board.troops) + DROP_LANDS * len(report.drops)
        tick(board)
        assert all(type(troops) is int and troops >= 0 for troops in board.troops)
        assert all(board.owners[nation.home] == nation.id for nation in board.nations.values())
        if moats != (moats := board.land.count("~") - water):
            assert len(reachable(board, board.nations[1].home)) == len(CELLS) - water - moats
    assert moats > 3


@each_grid
def test_land_stays_joined_when_every_cell_is_asked_to_be_a_moat(grid):
    board = drawn_board(grid, 2, 1)
    for cell in Random(1).sample(CELLS, len(CELLS)):
        if board.land[cell] in ".h":
            board.hand_over(cell, 1, 30)
            Orders(board, board.nations[1]).moat(cell)
    assert board.land.count("~") > 100
    assert len(reachable(board, board.nations[1].home)) == len(CELLS) - board.land.count("~")


@each_grid
@each_seed
def test_the_order_of_cells_and_nations_changes_nothing(grid, seed):
    board, shuffled, rng, twin_rng = drawn_board(grid, 8, seed), drawn_board(grid, 8, seed), Random(seed), Random(seed)
    board.turn = shuffled.turn = SHIELD_TICKS - 50
    for turn in range(200):
        stir(board, rng)
        stir(shuffled, twin_rng)
        for nation in shuffled.living():
            nation.arrows = dict(Random(turn).sample(list(nation.arrows.items()), len(nation.arrows)))
        shuffled.nations = dict(reversed(shuffled.nations.items()))
        tick(board)
        tick(shuffled)
        shuffled.nations = dict(reversed(shuffled.nations.items()))
        assert state_of(board) == state_of(shuffled)


@each_grid
@each_seed
def test_mirrored_orders_keep_a_board_mirrored(grid, seed):
    board, rng = drawn_board(grid, 2, seed), Random(seed)
    opposite = {cell: images(board.grid, cell)[1] for cell in CELLS if board.land[cell] != "~"}
    for _ in range(500):
        order, cells = random_order(board, 1, rng)
        # Of two moats the first can forbid the second, and a tie between paying bases goes to the top left.
        payers = [board.troops[base] for base in board.bases_of(1)]
        is_fair = order is not Orders.moat and (order is not Orders.paradrop or len(set(payers)) == len(payers))
        if is_fair and all(cell in opposite for cell in cells):
            bonus = 20 * (board.owners[cells[0]] == 1 and rng.random() < 0.2)
            for nation, theirs in ((1, cells), (2, [opposite[cell] for cell in cells])):
                board.troops[theirs[0]] += bonus
                order(Orders(board, board.nations[nation]), *theirs)
        tick(board)
        for cell, image in opposite.items():
            ours = (board.land[cell], (0, 2, 1)[board.owners[cell]], board.troops[cell])
            assert ours == (board.land[image], board.owners[image], board.troops[image])
    assert board.owners.count(1) > 10 or not board.living()


@given(st.integers(1, 40), st.lists(st.integers(0, 30), max_size=5))
def test_a_base_costs_25_at_any_press_count_however_short_the_site_runs(presses, shortages):
    board, ann, *_ = open_board(base_presses=presses)
    site, payments = at(5, 5), []
    board.hand_over(site, 1, 0)
    for troops in [30, *shortages, *[30] * presses]:
        board.troops[site] = troops
        if board.land[site] != "b":
            assert ann.base(site)
            payments.append(troops - board.troops[site])
    assert (sum(payments), board.land[site]) == (25, "b")
    if not shortages:
        assert len(payments) == presses and payments == sorted(payments, reverse=True)
        assert payments[0] - payments[-1] <= 1


def stirred_game(grid, seed, **options):
    game, rng = new_game(("ann", "bob", "cy", "di"), seed=seed, grid=grid, **options), Random(seed)
    game.board.turn = SHIELD_TICKS - 60
    stroke(game, "ann", "right", "right", "right")  # ahead of her land
    for _ in range(120):
        stir(game.board, rng)
        game.advance(150)
        yield game


@each_grid
@each_seed
def test_a_fogged_view_is_the_same_whatever_lies_out_of_sight_and_the_tv_sees_nothing(grid, seed):
    rng, first = Random(seed), None
    for turn, game in enumerate(stirred_game(grid, seed, fog=True)):
        first = first or game.view(None)["board"]
        assert (game.view(None)["board"], game.view(None)["cursors"]) == (first, []) and set(first["owners"]) == {"0"}
        if turn % 20 < 19 or not game.nation_of("ann"):
            continue
        other, seen = copy.deepcopy(game), game.view("ann")
        board, report = other.board, other._sights.report
        mine = [place_of(cell) for cell in CELLS if board.owners[cell] == 1]
        for cell in CELLS:
            x, y = place_of(cell)
            is_hidden = all(abs(x - my_x) > SIGHT or abs(y - my_y) > SIGHT for my_x, my_y in mine)
            assert is_hidden == (seen["board"]["owners"][cell] == "?")
            if is_hidden:
                board.hand_over(cell, rng.choice([0, 2, 3]), rng.randrange(50))
                board.land[cell] = rng.choice(".hb~")
                report.streams[cell] = report.fights[cell] = 2
            if is_hidden or board.owners[cell] != 2:
                board.nations[2].arrows[cell] = rng.randrange(1, 16)
        other.hands["bob"].cursor.cell = rng.choice(CELLS)
        other._sights.forget()
        scores = {"scores": None, "nations": None}
        assert other.view("ann") | scores == seen | scores


@each_grid
@pytest.mark.parametrize("fog", [False, True])
def test_init_and_its_deltas_equal_a_new_init(grid, fog):
    narrator, known, kinds = None, {}, set()
    for game in stirred_game(grid, 1, fog=fog):
        narrator, view = narrator or Narrator(game.grid, {}), game.view("ann")
        for message in json.loads(json.dumps(narrator.news(view))):
            known = {} if message["t"] == "init" else known
            known |= {(cell["x"], cell["y"]): cell for cell in message.get("cells", ())}
            for x, y in message.get("hidden", ()):
                del known[x, y]
            kinds |= {key for cell in message.get("cells", ()) for key in cell}
        assert known == {(cell["x"], cell["y"]): cell for cell in Narrator(game.grid, {}).news(view)[0]["cells"]}
        shown = {
            place_of(cell): (int(owner), view["board"]["troops"][cell])
            for cell, owner in enumerate(view["board"]["owners"])
            if owner != "?"
        }
        assert {place: (cell["o"], cell["n"]) for place, cell in known.items()} == shown
    assert {"p", "b", "shield"} <= kinds


def test_the_protocols_colours_are_the_pages():
    script = (ROOT / "renderer/shared/looks.js").read_text("utf-8")
    assert tuple(re.findall("#[0-9a-f]{6}", script.split("const COLOURS")[1].split("];")[0])) == looks.COLOURS
    assert "COLOURS[(look + 3 * lap) % COLOURS.length]" in script
    assert len(re.findall(r'\["\w+", "M', script)) == looks.MARKINGS
