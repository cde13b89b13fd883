import pytest

from pentapad.games.tanks.arena import FOREST, ICE
from pentapad.games.tanks.party import PICKUP_KINDS, Pickup
from tests.games.tanks.board import block, bullets, hold, named, place, staged, tank, tap


def give(game, name, kind):
    piece = game.players[name].tank
    game.pickups.append(Pickup("gift", kind, piece.x, piece.y, gone_at=game.now + 100))
    game.advance(16)


@pytest.fixture
def duel():
    return staged(party=True, ann=(2, 2, "right"), bob=(8, 2, "up"))


def test_the_dead_return_in_three_seconds_protected_until_they_fire(duel):
    hold(duel, "ann", "fire")
    while tank(duel, "bob"):
        duel.advance(16)
    hold(duel, "ann")
    assert named(duel.take_events(), "YOU_DIED")[0]["respawnInMs"] == 3000
    duel.advance(3008)
    duel.hit(duel.players["bob"].tank, "ann")
    assert (tank(duel, "bob")["shield"], tank(duel, "bob")["hp"]) == (True, 3)
    tap(duel, "bob", "fire")
    assert "shield" not in tank(duel, "bob")


def test_protection_runs_out_within_three_seconds(duel):
    duel.join("cat", None)
    assert tank(duel, "cat")["shield"]
    duel.advance(3000)
    assert "shield" not in tank(duel, "cat")


def test_a_tank_heals_only_out_of_combat(duel):
    duel.hit(duel.players["bob"].tank, "ann")
    duel.advance(5000)
    duel.hit(duel.players["ann"].tank, "bob")
    duel.advance(9000)
    assert tank(duel, "bob")["hp"] == 2
    duel.advance(1100)
    assert tank(duel, "bob")["hp"] == 3


def test_a_shield_stops_bullets_until_it_wears_off(duel):
    give(duel, "bob", "shield")
    assert named(duel.take_events(), "PICKED_UP") == [
        {"playerId": "bob", "kind": "shield", "position": {"x": 8, "y": 2}}
    ]
    assert duel.status("bob").note == "Shield"
    hold(duel, "ann", "fire")
    duel.advance(7900)
    assert tank(duel, "bob")["hp"] == 3
    duel.advance(700)
    assert tank(duel, "bob")["hp"] < 3


def test_speed_makes_it_five_tiles_a_second(duel):
    give(duel, "ann", "speed")
    hold(duel, "ann", "down")
    duel.advance(2000)
    assert (place(duel, "ann"), tank(duel, "ann")["speed"]) == ((2, 12), 5)


def test_rapid_fire_keeps_three_bullets_in_the_air(duel):
    give(duel, "ann", "rapid")
    hold(duel, "ann", "down", "fire")
    duel.advance(1000)
    assert len(bullets(duel)) == 3


def test_repair_restores_every_hit_point(duel):
    duel.players["bob"].tank.hp = 1
    give(duel, "bob", "repair")
    assert tank(duel, "bob")["hp"] == 3


def test_every_kind_of_power_up_turns_up_and_old_ones_go(duel):
    seen, most = set(), 0
    for _ in range(40):
        duel.advance(6000)
        pickups = duel.view(None)["pickups"]
        seen, most = seen | {pickup["kind"] for pickup in pickups}, max(most, len(pickups))
    assert seen == set(PICKUP_KINDS)
    assert most <= 5


def test_a_tap_during_the_reload_is_not_lost():
    game = staged(party=True, ann=(2, 2, "right"), bob=(4, 2, "up"))
    tap(game, "ann", "fire")
    game.advance(50)
    tap(game, "ann", "fire")
    game.advance(1000)
    assert tank(game, "bob")["hp"] == 1


def test_forest_hides_a_tank_until_it_fires():
    game = staged(block(FOREST, range(6), range(6)), party=True, ann=(2, 2, "right"))
    assert tank(game, "ann")["hidden"]
    tap(game, "ann", "fire")
    assert "hidden" not in tank(game, "ann")
    game.advance(1000)
    assert tank(game, "ann")["hidden"]


def test_ice_carries_a_tank_on_while_it_turns_at_once():
    game = staged(block(ICE, range(24), range(24)), party=True, ann=(2, 2, "right"))
    hold(game, "ann", "right")
    game.advance(2000)
    tap(game, "ann", "down")
    assert (tank(game, "ann")["direction"], tank(game, "ann")["slide"]) == ("down", "right")
    game.advance(1500)
    assert place(game, "ann")[0] == pytest.approx(9.5, abs=0.1)
    assert "slide" not in tank(game, "ann")
