"""Who is in which nation, what they score, and what their pads feel."""

from collections import Counter

import pytest

from pentapad.buttons import RELEASED, Buttons
from pentapad.games.flow.board import Drop
from pentapad.games.flow.looks import colour_of
from pentapad.server.games.game import NEW_TERRAIN, ROUND_OVER, Refused
from tests.games.flow.boards import at, capture, new_game, stroke
from tests.server.rooms.stage import Stage

EIGHT = [f"p{number}" for number in range(8)]


def felt(game, player):
    return [(event.name, event.data) for event in game.take_events() if event.to == player]


def conquer(game, attacker, victim):
    capture(game, attacker, game.nation_of(victim).home)


def test_128_make_eight_nations_of_16_in_colours_of_their_own():
    players = [f"p{number}" for number in range(128)]
    game = new_game(players, looks=dict.fromkeys(players, 8) | {"p1": 21})
    view = game.view(None)
    assert Counter(row[2] for row in view["scores"]) == dict.fromkeys(range(1, 9), 16)
    assert {row[1] for row in view["scores"]} == {10}
    assert [nation["look"] for nation in view["nations"]][:2] == [8, 1]
    assert len({colour_of(nation["look"]) for nation in view["nations"]}) == 8


def test_a_latecomer_adopts_then_founds_and_scores_only_what_is_gained_since():
    game = new_game(("ann", "bob"))
    stroke(game, "bob", "left")
    game.advance(1000)
    nation, saved = game.nation_of("bob"), game.leave("bob")
    game.join("cy", None)
    game.join("di", None)
    assert (game.nation_of("cy"), game.status("cy").score, game.status("di").score) == (nation, 0, 10)
    stroke(game, "cy", "up")
    game.advance(2000)
    game.join("bob", saved)
    assert [game.status(player).score for player in ("cy", "bob")] == [1, 12]
    assert [row[:2] for row in game.view(None)["scores"]] == [["ann", 10], ["cy", 1], ["di", 10], ["bob", 12]]


def test_the_fallen_start_again_from_nothing_in_the_weakest_nation_and_the_last_to_fall_ends_the_round():
    game = new_game(("ann", "bob", "cy"))
    conquer(game, "ann", "bob")
    assert felt(game, "bob") == [("YOU_DIED", {"respawnInMs": 3000, "killedBy": "ann"})]
    assert (game.status("bob").score, game.status("bob").back_in_ms) == (0, 3000)
    assert "join another" in game.status("bob").note
    stroke(game, "bob", "up")
    game.advance(3000)
    assert (game.nation_of("bob"), game.status("bob").score) == (game.nation_of("cy"), 0)
    assert felt(game, "bob")[0][0] == "YOU_SPAWNED"

    conquer(game, "ann", "cy")
    assert ROUND_OVER in game.take_events()
    game.advance(20_000)
    game.join("late", None)
    assert [(game.status(player).score > 0, game.status(player).note) for player in ("ann", "cy")] == [
        (True, "Your nation has won!"),
        (False, "Your nation has fallen"),
    ]
    assert (game.view(None)["winner"], game.status("late").score) == (1, 0)


def test_losses_are_felt_sparingly():
    game = new_game()
    home = game.nation_of("bob").home
    cells = [near for near in game.board.grid.neighbours[home] if near is not None]
    hits = []
    for cell in cells * 10:
        game.board.hand_over(cell, 2, 1)
        game.board.drops.append(Drop(1, 0, cell))
        game.advance(150)
        hits += felt(game, "bob")
    assert hits == [("YOU_HIT", {"hpRemaining": 1, "shotBy": "ann"})] * 2


def test_under_classic_rules_the_fallen_watch_and_a_new_board_follows_ten_seconds_after_a_win():
    game = new_game(("ann", "bob", "cy"), party=False)
    conquer(game, "ann", "bob")
    game.join("bob", game.leave("bob"))
    game.advance(6000)
    assert (game.nation_of("bob"), game.status("bob").note) == (None, "Watching until the next board")
    conquer(game, "ann", "cy")
    game.join("di", None)
    game.advance(9999)
    assert (game.view(None)["nextInMs"], game.status("di").note) == (1, "A new board is coming")
    game.take_events()
    game.advance(1)
    assert NEW_TERRAIN in game.take_events()
    assert sorted(row[1:] for row in game.view(None)["scores"]) == [[10, nation] for nation in (1, 2, 3, 4)]


def test_under_classic_rules_a_ninth_is_refused_unless_a_bot_has_left_a_nation():
    game = new_game(EIGHT, party=False, bots={"p7"})
    game.advance(150)
    saved, bots_nation = game.leave("p0"), game.nation_of("p7")
    with pytest.raises(Refused, match="no free base"):
        game.join("late", None)
    game.leave("p7")
    game.join("late", None)
    game.join("p0", saved)
    assert (game.nation_of("late"), game.nation_of("p0").id) == (bots_nation, 1)


def test_under_classic_rules_a_deserted_board_is_not_left_full_for_ever():
    game = new_game(EIGHT, party=False)
    game.advance(150)
    for player in EIGHT:
        game.leave(player)
    game.join("late", None)
    assert [nation["id"] for nation in game.view(None)["nations"]] == [1]


def test_those_who_had_to_watch_are_first_on_the_next_board():
    game = new_game(EIGHT, party=False)
    conquer(game, "p0", "p1")
    game.board.hand_over(game.board.layout.bases[1], 0, 0)
    game.join("ninth", None)
    for victim in (*EIGHT[2:], "ninth"):
        conquer(game, "p0", victim)
    game.advance(10_000)
    assert [player for player in game.hands if not game.nation_of(player)] == ["p0"]


def test_in_a_room_a_person_and_three_bots_start_on_an_even_board_and_the_winner_is_crowned():
    stage = Stage(game="flow", rules="party", bots=4, round_seconds=30)
    stage.run(5000)
    ann = stage.join("Ann")
    stage.run(500)
    view = stage.tv.state
    assert sorted((nation["worth"], nation["bot"]) for nation in view["nations"]) == [(10, False), *[(10, True)] * 3]
    assert [nation["look"] for nation in view["nations"] if not nation["bot"]] == [ann.look]
    stage.play_for(30_100, ann)
    assert stage.podium()[-1] == ("Ann", 10, 4)


@pytest.mark.parametrize("is_away", [False, True])
def test_under_classic_rules_no_coming_and_going_gives_the_fallen_a_new_nation(is_away):
    game = new_game(("ann", "bob", "cy"), party=False)
    home, saved = game.nation_of("bob").home, game.leave("bob") if is_away else None
    capture(game, "ann", home)
    for _ in range(3):
        game.join("bob", saved or game.leave("bob"))
        assert game.nation_of("bob") is None
        saved = None


def test_someone_whose_nation_fell_while_they_were_away_joins_a_survivor_even_if_its_number_is_in_use_again():
    game = new_game(EIGHT[:4])
    game.advance(150)
    home, saved = game.nation_of("p1").home, game.leave("p1")
    capture(game, "p0", home)
    game.join("p1", saved)
    assert (game.nation_of("p1"), game.status("p1").score) == (game.nation_of("p2"), 0)

    game = new_game(EIGHT, grid="square")
    game.advance(150)
    home, saved = game.nation_of("p1").home, game.leave("p1")
    capture(game, "p0", home)
    game.board.hand_over(home, 0, 0)
    game.join("late", None)
    game.join("p1", saved)
    assert [(game.nation_of(player).id, game.status(player).score) for player in ("late", "p1")] == [(2, 10), (2, 0)]


def drop_on(game, attacker, *cells):
    for cell in cells:
        game.board.nations[game.board.owners[cell]].shield_until = game.board.troops[cell] = 0
        game.board.drops.append(Drop(game.nation_of(attacker).id, 0, cell))


def test_two_bases_that_fall_in_one_tick_are_one_death_and_two_homes_that_are_swapped_are_none():
    game = new_game()
    ann, bob = game.nation_of("ann"), game.nation_of("bob")
    drop_on(game, "ann", bob.home)
    drop_on(game, "bob", ann.home)
    game.advance(150)
    assert ([name for name, _ in felt(game, "bob")], game.is_over) == (["YOU_HIT"], False)
    game.board.hand_over(second := game.board.layout.bases[5], bob.id, 0)
    drop_on(game, "ann", ann.home, second)
    game.advance(150)
    assert felt(game, "bob") == [("YOU_DIED", {"respawnInMs": 0, "killedBy": "ann"})]
    assert (game.view(None)["winner"], game.status("ann").score) == (ann.id, 30)


def test_a_base_is_felt_even_just_after_a_cell():
    game = new_game()
    for cell in (game.nation_of("bob").home + 1, game.board.layout.bases[5]):
        game.board.hand_over(cell, 2, 0)
        drop_on(game, "ann", cell)
        game.advance(150)
        assert [name for name, _ in felt(game, "bob")] == ["YOU_HIT"]


def test_someone_who_is_waiting_to_join_another_nation_does_not_share_its_win():
    game = new_game(("ann", "bob", "cy"))
    conquer(game, "ann", "bob")
    conquer(game, "ann", "cy")
    game.advance(3000)
    assert (game.status("bob").note, game.status("bob").back_in_ms) == ("Your nation has fallen", None)


@pytest.mark.parametrize("party", [False, True])
def test_a_lone_nation_that_takes_every_start_does_not_keep_a_classic_board_for_ever(party):
    game = new_game(["ann"], party=party)
    for start in game.board.free_starts():
        assert not game.is_over
        capture(game, "ann", start)
    assert game.view(None).get("winner") == (None if party else 1)
    game.advance(10_000)
    game.join("bob", None)
    assert game.nation_of("bob").id == (1 if party else 2)


def test_a_moat_costs_its_cell_at_once():
    game = new_game()
    game.board.hand_over(at(3, 5), 1, 30)
    game.advance(150)
    assert game.view(None)["scores"][0][1] == 11
    game.command("ann", {"t": "moat", "cell": [3, 5]})
    assert game.view(None)["scores"][0][1] == game.status("ann").score == 10


def test_one_switch_leads_troops_to_a_base():
    stage = Stage(game="flow", options={"grid": "square"})
    ann, game = stage.join("Ann", switches=1), stage.room.game.rules
    game.board.land[at(3, 5) : at(8, 5)] = "....."

    def take(button, ms):
        while ann.scanner.offer != button:
            stage.run(100)
        stage.run(300)
        for switch, wait in ((Buttons(fire=True), ms), (RELEASED, 200)):
            stage.room.press(ann, ann.scanner.press(switch, stage.clock.now()))
            stage.run(wait)

    take("fire", 1200)
    assert ann.pad.last("YOU")["note"] == "Painting. Press FIRE to stop."
    for _ in range(6):
        take("right", 100)
    take("fire", 100)
    stage.run(20_000)
    assert (game.board.owners[at(8, 5)], ann.pad.last("YOU")["score"]) == (1, 25)
    assert "note" not in ann.pad.last("YOU")


def test_someone_whose_nation_falls_after_they_have_left_does_not_win_with_the_score_that_they_had():
    stage = Stage(game="flow", rules="party")
    ann, bob = stage.join("Ann"), stage.join("Bob")
    game = stage.room.game.rules
    stage.play_for(1000, ann, bob)
    home, game.board.owners[:40] = game.nation_of(bob.id).home, [2] * 40
    stage.drop(bob)
    stage.play_for(11_000, ann)
    stage.room.act(lambda game: capture(game, ann.id, home))
    stage.run(5000)
    assert stage.podium() == [("Ann", 21, 1), ("Bob", 0, 2)]
