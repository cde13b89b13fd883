"""What the phone's pad says in Flow, and playing it from far away."""

import contextlib

import pytest

from pentapad.testing import Screen, Server
from tests.games.flow.boards import capture
from tests.renderer.helpers import UPRIGHT, expect, join, until
from tests.renderer.phone.staged_phone import StagedPhone
from tests.renderer.phone.test_view import FarAway, turn_sideways
from tests.renderer.phone.test_words import room_for, run_to_podium, under_way
from tests.renderer.test_pad import Thumbs

LESSON = "Hold FIRE and move out of your base"


@pytest.fixture
def phone(url, open_page):
    return StagedPhone(open_page, url)


def conquer(stage, victor, victim):
    stage.room.act(lambda game: capture(game, victor.id, game.nation_of(victim.id).home))


def test_the_words_through_a_party_round(phone):
    stage = room_for("flow")
    assert phone.join(stage).words == ["Press any button to start"]
    assert phone.reads("#game") == ["Flow Round 1", stage.room.settings.kind.hint]

    stage, ann, bob = under_way("flow", "--round-seconds", 60)
    assert phone.join(stage).words == ["Go!"]
    phone.run(2600)
    assert phone.words == [LESSON]
    stage.hold(phone.seat, "fire", "left")
    stage.hold(phone.seat)
    phone.run()
    assert phone.words == ["You are playing"]
    stage.host(paused=True)
    phone.run()
    assert phone.words == ["Paused"]
    stage.host(paused=False)

    conquer(stage, ann, phone.seat)
    phone.run()
    assert phone.words == ["Your nation has fallen. You will join another.", "Back in 3"]
    phone.run(3000)
    assert phone.words == ["Go!"]
    conquer(stage, ann, bob)
    run_to_podium(stage)
    phone.run()
    assert phone.words == ["Round over", "Next round in 12"]
    assert phone.reads("#result")[:2] == ["Ann wins!", "You came 2nd"]
    phone.join(stage, "Xia")
    assert phone.reads("#result")[1] == "You were not in that round"
    stage.host(stage="finished")
    phone.run()
    assert phone.words == ["The event is over"]


def test_the_words_through_a_classic_game(phone):
    stage = room_for("flow", "classic")
    ann, bob = stage.join("Ann"), stage.join("Bob")
    assert phone.join(stage).words == ["Go!"]
    phone.run(2600)
    assert phone.words == [LESSON]
    conquer(stage, ann, phone.seat)
    phone.run()
    assert phone.words == ["Watching until the next board"]
    conquer(stage, ann, bob)
    phone.run()
    assert phone.words == ["A new board is coming"]
    phone.run(10_000)
    assert phone.words == ["Go!"]
    for rival in (ann, bob):
        conquer(stage, phone.seat, rival)
    phone.run()
    assert phone.words == ["Your nation has won!"]


def test_two_thumbs_claim_land_through_fog_with_the_view_100_ms_away(open_page):
    with (
        Server("--game", "flow", "--fog") as server,
        contextlib.closing(FarAway(server.port)) as link,
        Screen(server.url) as screen,
    ):
        pad = join(open_page(f"{link.url}/pad?view", **UPRIGHT), "Ann")
        turn_sideways(pad)
        expect(pad.locator("#score")).to_have_text("10")
        thumbs = Thumbs(pad)
        thumbs.put(1, "fire")
        thumbs.put(0, "right")
        until(pad, lambda: screen.state["scores"][0][1] > 10)
        expect(pad.locator("#score")).not_to_have_text("10")
