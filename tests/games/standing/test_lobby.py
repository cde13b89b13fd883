import pytest

from pentapad.games.standing.arena import Arena
from tests.games.standing.table import NE, NW, SE, SW, Table


def won_by_ann(players="ann bob cy"):
    table = Table(players).start()
    for other in table.seated[1:]:
        table.put_out(other, by="ann")
    assert table.phase == "ended"
    return table


def test_a_joiner_takes_the_lowest_free_slot_and_waits_in_the_middle():
    table = Table("ann bob cy", size=5)
    table.leave("ann")
    table.join("dee")
    table.wait(60_000)
    assert table.phase == "lobby"
    assert table.row("dee") == {"slot": 0, "x": 450, "y": 315, "facing": 0, "hp": 2, "points": 0}
    assert table.note("dee") == "Waiting for 2 more"
    assert (table.game.terrain()["width"], table.game.terrain()["height"]) == (900, 630)


def test_the_last_of_three_seats_starts_a_count_from_five():
    table = Table("ann bob")
    table.wait(7)
    table.join("cy")
    assert table.note("cy") == "Get ready"
    for count in (5, 4, 3, 2, 1):
        assert table.view["countdown"] == count
        table.wait(999)
        assert table.view["countdown"] == count
        table.wait(1)
    assert table.phase == "playing"
    assert [event.to for event in table.events("YOU_SPAWNED")] == ["ann", "bob", "cy"]


def test_input_before_the_start_does_nothing():
    table = Table("ann bob cy")
    table.tap("ann", "left fire")
    table.wait(1000)
    assert (table.row("ann")["x"], table.row("ann")["facing"], table.view["bullets"]) == (450, 0, [])


def test_leaving_stops_the_count_and_the_next_starts_again_at_five():
    table = Table("ann bob cy")
    table.wait(4500)
    table.leave("bob")
    table.wait(1000)
    assert table.phase == "lobby"
    table.join("dee")
    assert table.view["countdown"] == 5


def test_a_lobby_that_all_have_left_has_ended_and_a_newcomer_gets_a_new_one():
    table = Table("ann")
    table.leave("ann")
    assert (table.phase, table.game.lobby_number) == ("ended", 1)
    table.join("bob")
    assert (table.phase, table.game.lobby_number, table.seated) == ("lobby", 2, ["bob"])


def test_start_points_go_in_join_order_with_scatter_and_face_the_middle():
    offsets = []
    for seed in range(100):
        table = Table("gone ann bob cy", size=5, seed=seed)
        table.leave("gone")
        table.join("dee", "eve")
        table.start()
        for player, (x, y) in zip(table.seated, [(90, 90), (810, 90), (450, 315), (90, 540), (810, 540)], strict=True):
            offsets += [table[player].x - x, table[player].y - y]
            assert table[player].health == 2
        assert [table[player].facing for player in ("ann", "bob", "dee", "eve")] == [SE, SW, NE, NW]
    assert -22.5 <= min(offsets) < -22 and 22 < max(offsets) <= 22.5


def test_a_latecomer_watches_and_takes_a_seat_given_up_in_the_countdown():
    table = Table("ann bob cy dee eve")
    assert (table.game.terrain()["queue"], table.note("dee")) == (["dee", "eve"], "Waiting for the next match")
    table.leave("eve")
    table.leave("ann")
    assert (table.seated, table.game.terrain()["queue"], table.phase) == (["bob", "cy", "dee"], [], "countdown")


def test_a_spectator_cannot_shoot():
    table = Table("ann bob cy dee").start()
    table.tap("dee", "fire")
    assert (table.view["bullets"], table.game.terrain()["queue"], table.game.status("dee").max_hp) == ([], ["dee"], 0)


def test_a_leavers_victims_come_back_before_the_end_is_checked():
    table = Table("ann bob cy").start()
    table.put_out("bob", by="ann")
    table.leave("ann")
    assert (table.phase, table.living) == ("playing", ["bob", "cy"])
    table.leave("bob")
    assert (table.phase, table.view["winner"]) == ("ended", 2)


def test_the_winner_stays_on_show_until_someone_presses_fire():
    table = won_by_ann()
    table.wait(60_000)
    assert (table.phase, table.view["winner"]) == ("ended", 0)
    assert table.game.terrain()["wins"] == {"ann": 1, "bob": 0, "cy": 0}
    assert (table.note("ann"), table.note("bob")) == ("You won! FIRE to play again", "FIRE to play again")
    table.tap("cy", "left")
    assert table.phase == "ended"
    table.tap("cy", "fire")
    assert (table.phase, table.seated, table.game.status("ann").score) == ("lobby", ["cy"], 1)


def test_fire_held_from_the_fight_does_not_queue():
    table = Table("ann bob cy").start()
    table.hold("ann", "fire")
    table.leave("bob")
    table.leave("cy")
    table.hold("ann", "fire up")
    assert table.game.terrain()["queue"] == []


def test_those_who_waited_play_next_once_the_winner_has_been_shown():
    table = Table("ann bob cy dee eve").start()
    table.leave("cy")
    table.leave("bob")
    table.join("bob")
    table.tap("ann", "fire")
    table.tap("ann", "fire")
    table.wait(2999)
    assert table.phase == "ended"
    table.wait(1)
    assert (table.seated, table.game.terrain()["queue"]) == (["dee", "eve", "bob"], ["ann"])


def test_pads_that_were_out_are_woken_so_that_they_can_ask_to_play_again():
    table = won_by_ann()
    table.leave("cy")
    table.game.take_events()
    table.wait(3000)
    assert [event.to for event in table.events("YOU_SPAWNED")] == ["bob"]


def test_wins_come_back_with_a_player():
    table = won_by_ann()
    table.join("ann", saved=table.leave("ann"))
    assert table.game.status("ann").score == 1


def test_bots_play_again_unasked():
    table = Table("bot1 bot2 bot3 bot4").start()
    table.put_out("bot2", by="bot1")
    table.put_out("bot3", by="bot1")
    table.wait(3000)
    assert (table.phase, table.game.lobby_number) == ("countdown", 2)


def test_a_person_takes_a_bots_seat_in_the_countdown():
    table = Table("bot1 bot2 bot3")
    table.wait(4000)
    table.join("ann")
    assert (table.seated, table.view["countdown"]) == (["bot1", "bot2", "ann"], 5)


def test_a_match_of_bots_alone_gives_way_to_a_person():
    table = Table("bot1 bot2 bot3").start()
    table.join("ann")
    table.leave("bot3")
    assert (table.seated, table.phase) == (["ann", "bot1", "bot2"], "countdown")


@pytest.mark.parametrize("bot_leaves_first", [False, True])
def test_a_person_takes_a_bots_place_in_a_match_but_never_a_persons(bot_leaves_first):
    table = Table("ann bob bot1").start()
    if bot_leaves_first:
        table.leave("bot1")
    table.join("cy", "dee")
    assert (table.phase, table.living, table.game.terrain()["queue"]) == ("playing", ["ann", "bob", "cy"], ["dee"])


def test_a_person_who_is_slow_to_press_fire_is_not_shut_out_by_bots():
    table = won_by_ann("ann bot1 bot2 bot3")
    table.wait(9000)
    assert (table.phase, table.seated) == ("playing", ["bot1", "bot2", "bot3"])
    table.tap("ann", "fire")
    assert (table.phase, table.seated[0]) == ("countdown", "ann")


def test_in_any_crowd_the_start_rings_keep_clear_of_the_tip_along_the_bottom():
    ring, tip = 46, 0.055  # as lobby.js draws them: in pixels, and as a part of the arena's height
    for players in range(2, 129):
        arena = Arena.to_fit(players)
        assert max(y for _, y in arena.start_points(players)) + ring < arena.height * (1 - tip)
