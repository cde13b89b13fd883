import pytest

from pentapad.games.standing.bullets import touches
from pentapad.games.standing.fighter import Fighter
from pentapad.server.games.game import Event
from tests.games.standing.table import SE, E, S, Table, W

FEEDBACK = ("YOU_HIT", "YOU_DIED", "YOU_SPAWNED")


@pytest.fixture
def table():
    table = Table("ann bob cy dee eve", size=5).start()
    for column, player in enumerate(table.seated):
        table.place(player, 100 + 100 * column, 580, S)
    table.place("ann", 100, 100, E)
    return table


def test_a_tap_fires_at_once_31_pixels_ahead_and_the_bullet_flies_9_6_a_tick(table):
    table.wait(5)
    table.tap("ann", "fire")
    assert table.view["bullets"] == [{"id": 0, "slot": 0, "x": 131, "y": 100, "facing": E}]
    assert (table.view["stepAge"], table.row("ann")["reloadMs"]) == (5, 1500)
    table.hold("ann", "down")
    table.wait(160)
    assert [(bullet["x"], bullet["y"]) for bullet in table.view["bullets"]] == [(227, 100)]


def test_the_reload_takes_1500_ms(table):
    table.tap("ann", "fire")
    table.wait(1499)
    table.tap("ann", "fire")
    table.wait(1)
    assert table.game.lobby.match.shots == 1
    table.tap("ann", "fire")
    assert table.game.lobby.match.shots == 2


@pytest.mark.parametrize(("at", "shots"), [(700, 1), (1304, 1), (1305, 2)])
def test_a_tap_during_the_reload_is_dropped_unless_within_200_ms_of_the_tick_that_ends_it(table, at, shots):
    table.tap("ann", "fire")
    table.wait(at)
    table.tap("ann", "fire")
    table.wait(4000)
    assert table.game.lobby.match.shots == shots


def test_held_fire_shoots_after_each_reload(table):
    table.hold("ann", "fire")
    table.wait(3008)  # 94 ticks are the first to pass 1500 ms
    assert [bullet["id"] for bullet in table.view["bullets"]] == [2]


def test_bullet_ids_wrap(table):
    table.game.lobby.match.shots = 65535
    table.tap("ann", "fire")
    table.tap("bob", "fire")
    assert [bullet["id"] for bullet in table.view["bullets"]] == [65535, 0]


def test_a_bullet_that_has_left_the_arena_hits_nobody(table):
    table.place("ann", 861, 100, E)
    table.place("bob", 873, 100, E)  # the tip reaches x = 901, and the bullet goes from 892 to 901.6
    table.tap("ann", "fire")
    table.wait(16)
    assert (table.view["bullets"], table["bob"].health) == ([], 2)


def test_a_bullet_falls_after_1500_pixels_in_a_large_arena():
    table = Table("ann bob", party=True, arena_for=128).start()
    table.place("ann", 100, 1000, E)
    table.tap("ann", "fire")
    table.wait(156 * 16)
    assert table.view["bullets"]
    table.wait(16)
    assert not table.view["bullets"]


@pytest.mark.parametrize(
    ("facing", "x", "y", "hit"),
    [
        (E, 0, 0, True),  # inside, and further than 4 from every edge
        (E, 31.9, 0, True),  # the tip is pushed out to 28
        (E, 32, 0, False),
        (E, -13.7, 0, True),  # the rear corners are pushed out to (-9.8, 9.6)
        (E, -13.9, 0, False),
        (E, -9.8, 13.5, True),
        (E, -9.8, -13.5, True),
        (E, -13, 13, False),  # 4.7 from the corner
        (E, 20, 6, True),  # the side is at y = 2.03 here
        (E, 20, 6.3, False),
        (S, 0, 31.9, True),
        (S, 20, 0, False),
        (W, -31.9, 0, True),
        (SE, 22.5, 22.5, True),
        (SE, 22.7, 22.7, False),
        (SE, 15, -15, False),
    ],
)
def test_the_target_is_the_turned_triangle(facing, x, y, hit):
    assert touches(300 + x, 200 + y, Fighter("ann", 0, 300, 200, facing)) is hit


def test_two_hits_put_a_player_out_and_the_pad_hears_of_each(table):
    table.place("bob", 300, 100)
    table.hold("ann", "fire")
    table.wait(400)
    assert table.game.take_events() == [
        Event("YOU_HIT", {"hpRemaining": 1, "shotBy": "ann"}, "bob", "shotBy"),
        Event("PLAYER_HIT", {"playerId": "bob", "by": "ann", "x": 300, "y": 100}),
    ]
    assert not table.view["bullets"]
    table.wait(1500)
    assert table.game.take_events() == [
        Event("YOU_DIED", {"respawnInMs": 0, "killedBy": "ann"}, "bob", "killedBy"),
        Event("PLAYER_OUT", {"playerId": "bob", "by": "ann", "x": 300, "y": 100}),
    ]
    assert (table.row("bob")["hp"], table.row("bob")["outBy"]) == (0, 0)
    assert table.game.status("bob")[1:5] == (0, 2, None, "Out until {who} falls")
    assert table.game.status("bob").who == "ann"
    table.wait(1600)
    assert table.view["bullets"][0]["x"] > 330  # it passed through the place where Bob fell


def test_a_bullet_hits_everyone_it_touches_but_never_its_owner(table):
    table.place("bob", 320, 127)  # either side of a line in the grid of neighbours
    table.place("cy", 320, 129)
    table.place("ann", 100, 128)
    table.tap("ann", "fire")
    table.wait(16)
    table.place("ann", 160, 128)
    table.wait(500)
    assert [table[player].health for player in ("ann", "bob", "cy")] == [2, 1, 1]


def test_of_two_fatal_bullets_in_a_tick_the_older_counts_and_both_are_spent(table):
    table.place("bob", 300, 100, health=1)
    table.place("cy", 100, 100)
    table.tap("cy", "fire")
    table.tap("ann", "fire")
    table.wait(400)
    assert [event.data["killedBy"] for event in table.events(*FEEDBACK)] == ["cy"]
    assert (table["bob"].health, table.view["bullets"]) == (0, [])


def test_only_the_victims_of_whoever_falls_come_back_with_one_health(table):
    table.put_out("bob", by="ann")
    table.put_out("cy", by="ann")
    table.put_out("dee", by="eve")
    table.game.take_events()
    table.put_out("ann", by="eve")
    assert {player: table[player].health for player in table.living} == {"bob": 1, "cy": 1, "eve": 2}
    assert [(event.name, event.to) for event in table.events(*FEEDBACK)] == [
        ("YOU_DIED", "ann"),
        ("YOU_SPAWNED", "bob"),
        ("YOU_SPAWNED", "cy"),
    ]


def test_two_who_put_each_other_out_in_one_tick_both_return(table):
    table.place("ann", 100, 100, E, health=1)
    table.place("bob", 300, 100, W, health=1)
    table.tap("ann", "fire")
    table.tap("bob", "fire")
    table.wait(400)
    assert [event.name for event in table.events("PLAYER_OUT", "PLAYER_BACK")] == 2 * ["PLAYER_OUT"] + 2 * [
        "PLAYER_BACK"
    ]
    assert table["ann"].health == table["bob"].health == 1


def test_a_bullet_outlives_its_owner(table):
    table.place("bob", 300, 100, health=1)
    table.tap("ann", "fire")
    table.leave("ann")
    table.wait(400)
    assert table.row("bob")["hp"] == 0
    assert "outBy" not in table.row("bob")


def test_nobody_wins_when_the_last_two_fall_to_the_bullets_of_those_who_left():
    table = Table("ann bob cy", size=3).start()
    table.place("ann", 100, 100, E)
    table.place("bob", 300, 100, health=1)
    table.place("cy", 300, 100, health=1)
    table.tap("ann", "fire")
    table.leave("ann")
    table.wait(400)
    assert (table.phase, table.living, table.view.get("winner")) == ("ended", [], None)


def test_revival_points_fill_their_rectangle(table):
    match = table.game.lobby.match
    points = []
    for _ in range(3000):
        match.spawn(table["ann"], 1)
        points.append((table["ann"].x, table["ann"].y))
    xs, ys = zip(*points, strict=True)
    assert 45 <= min(xs) < 47 and 853 < max(xs) <= 855
    assert 45 <= min(ys) < 47 and 583 < max(ys) <= 585
