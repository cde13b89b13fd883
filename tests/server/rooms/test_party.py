import pytest

from pentapad.server.games.game import Refused
from pentapad.server.rooms import hosting
from pentapad.server.rooms.party.ballot import next_maps
from pentapad.server.rooms.settings import Settings
from tests.games.tanks.board import terrain
from tests.server.rooms.stage import Stage


def bots(stage):
    return [player for player in stage.tv.last("ROSTER")["players"] if player.get("bot")]


def test_bots_keep_the_game_at_four_and_give_way():
    stage, counts = Stage(rules="party", bots=4), []
    for name in ("Ann", "Bolt", "Cat", "Dan", "Eve"):  # one of them has a bot's name
        stage.run(300)
        counts.append(len(bots(stage)))
        stage.join(name)
    assert counts == [4, 3, 2, 1, 0]


def test_a_bot_leaves_a_full_arena_for_a_person():
    stage = Stage(bots=4, map="cell", own_maps={"tanks": {"cell": terrain(size=3)}})
    stage.run(300)
    stage.join("Ann")
    stage.run(5000)
    assert [tank["name"] for tank in stage.tv.state["tanks"]] == ["Ann"]


def test_bots_play_under_press_fire_and_the_first_person_gets_a_fresh_round():
    stage = Stage(rules="party", bots=4)
    stage.run(60_000)
    assert stage.tv.last("ROUND")["phase"] == "waiting"
    assert stage.tv.all("PLAYER_KILLED")
    stage.play_for(100, stage.join("Ann"))
    assert stage.tv.last("ROUND")["phase"] == "playing"
    assert stage.tv.last("ROUND")["endsInMs"] > 179_000
    assert {row["kills"] for row in stage.tv.state["scoreboard"]} == {0}


def test_a_round_ends_on_a_podium_and_the_next_starts_on_the_next_map():
    stage = Stage(rules="party")
    ann, bob = stage.join("Ann"), stage.join("Bob")
    stage.play_for(179_000, ann, bob)
    stage.kill(bob, ann)
    stage.run(1200)
    podium = stage.tv.last("ROUND")
    assert [(row["name"], row["place"]) for row in podium["podium"]] == [("Ann", 1), ("Bob", 2)]
    assert [(row["name"], row["points"]) for row in podium["standings"]] == [("Ann", 5), ("Bob", 1)]
    assert "ballot" not in podium
    stage.hold(ann, "left")
    stage.run(12_100)
    assert (stage.tv.last("GAME")["map"], stage.tv.last("ROUND")["number"]) == ("woodland", 2)
    assert stage.tank("Ann")["direction"] == "left"
    assert bob.pad.last("YOU_SPAWNED")["tankId"] == stage.tank("Bob")["id"]


def test_the_pads_vote_for_the_next_game():
    stage = Stage(rules="party", voting=True)
    seats = ann, bob, cat = [stage.join(name) for name in ("Ann", "Bob", "Cat")]
    stage.play_for(180_300, *seats)
    stage.tap(cat, "down")  # still playing: too early to count
    stage.run(2000)
    maze = next(choice["button"] for choice in stage.tv.last("ROUND")["ballot"] if choice["game"] == "maze")
    for seat, button in ((ann, "up"), (ann, maze), (bob, maze)):
        stage.tap(seat, button)
    stage.run(100)
    assert {choice["button"]: choice["votes"] for choice in stage.tv.last("ROUND")["ballot"] if choice["votes"]} == {
        maze: 2
    }
    stage.run(10_000)
    assert stage.tv.last("GAME")["name"] == ann.pad.last("YOU")["game"] == "maze"


def test_the_next_map_fits_the_crowd():
    assert next_maps(Settings(map="harbour"), "tanks", 4) == ["courtyard", "woodland", "glacier", "harbour"]
    assert next_maps(Settings(), "tanks", 100) == ["metropolis"]
    assert next_maps(Settings(), "maze", 4) == [None]


def test_an_idle_player_sits_out_with_their_score_and_is_back_at_a_press():
    stage = Stage(rules="party")
    ann, bob = stage.join("Ann"), stage.join("Bob")
    stage.tap(ann, "up")
    stage.kill(bob, ann)
    stage.play_for(59_000, bob)
    assert stage.tank("Ann")
    stage.run(2000)
    assert not stage.tank("Ann")
    assert stage.tv.last("ROSTER")["players"][0]["resting"]
    assert (ann.pad.last("YOU")["score"], ann.pad.last("YOU")["note"][:11]) == (1, "Sitting out")
    stage.run(3)
    stage.hold(ann, "down")
    assert stage.tank("Ann")["direction"] == "down"
    assert stage.tv.state["scoreboard"][0]["kills"] == 1


def test_nobody_sits_out_under_classic_rules():
    stage = Stage()
    stage.join("Ann")
    stage.run(200_000)
    assert stage.tank("Ann")
    assert not stage.tv.all("ROUND")


def test_two_teams_are_even_and_share_a_win():
    stage = Stage(rules="party", teams="two")
    seats = [stage.join(name) for name in "ABCD"]
    assert [seat.team for seat in seats] == [0, 1, 0, 1]
    stage.kill(seats[1], seats[0])
    stage.play_for(180_300, *seats)
    podium = stage.tv.last("ROUND")
    assert podium["teamScores"] == [1, 0]
    assert {row["name"]: row["points"] for row in podium["standings"]} == {"A": 7, "C": 3, "B": 1, "D": 1}


def test_people_against_bots():
    stage = Stage(rules="party", teams="bots", bots=2)
    people = [stage.join(name) for name in "ABC"]
    stage.run(300)
    assert ({seat.team for seat in people}, [bot["team"] for bot in bots(stage)]) == ({0}, [1, 1])


def test_whoever_does_not_fit_a_new_map_sits_out_and_the_tv_says_why():
    stage = Stage(own_maps={"tanks": {"cell": terrain(size=3)}})
    _, bob = stage.join("Ann"), stage.join("Bob")
    hosting.carry_out(stage.room, {"map": "cell"})
    stage.tap(bob, "fire")
    stage.run(50)
    assert not stage.tank("Bob")
    assert stage.tv.last("TURNED_AWAY")["code"] == "no_spawn"


def test_a_pause_stops_the_game_and_its_clock_and_leaves_no_button_held():
    stage = Stage(rules="party")
    ann = stage.join("Ann")
    stage.hold(ann, "up")
    stage.run(100)
    hosting.carry_out(stage.room, {"paused": True})
    stage.run(50)
    before = stage.tank("Ann")
    stage.hold(ann)
    stage.run(200_000)
    assert (stage.tank("Ann"), stage.tv.last("ROUND")["phase"]) == (before, "playing")
    hosting.carry_out(stage.room, {"paused": False})
    stage.run(50)
    assert not stage.tank("Ann")["isMoving"]


def test_a_locked_room_lets_only_its_own_players_back():
    stage = Stage()
    ann = stage.join("Ann")
    hosting.carry_out(stage.room, {"locked": True})
    stage.drop(ann)
    with pytest.raises(Refused, match="stopped new players"):
        stage.join("Bob")
    assert stage.join("Ann", ann.token).id == ann.id


def test_the_hosts_name_for_a_player_sticks_and_a_removed_one_cannot_resume():
    stage = Stage(rules="party")
    rude = stage.join("Rude")
    stage.play_for(180_300, rude)
    hosting.carry_out(stage.room, {"rename": rude.id, "name": "Guest"})
    stage.drop(rude)
    assert stage.join("Rude", rude.token).name == "Guest"
    stage.run(100)
    assert "Rude" not in repr(stage.tv.last("ROUND"))
    pad = rude.pad
    hosting.carry_out(stage.room, {"remove": rude.id})
    stage.run(100)
    assert pad.all("REMOVED")
    assert stage.tv.last("ROUND")["standings"] == []
    assert stage.join("Rude", rude.token).id != rude.id


@pytest.mark.parametrize(
    "order",
    [
        {"map": "/etc/hostname"},
        {"game": "maze", "map": "glacier"},
        {"bots": 33},
        {"bots": True},
        {"locked": 1},
        {"game": []},
        {"skill": "hard", "own_maps": {}},
        {"remove": ["nobody"]},
    ],
    ids=str,
)
def test_a_bad_order_changes_nothing(order):
    room = Stage().room
    with pytest.raises(Refused):
        hosting.carry_out(room, order)
    assert room.settings == Settings(seed=1)
