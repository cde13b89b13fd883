import itertools
import math

import pytest

from tests.games.standing.table import Table


def crowd(count):
    return Table(" ".join(f"p{number}" for number in range(count)), party=True)


def scores(table):
    return {player: table.game.status(player).score for player in table.seated}


def test_two_are_enough_and_more_join_without_stopping_the_count():
    table = Table("ann", party=True)
    assert (table.phase, table.note("ann")) == ("lobby", "Waiting for 1 more")
    table.join("bob")
    table.wait(3000)
    table.join("cy", "dee")
    table.leave("bob")
    assert set(scores(table).values()) == {0}
    table.wait(2000)
    assert table.living == ["ann", "cy", "dee"]


def test_a_room_that_emptied_starts_afresh():
    table = Table("ann", party=True)
    table.leave("ann")
    table.join("bob", "cy")
    assert table.start().living == ["bob", "cy"]


@pytest.mark.parametrize(("count", "size"), [(2, (900, 630)), (8, (900, 630)), (32, (1423, 996)), (128, (2624, 1837))])
def test_the_arena_fits_the_crowd(count, size):
    terrain = crowd(count).game.terrain()
    assert (terrain["width"], terrain["height"], len(terrain["seats"])) == (*size, count)


@pytest.mark.parametrize("count", [*range(2, 20), 50, 127, 128])
def test_everyone_starts_inside_and_apart(count):
    table = crowd(count).start()
    arena = table.game.lobby.match.arena
    points = [(table[player].x, table[player].y) for player in table.living]
    assert len(points) == count
    assert all(arena.clamp(*point) == point for point in points)
    assert min(math.dist(a, b) for a, b in itertools.combinations(points, 2)) > 110


def test_a_latecomer_joins_the_fight_and_the_arena_grows_but_never_shrinks():
    table = crowd(8).start()
    table.join("ann")
    assert (table["ann"].health, table.game.terrain()["width"]) == (2, 928)
    table.leave("ann")
    assert table.game.terrain()["width"] == 928


def test_leaving_and_returning_neither_heals_nor_revives():
    table = Table("ann bob cy dee", party=True).start()
    table.put_out("bob", by="ann")
    table["cy"].health = 1
    for player in ("bob", "cy"):
        table.join(player, saved=table.leave(player))
    assert (table["bob"].health, table["cy"].health, table.row("bob")["outBy"]) == (0, 1, 0)


def test_a_player_whose_eliminator_fell_meanwhile_returns_standing():
    table = Table("ann bob cy dee", party=True).start()
    table.put_out("bob", by="ann")
    saved = table.leave("bob")
    table.put_out("ann", by="cy")
    table.join("bob", saved=saved)
    assert table["bob"].health == 1


def test_when_time_runs_out_knockouts_and_standing_give_the_score():
    table = Table("ann bob cy dee", party=True).start()
    table.put_out("bob", by="ann")
    table.put_out("cy", by="ann")
    table.put_out("ann", by="dee")
    table.put_out("cy", by="dee")
    assert scores(table) == {"ann": 2, "bob": 1, "cy": 0, "dee": 3}


def test_the_winner_outscores_everyone_and_the_round_ends_after_three_seconds():
    table = Table("ann bob cy dee", party=True).start()
    for victim in ("bob", "cy"):
        table.put_out(victim, by="ann")
    table.put_out("ann", by="dee")
    table.leave("bob")
    table.leave("cy")
    assert scores(table) == {"ann": 2, "dee": 3}
    table.join("eve")
    table.tap("ann", "fire")
    assert [table.note(player) for player in ("ann", "dee", "eve")] == ["Out", "You won!", "Waiting for the next match"]
    assert table.game.status("eve").score == 0
    table.wait(2999)
    assert not table.events("ROUND_OVER")
    table.wait(60_000)
    assert len(table.events("ROUND_OVER")) == 1


def test_the_winner_outscores_those_who_left_as_well():
    table = Table("ann bob cy dee", party=True).start()
    for victim in ("bob", "cy"):
        table.put_out(victim, by="ann")
    assert scores(table)["ann"] == 3
    for leaver in ("ann", "bob", "cy"):
        table.leave(leaver)
    assert scores(table) == {"dee": 4}


def test_a_leaver_who_returns_while_the_winner_is_shown_keeps_their_points():
    table = Table("ann bob cy", party=True).start()
    table.put_out("bob", by="ann")
    saved = table.leave("ann")
    table.put_out("bob", by="cy")
    table.join("ann", saved=saved)
    assert (table.phase, table.game.status("ann").score, table.game.status("cy").score) == ("ended", 2, 3)


def test_the_match_is_under_way_once_the_countdown_has_ended():
    table = Table("ann", party=True)
    assert not table.game.is_under_way()
    table.join("bob")
    assert not table.game.is_under_way()
    assert table.start().game.is_under_way()
