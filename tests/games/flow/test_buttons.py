"""Five buttons, and a pointer beside them."""

import pytest

from pentapad.buttons import RELEASED, Buttons
from pentapad.games.flow.grid import place_of
from pentapad.games.flow.hand import NEW, PAINTING, POINTER, RING_OPEN
from tests.games.flow.boards import at, new_game, stroke, tap

HOME, BESIDE = at(2, 5), at(3, 5)
each_grid = pytest.mark.parametrize("grid", ["hex", "square"])


def cursor(game, player="ann"):
    _, cell, _, flags = next(row for row in game.view(None)["cursors"] if row[0] == player)
    return (*place_of(cell), flags)


def arrows(game, nation="1"):
    flat = game.view(None)["board"]["arrows"][nation]
    return {place_of(cell): game.grid.names(mask) for cell, mask in zip(flat[::2], flat[1::2], strict=True)}


def test_a_held_direction_moves_at_once_then_after_200_ms_then_every_125_and_stops_at_the_edge():
    game, seen = new_game(), []
    game.press("ann", Buttons(right=True))
    for ms in (199, 1, 124, 1, 125):
        game.advance(ms)
        seen.append(cursor(game)[0])
    assert seen == [3, 4, 4, 5, 6]
    game.press("ann", Buttons(right=True, up=True))
    game.advance(2000)
    assert cursor(game)[:2] == (6, 0)


@pytest.mark.parametrize(("grid", "ways"), [("square", "nnes"), ("hex", ["nw", "ne", "e", "sw"])])
def test_a_stroke_leaves_one_arrow_in_each_cell_and_troops_follow_it(grid, ways):
    game = new_game(grid=grid)
    for cell in (at(2, 3), at(3, 3), at(3, 4)):
        game.board.land[cell] = "."
    stroke(game, "ann", "left")
    tap(game, "ann", "right")
    assert cursor(game)[2] == 0
    stroke(game, "ann", "up", "up", "right", "down")
    assert arrows(game) == {place: [way] for place, way in zip([(2, 5), (2, 4), (2, 3), (3, 3)], ways, strict=True)}
    game.advance(3000)
    assert game.status("ann").score == 14


def test_a_newcomer_is_taught_until_a_stroke_leaves_their_own_land():
    game = new_game()
    tap(game, "ann", "right")
    stroke(game, "ann", "left")
    assert (cursor(game)[2], game.status("ann").note) == (NEW, "Hold FIRE and move out of your base")
    stroke(game, "ann", "up")
    assert (cursor(game)[2], game.status("ann").note) == (0, "")


@each_grid
@pytest.mark.parametrize(
    ("choices", "land", "troops"),
    [(["up"], "h", 18), (["down"], "~", 0), (["left"], ".", 17), (["left", "left"], "b", 5)],
)
def test_the_ring_builds(grid, choices, land, troops):
    game = new_game(grid=grid)
    game.board.hand_over(BESIDE, 1, 30)
    tap(game, "ann", "right")
    for choice in choices:
        tap(game, "ann", "fire")
        assert cursor(game)[2] & RING_OPEN
        game.press("ann", Buttons(**{choice: True}))
        game.advance(140)
        game.press("ann", RELEASED)
    seen = game.view(None)["board"]
    assert (seen["land"][BESIDE], seen["troops"][BESIDE], cursor(game)) == (land, troops, (3, 5, NEW))


@each_grid
def test_the_ring_drops_troops_and_clears_arrows_and_a_refused_choice_only_moves(grid):
    game = new_game(grid=grid)
    stroke(game, "ann", "right")
    tap(game, "ann", "left", "fire", "fire")
    assert arrows(game) == {}
    tap(game, "ann", "fire", "up")
    assert cursor(game) == (2, 4, 0)
    tap(game, "ann", "fire", "right")
    game.advance(150)
    seen = game.view(None)["board"]
    assert (seen["troops"][at(2, 4)], seen["troops"][HOME], seen["drops"]) == (10, 5, [HOME, at(2, 4)])


@pytest.mark.parametrize(("held_ms", "wait_ms", "is_open"), [(300, 1499, True), (300, 1500, False), (301, 0, False)])
def test_only_a_tap_opens_the_ring_and_not_for_long(held_ms, wait_ms, is_open):
    game = new_game()
    game.press("ann", Buttons(fire=True))
    game.advance(held_ms)
    game.press("ann", RELEASED)
    game.advance(wait_ms)
    assert cursor(game)[2] == NEW | RING_OPEN * is_open


def test_holding_fire_closes_the_ring_and_paints():
    game = new_game()
    tap(game, "ann", "fire")
    game.press("ann", Buttons(fire=True))
    game.advance(2000)
    game.press("ann", RELEASED)
    assert cursor(game)[2] == NEW
    tap(game, "ann", "fire")
    stroke(game, "ann", "right")
    assert (arrows(game), game.board.drops) == ({(2, 5): ["e"]}, [])


def test_a_long_press_keeps_painting_for_a_pad_that_presses_one_button_at_a_time():
    game = new_game(grid="square")
    game.press("ann", Buttons(fire=True))
    game.advance(1000)
    game.press("ann", RELEASED)
    tap(game, "ann", "up")
    assert cursor(game)[2] == PAINTING
    tap(game, "ann", "fire", "down")
    assert (arrows(game), cursor(game)) == ({(2, 5): ["n"]}, (2, 5, 0))


def point(game, x, y, way="e", on=True):
    game.command("ann", {"t": "dir", "cell": [x, y], "dir": way, "on": on})


def test_a_pointer_is_at_once_until_a_person_uses_a_pad_and_then_keeps_a_pads_pace():
    game = new_game(("ann", "bob", "bot"), bots={"bot"}, grid="square")
    game.board.land[:] = [kind.replace("~", ".") for kind in game.board.land]
    tap(game, "bot", "up")
    point(game, 10, 10)
    point(game, 10, 10, "s")
    point(game, 10, 10, "e", on=False)
    assert (arrows(game), cursor(game)) == ({(10, 10): ["s"]}, (10, 10, POINTER))

    tap(game, "bob", "up")
    game.command("ann", {"t": "clear", "cell": [10, 10]})
    point(game, 12, 11)
    point(game, 12, 11, "n")
    point(game, 13, 11)
    seen = []
    for ms in (599, 1, 199, 1):
        game.advance(ms)
        seen.append(sum(map(len, arrows(game).values())))
    assert seen == [0, 2, 2, 3]


def test_only_64_orders_wait():
    game = new_game(grid="square")
    game.board.land[:] = [kind.replace("~", ".") for kind in game.board.land]
    tap(game, "bob", "up")
    for number in range(100):
        point(game, number % 10, 7 + number // 20, "sn"[number // 10 % 2])
    game.advance(60_000)
    assert cursor(game)[:2] == (3, 10)


@pytest.mark.parametrize(
    "message",
    [
        {"t": "clear"},
        {"t": "clear", "cell": [20, 0]},
        {"t": "clear", "cell": [-1, 0]},
        {"t": "clear", "cell": [True, 0]},
        {"t": ["clear"], "cell": [1, 1]},
        {"t": "dance", "cell": [1, 1]},
        {"t": "dir", "cell": [1, 1], "dir": "n", "on": True},
        {"t": "dir", "cell": [1, 1], "dir": "e", "on": 1},
    ],
    ids=str,
)
def test_a_malformed_order_is_ignored(message):
    game = new_game()
    before = game.view(None)
    game.command("ann", message)
    assert game.view(None) == before
