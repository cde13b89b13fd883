from itertools import pairwise

import pytest

from pentapad.server.games.game import Refused
from pentapad.server.rooms.admission import read_registration
from tests.games.tanks.board import terrain
from tests.server.rooms.stage import Stage


def refusal(attempt, *arguments):
    with pytest.raises(Refused) as caught:
        attempt(*arguments)
    return caught.value.code


@pytest.mark.parametrize("rules", ["classic", "party"])
def test_a_press_is_published_before_any_time_has_passed(rules):
    stage = Stage(rules=rules)
    ann = stage.join("Ann")
    stage.run(105)
    for direction in ("left", "up"):
        stage.hold(ann, direction)
        assert stage.tank("Ann")["direction"] == direction
        assert stage.tank("Ann")["isMoving"]


def test_before_a_crowd_a_state_goes_early_once_several_presses_wait():
    stage = Stage(screens=300)
    seats = [stage.join(name) for name in ("Ann", "Bob", "Cat")]
    stage.run(1000)
    while stage.tv.state["tick"] != stage.clock.now():
        stage.run(1)
    moving = []
    for seat in seats:
        stage.run(1)
        stage.hold(seat, "up")
        moving.append(sum(tank["isMoving"] for tank in stage.tv.state["tanks"]))
    assert moving == [0, 0, 3]


@pytest.mark.parametrize("screens", [1, 300])
def test_with_no_presses_about_thirty_states_go_out_a_second(screens):
    stage = Stage(screens)
    stage.run(10_000)
    assert 300 <= len(stage.tv.all("STATE")) <= 320


@pytest.mark.parametrize(("screens", "most_a_second"), [(1, 1005), (60, 205), (300, 37)])
def test_a_storm_of_presses_is_capped_and_its_end_is_shown(screens, most_a_second):
    stage = Stage(screens)
    ann = stage.join("Ann")
    for number in range(5000):
        stage.hold(ann, ("left", "right")[number % 2])
        stage.run(0.2)
    assert len(stage.tv.all("STATE")) <= most_a_second
    stage.tap(ann, "up")
    stage.run(40)
    assert stage.tank("Ann")["direction"] == "up"
    ticks = [state["tick"] for state in stage.tv.all("STATE")]
    assert all(before < after for before, after in pairwise(ticks))
    assert ticks[-1] <= stage.clock.now() + 3


def test_a_deserted_room_sets_no_timer_even_with_bots():
    stage = Stage(screens=0, bots=4)
    ann = stage.join("Ann")
    stage.run(1000)
    stage.drop(ann)
    stage.run(100)
    assert not stage.clock.alarms


def test_news_comes_before_the_state_that_shows_it():
    stage = Stage()
    ann, bob = stage.join("Ann"), stage.join("Bob")
    stage.run(100)
    stage.tv.messages.clear()
    stage.kill(bob, ann)
    assert [event for event, _ in stage.tv.messages] == ["PLAYER_HIT", "PLAYER_HIT", "PLAYER_KILLED", "STATE"]
    assert bob.pad.last("YOU_DIED") == {"respawnInMs": 20_000, "killedBy": "Ann"}
    assert not ann.pad.all("YOU_DIED")


def test_a_shooter_who_has_left_is_unknown():
    stage = Stage()
    ann, bob = stage.join("Ann"), stage.join("Bob")
    stage.drop(ann)
    stage.kill(bob, ann)
    assert bob.pad.last("YOU_DIED")["killedBy"] == "unknown"


def test_the_map_is_sent_again_for_renderers_that_ignore_diffs():
    stage = Stage(
        map="wall",
        own_maps={"tanks": {"wall": terrain({(x, y): 1 for x in range(3) for y in range(3) if 2 in (x, y)}, 3)}},
    )
    stage.hold(stage.join("Ann"), "right", "fire")
    stage.run(1200)
    assert stage.tv.all("MAP")[0]["tiles"][0][2] == 1
    assert stage.tv.last("MAP")["tiles"][0][2] == 0


def test_a_token_restores_the_player_for_as_long_as_the_event():
    stage = Stage()
    ann, bob = stage.join("Ann"), stage.join("Bob")
    stage.kill(bob, ann)
    stage.drop(ann)
    stage.run(119_000)
    assert stage.join("Ann", ann.token).id == ann.id
    stage.run(40)
    assert stage.tv.state["scoreboard"][0] == {
        "playerId": ann.id,
        "name": "Ann",
        "kills": 1,
        "deaths": 0,
        "state": "alive",
    }
    stage.drop(ann)
    stage.run(121_000)
    assert stage.join("Ann", ann.token).id == ann.id


def test_a_token_takes_over_a_seat_that_still_seems_connected():
    stage = Stage()
    ann = stage.join("Ann")
    old_pad = ann.pad
    stage.hold(ann, "up")
    assert stage.join("Ann", ann.token).id == ann.id
    stage.run(40)
    assert old_pad.all("REPLACED")
    assert not stage.tank("Ann")["isMoving"]
    comings = [event for event, _ in stage.tv.messages if event.startswith("PLAYER_")]
    assert comings == ["PLAYER_JOINED", "PLAYER_LEFT", "PLAYER_JOINED"]
    assert ann.token not in repr(stage.tv.messages)


def test_a_refusal_changes_nothing():
    stage = Stage()
    ann, _ = stage.join("Ann"), stage.join("Émile")
    assert refusal(stage.join, "éMILE", ann.token) == "duplicate_name"
    assert refusal(stage.join, "E\u0301mile") == "duplicate_name"
    assert [seat.name for seat in stage.room.seats] == ["Ann", "Émile"]
    assert not ann.pad.all("REPLACED")


def test_a_room_holds_128():
    stage = Stage(map="metropolis")
    looks = {stage.join(f"P{number}").look for number in range(128)}
    assert looks == set(range(128))
    assert refusal(stage.join, "One more") == "room_full"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("\u3000Ann\u00a0", "Ann"), ("A\u200bn\0n", "Ann"), ("Ann\nLee", "Ann Lee"), ("\u202eAnn", "Ann"), ("<b>", "<b>")],
)
def test_names_are_cleaned(typed, shown):
    assert read_registration({"name": typed}).name == shown


@pytest.mark.parametrize("name", ["京都", "ليلى", "👩\u200d🚀", "🎮" * 20])
def test_names_in_any_script_are_kept(name):
    assert read_registration({"name": name}).name == name


@pytest.mark.parametrize(
    "message",
    [{"name": name} for name in ("\u200b", "\u3164", "\u200d\ufe0f", "\0\n", "\ud83c", "x" * 21)]
    + [{"name": "Ann", "skin": skin} for skin in ("javascript:alert(1)", "http://[", "https://a.test/\ud83c", 7)],
    ids=ascii,
)
def test_invisible_names_and_unsafe_skins_are_refused(message):
    assert refusal(read_registration, message) == "invalid_payload"


@pytest.mark.parametrize("method", ["advance", "view", "press", "status", "take_events"])
def test_a_bug_in_a_game_ends_only_that_round(method, caplog):
    stage = Stage(bots=2)
    ann = stage.join("Ann")
    stage.run(200)
    broken = stage.room.game.rules
    setattr(broken, method, lambda *_: 1 / 0)
    stage.tap(ann, "up")
    stage.run(300)
    bob = stage.join("Bob")
    stage.run(1200)
    assert stage.room.game.rules not in (None, broken)
    assert {tank["playerId"] for tank in stage.tv.state["tanks"]} == {ann.id, bob.id}
    assert ["ZeroDivisionError" in record.getMessage() for record in caplog.records] == [True]


def test_a_sleeping_computer_does_not_replay_the_night():
    stage = Stage()
    stage.clock.time += 8 * 3_600_000
    stage.run(20)
    assert stage.room.game_ms < 1100
