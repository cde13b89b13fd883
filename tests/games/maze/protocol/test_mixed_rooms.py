import re

import pytest

from pentapad.buttons import RELEASED, Buttons
from pentapad.server.rooms import hosting
from tests.games.maze.races import HALL, ONE_STEP, redraw


def wait_awake(site, client, seconds):
    """Lets time pass while the client answers its pings, and returns its news."""
    news = []
    for _ in range(seconds // 5):
        site.wait(5000)
        news += client.news() + client.news()  # the second makes sure that a pong has arrived
    return news


def test_a_pad_is_a_player_like_any_other_and_its_name_is_made_safe(site):
    ann = site.create(HALL)
    pad = site.pad(site.room(ann), "<img src=x> é")
    [joined] = ann.news()
    player = joined["player"]
    assert (player["name"], player["color"]) == ("imgsrc", "#f59e0b")
    assert re.fullmatch("[0-9a-f]{12}", player["id"])

    pad.press(Buttons(right=True))
    site.wait(250)
    pad.close()
    steps = [{"type": "playerMoved", "id": player["id"], "x": x, "y": 1, "facing": "right"} for x in (2, 3, 4)]
    assert ann.news() == [*steps, {"type": "playerLeft", "id": player["id"]}]


def test_a_room_waits_for_a_pad_that_may_resume(site):
    ann = site.create(HALL)
    room = site.room(ann)
    pad = site.pad(room, "Bob")
    pad.press(Buttons(right=True))
    token = pad.token
    pad.close()
    site.close(ann)

    site.wait(119_000)
    pad = site.pad(site.room(ann), "Bob", resumeToken=token)
    assert room.game.status(pad.seat.id).position == (2, 1)
    pad.close()
    site.wait(120_100)
    assert site.hub.directory.rooms == {}


def test_a_guest_can_join_a_hosted_maze_which_then_outlives_them(site):
    room = site.hosted_room(bots=3)
    site.pad(room, "Пётр")
    site.wait(200)
    ann = site.join(room.about["code"], name="Ann")
    pad_player, *others = ann.init["players"]
    assert pad_player["name"] == pad_player["id"][:4].upper()
    assert [player["name"] for player in others] == ["Bolt", "Cog", "Ann"]
    assert [message["type"] for message in wait_awake(site, ann, 10)].count("playerMoved") > 5
    site.close(ann)
    assert site.room(ann) is room


@pytest.mark.parametrize("game", ["tanks", "standing"])
def test_another_game_is_not_found_and_a_switch_to_one_hangs_up(site, game):
    room = site.hosted_room()
    ann, pad = site.join(room.about["code"]), site.pad(room, "Bob")
    site.do(hosting.carry_out, room, {"game": game})
    assert ann.closing() == (1000, "This room has switched to another game.")
    assert list(room.seats) == [pad.seat]
    assert site.connect().ask("joinSession", code=ann.code) == [{"type": "sessionError", "code": "NOT_FOUND"}]

    site.do(hosting.carry_out, room, {"game": "maze"})
    again = site.join(ann.code)
    assert [player["name"] for player in again.init["players"]] == ["Bob", again.init["you"]["name"]]
    assert again.ask("fire")


def test_a_restart_is_a_new_round_with_the_same_players(site):
    room = site.hosted_room()
    ann = site.join(room.about["code"])
    site.do(hosting.carry_out, room, {"restart": True})
    [new] = ann.news()
    assert (new["type"], new["roundId"]) == ("newRound", 2)
    assert new["players"] == [ann.init["players"][0] | new["maze"]["start"]]
    assert [message["type"] for message in ann.ask("fire")] == ["fireState", "bullet"]


def test_under_party_rules_a_guest_never_sits_out_and_the_podium_is_a_longer_pause(site):
    room = site.hosted_room(rules="party")
    ann = site.join(room.about["code"])
    assert wait_awake(site, ann, 70) == []
    for _ in range(3):
        redraw(room.game.rules.race, ONE_STEP)
        assert ann.ask("move", dir="right")[-1]["type"] == "gameOver"
        site.wait(5100)
        news = ann.news()
    assert (news, room.hold) == ([], "podium")
    [new] = wait_awake(site, ann, 15)
    assert (new["type"], new["roundId"]) == ("newRound", ann.init["roundId"] + 3)


def test_the_host_can_pause_lock_and_remove(site):
    room = site.hosted_room()
    ann = site.join(room.about["code"])
    site.do(hosting.carry_out, room, {"paused": True, "locked": True})
    site.wait(5000)
    assert ann.ask("fire") == ann.ask("move", dir="up") == []
    assert site.connect().ask("joinSession", code=ann.code) == [{"type": "sessionError", "code": "LOCKED"}]

    site.do(hosting.carry_out, room, {"paused": False})
    assert ann.ask("fire")[0]["serverTime"] == site.time
    site.do(hosting.carry_out, room, {"remove": next(iter(room.seats)).id})
    assert ann.closing() == (1000, "The host has removed you from the game.")


def test_a_bug_in_the_game_costs_only_the_round(site, caplog):
    ann = site.create()
    site.room(ann).game.rules.race.maze.shoot = lambda *_: 1 / 0
    ann.ask("fire")
    assert "A bug in Maze Race" in caplog.text
    caplog.clear()
    assert ann.ask("fire") == []
    site.wait(1100)
    assert [message["type"] for message in ann.news()] == ["newRound"]


def test_a_storm_of_turns_arrives_whole_and_in_order(site):
    ann = site.create("##### #SxG# #####")
    pad = site.pad(site.room(ann), "Bob")
    ann.news()
    for _ in range(300):
        for buttons in (Buttons(up=True), Buttons(down=True), RELEASED):
            pad.press(buttons)
    site.wait(40)
    assert [ann.receive().json()["facing"] for _ in range(600)] == ["up", "down"] * 300
