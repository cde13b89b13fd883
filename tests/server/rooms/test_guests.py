"""A room knows people: by their token, and without one by their name."""

import pytest

from pentapad.server.games.game import Refused
from tests.server import buzzer
from tests.server.rooms.stage import Stage

SCHOOL = "the school's one address"


@pytest.fixture
def stage():
    return Stage(rules="party", game="buzzer", games={"buzzer": buzzer.KIND})


def refusal(stage, *arguments, **request):
    with pytest.raises(Refused) as caught:
        stage.join(*arguments, **request)
    return caught.value


def win(stage, winner):
    stage.tap(winner, "fire")
    stage.run(12_500)


def roster(stage):
    stage.run(100)
    return {row["playerId"]: (row["name"], row["look"]) for row in stage.tv.last("ROSTER")["players"]}


@pytest.mark.parametrize("with_tokens", [True, False])
def test_after_a_break_twelve_pads_have_one_row_each_and_the_same_looks_and_names(stage, with_tokens):
    pads = {f"Pad {letter}": stage.join(f"Pad {letter}", address=SCHOOL) for letter in "ABCDEFGHIJKL"}
    stage.host(rename=pads["Pad C"].id, name="Cleo")
    win(stage, pads["Pad C"])
    before = roster(stage)
    for seat in pads.values():
        stage.drop(seat)
    stage.run(300_000)
    early_bird = stage.join("Zed")
    back = {name: stage.join(name, pads[name].token * with_tokens, address=SCHOOL) for name in reversed(pads)}
    assert roster(stage) == before | {early_bird.id: ("Zed", 12)}
    win(stage, back["Pad C"])
    assert dict(stage.standings()) == {name: 2 for name, _ in before.values()} | {"Cleo": 10, "Zed": 1}
    assert len(stage.standings()) == 13


def test_the_standings_follow_someone_who_returns_under_a_new_name(stage):
    ann = stage.join("Ann")
    win(stage, ann)
    stage.drop(ann)
    stage.join("Annie", ann.token)
    stage.run(100)
    assert stage.standings() == [("Annie", 5)]


def test_a_name_is_kept_while_its_owners_phone_is_off(stage):
    fay = stage.join("Fay")
    stage.drop(fay)
    stage.run(15_000)
    assert refusal(stage, "fay", address="another phone").code == "duplicate_name"
    assert stage.join("Fay", fay.token).id == fay.id
    assert list(roster(stage).values()) == [("Fay", 0)]


def test_a_refusal_says_that_someone_is_here_only_if_their_name_is_on_the_tv(stage):
    ann, bob, cat = stage.join("Ann"), stage.join("Bob"), stage.join("Cat")
    assert refusal(stage, "Ann", bob.token).message == "Someone here is already called Ann. Choose another name."
    stage.host(rename=cat.id, name="Cleo")
    assert "Cat is kept for someone whom the host has renamed" in refusal(stage, "Cat").message
    stage.drop(ann)
    stage.run(15_000)
    away = "The name Ann is kept for someone who is away. Choose another name."
    assert refusal(stage, "Ann", bob.token).message == away
    assert refusal(stage, "Ann", is_made_up=True).message == away
    with pytest.raises(Refused, match="Ann is kept for someone who is away"):
        stage.host(rename=bob.id, name="Ann")
    stage.host(locked=True)  # to wait 2 minutes would not help
    assert refusal(stage, "Ann", address="another phone").message == away


def test_after_two_minutes_a_name_is_enough_from_anywhere(stage):
    ann = stage.join("Ann")
    stage.drop(ann)
    stage.run(119_000)
    assert "wait 2 minutes" in refusal(stage, "ann", address="a new phone").message
    stage.run(1000)
    assert stage.join("ann", address="a new phone").id == ann.id
    assert roster(stage) == {ann.id: ("Ann", 0)}


def test_from_her_own_address_a_name_is_enough_at_once(stage):
    ann = stage.join("Ann")
    stage.drop(ann)
    assert stage.join("Ann").id == ann.id


@pytest.mark.parametrize("bob_has_moved", [False, True])
def test_but_not_if_anyone_else_has_ever_used_that_address(stage, bob_has_moved):
    bob = stage.join("Bob", address=SCHOOL)
    stage.drop(bob)
    if bob_has_moved:
        stage.join("Bob", bob.token, address="mobile data")
    stage.drop(stage.join("Ann", address=SCHOOL))
    assert refusal(stage, "Ann", address=SCHOOL).code == "duplicate_name"


def test_silence_counts_as_absence_and_the_silent_pad_is_not_told_to_forget_its_token(stage):
    ann = stage.join("Ann")
    old_pad = ann.pad
    assert refusal(stage, "Ann").code == "duplicate_name"
    stage.room.mark_away(ann)
    assert stage.join("Ann").id == ann.id
    assert (len(old_pad.all("closed")), old_pad.all("REPLACED")) == (1, [])


def test_a_phone_asks_first(stage):
    ann, bob = stage.join("Ann"), stage.join("Bob")
    for winner in (ann, bob, bob, bob):
        win(stage, winner)
    stage.drop(ann)
    question = refusal(stage, "ann", asks_first=True)
    assert (question.code, question.message) == ("is_this_you", "Are you Ann, with 8 points?")
    assert question.details == {"name": "Ann", "points": 8}
    assert stage.join("Ann", ann.token, asks_first=True).id == ann.id


def test_the_old_token_wins_over_a_newcomers_and_revokes_it(stage):
    ann = stage.join("Ann")
    old_token = ann.token
    stage.drop(ann)
    stage.run(120_000)
    newcomer = stage.join("Ann", address="another phone")
    new_token, new_pad = newcomer.token, newcomer.pad
    assert new_token != old_token
    assert stage.join("Ann", old_token).id == ann.id
    assert new_pad.all("REPLACED")
    assert refusal(stage, "Ann", new_token, address="another phone").code == "duplicate_name"


def test_a_locked_room_admits_a_token_however_old_and_never_a_name(stage):
    ann = stage.join("Ann")
    stage.drop(ann)
    stage.host(locked=True)
    assert refusal(stage, "Ann").code == "locked"
    stage.run(600_000)
    assert refusal(stage, "Ann").code == "locked"
    assert stage.join("Ann", ann.token).id == ann.id


@pytest.mark.parametrize("second_name", ["Rude", "Ruder"])
def test_a_removed_guests_token_from_an_earlier_visit_does_not_open_a_locked_room(stage, second_name):
    ann, first = stage.join("Ann"), stage.join("Rude", address="his phone")
    first_token = first.token
    stage.drop(ann)
    stage.drop(first)
    stage.run(200_000)
    second = stage.join(second_name, address="his phone")
    stage.host(remove=second.id)
    stage.host(locked=True)
    for token in (first_token, second.token):
        assert refusal(stage, "Rude", token, address="mobile data").code == "locked"
    assert stage.join("Ann", ann.token).id == ann.id


def test_a_removal_does_not_shut_out_a_classmate_at_the_same_address(stage):
    ann, rude = stage.join("Ann", address=SCHOOL), stage.join("Rude", address=SCHOOL)
    stage.drop(ann)
    stage.host(remove=rude.id)
    stage.host(locked=True)
    assert stage.join("Ann", ann.token, address=SCHOOL).id == ann.id


def test_someone_mistaken_for_a_removed_guest_is_cleared_once_they_have_been_let_in(stage):
    ann = stage.join("Ann", address="the cabinet")
    stage.drop(ann)
    stage.host(remove=stage.join("Rude", address="the cabinet").id)
    stage.join("Ann", ann.token, address="the cabinet")
    stage.host(locked=True)
    stage.drop(ann)
    assert stage.join("Ann", ann.token, address="the cabinet").id == ann.id


def test_a_removed_guest_never_matches(stage):
    rude = stage.join("Rude")
    win(stage, rude)
    stage.host(remove=rude.id)
    stage.run(200_000)
    assert stage.join("Rude", asks_first=True).id != rude.id
    assert stage.standings() == []


@pytest.mark.parametrize(("first", "second"), [(True, True), (True, False), (False, True)])
def test_a_made_up_name_never_matches(stage, first, second):
    pad = stage.join("Gamepad 2", is_made_up=first)
    stage.drop(pad)
    stage.run(200_000)
    assert refusal(stage, "Gamepad 2", is_made_up=second).code == "duplicate_name"
    assert stage.join("Gamepad 1", pad.token, is_made_up=True).name == "Gamepad 2"


def test_at_the_cap_those_who_never_played_are_forgotten_first(stage):
    stage.room.event.max_guests = 4
    ann = stage.join("Ann")
    win(stage, ann)
    bob, cat = stage.join("Bob"), stage.join("Cat")
    for seat in (bob, cat):
        stage.tap(seat, "up")  # in a round that is not over yet
    for seat in (ann, bob):
        stage.drop(seat)
        stage.run(1000)
    for number in range(3):
        stage.run(11_000)
        stage.drop(stage.join(f"Passer {number}"))
    assert [guest.name for guest in stage.room.guests] == ["Ann", "Bob", "Cat", "Passer 2"]
    stage.join("Dan")  # Passer 2 still has a seat, so the absent player with fewest points goes
    assert [guest.name for guest in stage.room.guests] == ["Ann", "Cat", "Passer 2", "Dan"]
