"""What the host does about guests, and what the TV then shows."""

import pytest

from pentapad.errors import Refused
from pentapad.server.rooms.overview import overview
from tests.server.rooms.stage import Stage
from tests.server.rooms.venue import quiz

PODIUM_MS = 12_200


@pytest.fixture
def venue(tmp_path):
    with quiz(tmp_path / "events.sqlite3") as venue:
        yield venue


def play(venue, winner, *others):
    venue.win(winner, *others)
    venue.run(PODIUM_MS)


def leave(venue, seat):
    venue.drop(seat)
    venue.run(11_000)


def test_the_host_sees_renames_and_removes_someone_who_has_left(venue):
    rude, ann = venue.join("Rude"), venue.join("Ann")
    play(venue, rude, ann)
    leave(venue, rude)
    rows = overview(venue.room)["guests"]
    assert [(row["name"], row["points"], row["here"]) for row in rows] == [("Ann", 1, True), ("Rude", 5, False)]
    assert [row["name"] for row in overview(venue.room, " rU")["guests"]] == ["Rude"]
    venue.host(rename=rude.id, name="Polite")
    venue.run(100)
    assert venue.standings() == [("Polite", 5), ("Ann", 1)]
    venue.host(remove=rude.id)
    venue.run(100)
    assert [(row["place"], row["name"]) for row in venue.tv.last("ROUND")["standings"]] == [(1, "Ann")]


def test_even_a_tv_that_comes_later_knows_that_those_left_by_a_removed_winner_did_not_draw(venue):
    rude, *others = (venue.join(name) for name in ("Rude", "Ann", "Bob"))
    venue.win(rude, *others)
    assert "winnerRemoved" not in venue.tv.last("ROUND")
    venue.host(remove=rude.id)
    venue.visit(venue.room)
    assert (venue.podium(), venue.tv.last("ROUND")["winnerRemoved"]) == ([("Ann", 0, 1), ("Bob", 0, 1)], True)


def test_nor_did_those_below_two_joint_winners_who_are_removed_in_turn():
    stage = Stage(rules="party", round_seconds=10)
    ann, bob, cy, di = (stage.join(name) for name in ("Ann", "Bob", "Cy", "Di"))
    stage.play_for(100, ann, bob, cy, di)
    stage.kill(cy, ann)
    stage.kill(di, bob)
    stage.run(10_100)
    for winner in (ann, bob):
        stage.host(remove=winner.id)
    stage.run(100)
    assert stage.tv.last("ROUND")["winnerRemoved"]


def test_a_new_phone_that_is_merged_plays_on_as_its_owner_and_so_does_the_old_one(venue):
    old, bob = venue.join("Ann"), venue.join("Bob")
    play(venue, old, bob)
    leave(venue, old)
    new = venue.join("Ann again")
    play(venue, new, bob)
    venue.host(merge=new.id, into=old.id)
    venue.win(new, bob)
    assert venue.standings() == [("Ann", 15), ("Bob", 3)]
    assert (new.name, new.look) == ("Ann", old.look)
    venue.restart()
    assert venue.standings() == [("Ann", 15), ("Bob", 3)]
    assert [venue.join("Ann again", new.token).name, venue.join("Ann", old.token).id] == ["Ann", new.id]


def test_of_two_who_played_the_same_round_the_better_counts_and_nobody_else_moves(venue):
    ann, double, bob = venue.join("Ann"), venue.join("Ann 2"), venue.join("Bob")
    pad = double.pad
    venue.win(double, ann, bob)
    venue.host(merge=double.id, into=ann.id)
    venue.run(100)
    assert (venue.standings(), venue.podium()[0]) == ([("Ann", 5), ("Bob", 1)], ("Ann", 1, 1))
    assert pad.all("REPLACED")
    assert venue.join("Ann 2", double.token).id != ann.id


def test_a_merge_in_mid_round_keeps_what_the_absent_one_had_scored():
    stage = Stage(rules="party", round_seconds=30)
    old, bob = stage.join("Ann"), stage.join("Bob")
    stage.play_for(100, old, bob)
    stage.kill(bob, old)
    leave(stage, old)
    new = stage.join("Ann again")
    stage.host(merge=new.id, into=old.id)
    stage.play_for(20_000, new, bob)
    assert (stage.podium()[0], stage.standings()) == (("Ann", 1, 1), [("Ann", 5), ("Bob", 1)])


def test_a_chosen_team_holds_at_once_in_later_rounds_and_in_the_standings(venue):
    venue.host(teams="two")
    ann, bob, cy, di = (venue.join(name) for name in ("Ann", "Bob", "Cy", "Di"))
    venue.host(assign=cy.id, team=1)
    venue.host(assign=di.id, team=1)
    assert [seat.team for seat in (cy, di)] == [1, 1]
    play(venue, ann, bob, cy, di)
    assert [seat.team for seat in (ann, bob, cy, di)] == [0, 0, 1, 1]
    venue.win(cy, ann, bob, di)
    sides = {row["name"]: row["team"] for row in venue.tv.last("ROUND")["standings"]}
    assert sides == {"Ann": 0, "Bob": 0, "Cy": 1, "Di": 1}


def test_one_step_removes_an_address_and_keeps_it_out_until_the_host_relents(venue):
    ann = venue.join("Ann")
    flood = [venue.join(f"Pad {number}", address="192.0.2.9") for number in range(20)]
    leave(venue, flood[0])
    [row] = [row for row in overview(venue.room)["guests"] if row["name"] == "Pad 7"]
    assert (row["address"], row["atAddress"]) == ("192.0.2.9", 20)
    venue.host(keepOut=row["playerId"])
    assert (
        [seat.name for seat in venue.room.seats] == [row["name"] for row in overview(venue.room)["guests"]] == ["Ann"]
    )

    venue.restart()
    venue.join("Ann", ann.token)
    for attempt in (
        lambda: venue.join("Other", flood[3].token, address="192.0.2.9"),
        lambda: venue.hub.open_hosted_room("192.0.2.9", "tanks"),
    ):
        with pytest.raises(Refused, match="keeping out"):
            attempt()
    venue.host(letIn="192.0.2.9")
    assert venue.join("Other", address="192.0.2.9").playing


def test_a_private_rooms_host_is_not_told_where_its_guests_are(venue):
    venue.visit(venue.hub.open_hosted_room("192.0.2.1", "buzzer")[0])
    venue.host(keepOut=venue.join("Ann", address="192.0.2.9").id)
    venue.join("Bob", address="192.0.2.10")
    seen = overview(venue.room)
    assert "192.0.2" not in str(seen)
    venue.host(letIn=seen["keptOut"][0])
    assert venue.join("Ann", address="192.0.2.9").playing


def test_a_merged_guest_keeps_their_name_and_team_on_either_phone(venue):
    venue.host(teams="two")
    old, new = venue.join("Ann"), venue.join("Ann again")
    venue.host(assign=new.id, team=0)
    leave(venue, old)
    leave(venue, new)
    venue.host(merge=new.id, into=old.id)
    venue.join("Bob")
    back = venue.join("Ann again", new.token)
    assert (back.id, back.name, back.team) == (old.id, "Ann", 0)


def test_the_id_of_someone_who_was_merged_goes_to_no_newcomer(venue):
    ann, double = venue.join("Ann"), venue.join("Ann 2")
    venue.restart()
    venue.host(merge=double.id, into=ann.id)
    assert venue.join("Bob").id != double.id


def test_a_flood_of_guests_does_not_push_an_absent_winner_out_of_the_table(venue):
    play(venue, ann := venue.join("Ann"))
    leave(venue, ann)
    venue.room.event.max_guests = 3
    for number in range(5):
        venue.tap(pad := venue.join(f"Pad {number}"), "up")
        leave(venue, pad)
    assert (len(venue.room.guests), venue.room.event.standings()[ann.id].points) == (3, 5)
