"""The tick and the orders, in worked cases."""

import pytest

from pentapad.games.flow.tick import tick
from tests.games.flow.boards import HOMES, at, open_board

HERE, EAST, WEST, NORTH = at(5, 5), at(6, 5), at(4, 5), at(5, 4)


def ticks(board, count):
    return [tick(board) for _ in range(count)][-1]


def test_the_maps_bases_grow_ten_times_as_fast_as_anything_else_and_nothing_past_full():
    board, *_ = open_board()
    board.hand_over(HERE, 1, 1)
    board.hand_over(EAST, 1, 1)
    board.land[EAST] = "b"
    ticks(board, 39)
    assert [board.troops[cell] for cell in (HOMES[0], HERE, EAST, WEST)] == [29, 1, 1, 0]
    ticks(board, 41)
    assert [board.troops[cell] for cell in (HOMES[0], HERE, EAST, WEST)] == [30, 3, 3, 0]


@pytest.mark.parametrize(
    ("troops", "arrows", "each"), [(10, 1, 3), (2, 1, 1), (1, 1, 0), (3, 3, 0), (30, 3, 8), (4, 3, 1)]
)
def test_an_arrow_carries_a_quarter_of_what_is_spare_or_its_share(troops, arrows, each):
    board, ann, *_ = open_board()
    board.hand_over(HERE, 1, troops)
    targets = [EAST, WEST, NORTH][:arrows]
    for target in targets:
        ann.arrow(HERE, board.grid.direction(HERE, target), True)
    tick(board)
    assert [board.troops[cell] for cell in (HERE, *targets)] == [troops - each * arrows, *[each] * arrows]


def test_arrows_wait_for_their_cell_and_shut_at_a_full_one():
    board, ann, *_ = open_board()
    ann.stroke(HERE, EAST)
    board.hand_over(HERE, 2, 9)
    assert not tick(board).streams
    board.hand_over(HERE, 1, 9)
    board.hand_over(EAST, 1, 29)
    ticks(board, 2)
    assert (board.troops[HERE], board.troops[EAST]) == (7, 31)


def test_an_arrow_removes_the_one_back_and_none_leads_into_water_or_off_the_board():
    board, ann, *_ = open_board("hex")
    board.land[NORTH] = "~"
    done = [ann.stroke(HERE, EAST), ann.stroke(EAST, HERE), ann.stroke(HERE, NORTH), ann.stroke(NORTH, HERE)]
    assert (done, ann.arrow(0, 1, True)) == ([True, True, False, False], False)
    assert {cell: board.grid.names(mask) for cell, mask in ann.nation.arrows.items()} == {EAST: ["w"]}


@pytest.mark.parametrize(
    ("land", "defenders", "ours", "theirs", "after"),
    [
        (".", 0, 1, 0, (1, 1, 0)),
        (".", 3, 3, 0, (3, 0, 0)),
        (".", 3, 4, 0, (1, 1, 0)),
        ("h", 3, 2, 0, (3, 2, 1)),
        ("h", 3, 5, 0, (3, 0, 0)),
        ("b", 10, 20, 0, (3, 0, 0)),
        ("b", 10, 21, 0, (1, 1, 0)),
        (".", 1, 9, 5, (1, 3, 0)),
        (".", 1, 5, 5, (3, 1, 0)),
    ],
)
def test_combat(land, defenders, ours, theirs, after):
    board, ann, bob, _ = open_board()
    board.land[HERE] = land
    board.hand_over(HERE, 3, defenders)
    for orders, cell, force in ((ann, WEST, ours), (bob, EAST, theirs)):
        board.hand_over(cell, orders.nation.id, 4 * force + 1)
        orders.stroke(cell, HERE)
    tick(board)
    assert (board.owners[HERE], board.troops[HERE], board.wear[HERE]) == after


def test_a_nation_lives_on_a_finished_base_and_its_land_empties_when_the_last_falls():
    board, ann, bob, _ = open_board()
    board.hand_over(HERE, 2, 30)
    bob.base(HERE)
    bob.base(HERE)
    board.hand_over(NORTH, 2, 30)
    bob.base(NORTH)
    for base, beside, fallen in ((HOMES[1], HOMES[1] - 1, []), (HERE, WEST, [2])):
        board.hand_over(beside, 1, 300)
        ann.stroke(beside, base)
        assert tick(board).fallen == fallen
    assert (board.owners.count(2), board.troops[NORTH], board.sites) == (0, 0, {})


def test_a_hill_needs_a_full_plain_cell_of_your_own_that_is_no_site():
    board, ann, bob, _ = open_board()
    board.hand_over(HERE, 1, 29)
    board.hand_over(EAST, 1, 50)
    ann.base(EAST)
    assert not any([ann.hill(HERE), ann.hill(EAST), ann.base(HERE), bob.base(EAST)])
    board.troops[HERE] = 42
    assert [bob.hill(HERE), ann.hill(HERE), ann.hill(HERE)] == [False, True, False]
    assert (board.land[HERE], board.troops[HERE]) == ("h", 30)


def test_a_site_keeps_back_what_it_owes_and_one_that_is_short_owes_the_rest():
    board, ann, *_ = open_board()
    board.hand_over(HERE, 1, 30)
    ann.base(HERE)
    assert board.troops[HERE] == 17
    ann.stroke(HERE, EAST)
    ticks(board, 20)
    assert board.troops[HERE] == 12
    board.troops[HERE] = 5
    ann.base(HERE)
    assert (board.land[HERE], board.troops[HERE]) == (".", 0)
    board.troops[HERE] = 9
    ann.base(HERE)
    assert (board.land[HERE], board.troops[HERE]) == ("b", 2)


def test_a_moat_takes_everyones_arrows_and_a_paradrop_on_its_way_with_it():
    board, ann, bob, _ = open_board()
    board.hand_over(HERE, 1, 30)
    ann.stroke(HERE, EAST)
    bob.stroke(WEST, HERE)
    board.troops[HOMES[0]] = 30
    assert [bob.paradrop(HERE), ann.moat(HOMES[0]), ann.moat(HERE), ann.moat(HERE)] == [True, False, True, False]
    tick(board)
    assert (board.land[HERE], board.owners[HERE], board.troops[HERE]) == ("~", 0, 0)
    assert ann.nation.arrows == bob.nation.arrows == {}


def test_the_strongest_other_base_pays_for_a_paradrop_and_the_next_must_wait():
    board, ann, *_ = open_board()
    for cell, troops in ((HERE, 25), (EAST, 25), (WEST, 29)):
        board.land[cell] = "b"
        board.hand_over(cell, 1, troops)
    assert [ann.paradrop(WEST), ann.paradrop(NORTH)] == [True, False]
    assert [board.troops[cell] for cell in (HERE, EAST, WEST)] == [10, 25, 29]
    ticks(board, 19)
    assert (board.troops[WEST], ann.paradrop(NORTH)) == (39, False)
    tick(board)
    assert [ann.paradrop(WEST), ann.paradrop(NORTH)] == [False, True]


def test_a_paradrop_needs_fifteen_troops_and_land_that_is_in_sight_and_not_shielded():
    board, ann, bob, _ = open_board(fog=True)
    bob.nation.shield_until = 400
    board.hand_over(HOMES[1] - 1, 1, 1)
    board.land[at(1, 1)] = "~"
    assert not any(ann.paradrop(cell) for cell in (at(3, 0), at(1, 1), HOMES[1]))
    board.troops[HOMES[0]] = 14
    assert not ann.paradrop(at(2, 2))
    board.troops[HOMES[0]] = 15
    assert ann.paradrop(at(2, 2))
