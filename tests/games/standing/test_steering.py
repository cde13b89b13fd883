import math

import pytest

from tests.games.standing.table import NE, NW, SE, SW, E, N, S, Table, W


@pytest.fixture
def table():
    table = Table("ann bob cy").start()
    table.place("ann", 450, 200, W)
    return table


def replay(table, timeline):
    """Ann's facing after each (ms, buttons held from then on), and a second after the last."""
    now, facings = 0, []
    for at, buttons in timeline:
        table.wait(at - now)
        now = at
        table.hold("ann", buttons)
        facings.append(table["ann"].facing)
    table.wait(1000)
    return [*facings, table["ann"].facing]


@pytest.mark.parametrize(
    ("buttons", "facing"),
    [
        ("right", E),
        ("right down", SE),
        ("down", S),
        ("down left", SW),
        ("left", W),
        ("left up", NW),
        ("up", N),
        ("up right", NE),
        ("up down right", E),
    ],
)
def test_a_press_turns_at_once_and_moves_5_12_pixels_a_tick(table, buttons, facing):
    table.hold("ann", buttons)
    assert table.row("ann")["facing"] == table.row("ann")["moving"] == facing
    table.wait(160)
    angle = facing * math.pi / 4
    assert (table["ann"].x, table["ann"].y) == pytest.approx(
        (450 + 51.2 * math.cos(angle), 200 + 51.2 * math.sin(angle))
    )


def test_opposite_keys_cancel(table):
    table.hold("ann", "up down left right")
    table.wait(160)
    assert (table["ann"].x, table["ann"].y, table["ann"].facing) == (450, 200, W)


def test_a_tap_between_ticks_moves_one_tick_and_there_is_no_inertia(table):
    table.wait(3)
    table.tap("ann", "right")
    table.wait(500)
    assert (table["ann"].x, table["ann"].facing) == (pytest.approx(455.12), E)


@pytest.mark.parametrize(("buttons", "corner"), [("up left", (27, 27)), ("down right", (873, 603))])
def test_each_axis_stops_at_its_limit(table, buttons, corner):
    table.hold("ann", buttons)
    table.wait(4000)
    assert (table["ann"].x, table["ann"].y) == corner


def test_players_pass_through_each_other(table):
    table.place("bob", 500, 200)
    table.hold("ann", "right")
    table.wait(320)
    assert (table["ann"].x, table["bob"].x) == pytest.approx((552.4, 500))


def test_letting_go_of_a_diagonal_slightly_apart_keeps_the_aim(table):
    assert replay(table, [(0, "up right"), (200, "right"), (279, "")]) == [NE, NE, NE, NE]


def test_the_direction_still_held_after_80_ms_takes_the_aim(table):
    assert replay(table, [(0, "up right"), (200, "right"), (280, "")]) == [NE, NE, E, E]


def test_the_wait_ends_with_no_further_press(table):
    assert replay(table, [(0, "up right"), (200, "up")]) == [NE, NE, N]


def test_a_short_tap_from_a_diagonal_aim_turns_at_once(table):
    assert replay(table, [(0, "up right"), (200, ""), (400, "right"), (450, "")]) == [NE, NE, E, E, E]


def test_a_shot_during_the_wait_keeps_the_diagonal(table):
    assert replay(table, [(0, "up right"), (200, "right"), (230, "right fire")]) == [NE, NE, NE, NE]


def test_holding_fire_strafes_and_letting_go_turns(table):
    timeline = [(0, "fire"), (50, "fire down"), (210, "down")]
    assert replay(table, timeline) == [W, W, S, S]


@pytest.mark.parametrize(("let_go_at", "facing"), [(199, S), (200, W)])
def test_a_turn_tapped_during_a_tap_of_fire_is_made_afterwards_but_a_strafe_is_not(table, let_go_at, facing):
    timeline = [(0, "fire"), (20, "fire down"), (80, "fire"), (let_go_at, "")]
    assert replay(table, timeline) == [W, W, W, facing, facing]


def test_a_direction_that_arrives_with_fire_aims_the_shot(table):
    table.hold("ann", "down fire")
    assert table.view["bullets"] == [{"id": 0, "slot": 0, "x": 450, "y": 231, "facing": S}]
    assert table.row("ann")["locked"]


def test_buttons_held_through_the_start_apply_from_the_next_tick():
    table = Table("ann bob cy")
    table.hold("ann", "right fire")
    assert table.row("ann")["pressing"]
    table.start()
    x = table["ann"].x
    assert not table.view["bullets"]
    table.wait(16)
    assert table["ann"].x == pytest.approx(x + 5.12)
    assert [bullet["facing"] for bullet in table.view["bullets"]] == [E]


def test_buttons_held_while_out_do_nothing_until_revival():
    table = Table("ann bob cy dee", size=4).start()
    table.put_out("ann", by="bob")
    table.hold("ann", "left fire")
    table.wait(100)
    assert (table["ann"].x, table.view["bullets"]) == (200, [])
    table.leave("bob")
    x = table["ann"].x
    table.wait(16)
    assert table["ann"].x == pytest.approx(x - 5.12)
