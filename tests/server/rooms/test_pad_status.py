"""How much pads are told. What a phone makes of it is in tests/renderer/phone."""

import json

from pentapad.server.rooms import pad_status
from tests.rigs.own_games import stage_for, write_game
from tests.server.rooms.stage import Stage


def test_a_full_rooms_podium_is_a_few_short_messages_for_each_pad_spread_over_beats():
    stage = stage_for("--game", "maze", "--rules", "party", "--voting", "--round-seconds", 10)
    seats = [stage.join(f"{'🦊' * 16} {number}") for number in range(128)]

    def told():
        return sum(len(seat.pad.all("YOU")) for seat in seats)

    stage.tap(seats[0], "up")
    stage.run(9000)
    before, most_at_once = told(), 0
    for _ in range(100):
        so_far = told()
        stage.run(32)
        most_at_once = max(most_at_once, told() - so_far)
    for seat in seats:
        stage.tap(seat, "left")
        stage.run(32)
    stage.run(200)

    assert most_at_once == pad_status.SEATS_PER_BEAT
    assert told() - before == 3 * len(seats)  # the podium, the opening of the vote, and its own vote
    you = seats[-1].pad.last("YOU")
    assert (you["ballot"]["yours"], you["result"]["winnerCount"], len(you["result"]["winners"])) == ("left", 128, 3)
    sizes = [
        len(json.dumps(you, ensure_ascii=False, separators=(",", ":")).encode()) for you in seats[0].pad.all("YOU")
    ]
    assert max(sizes) < 1000


def test_what_is_about_the_game_comes_only_when_it_has_changed_and_to_each_new_connection():
    stage = Stage(rules="party")
    ann, bob = stage.join("Ann"), stage.join("Bob")
    stage.run(200)
    stage.tap(ann, "up")
    stage.kill(bob, ann)
    stage.run(5000)
    assert [(you["phase"], "about" in you) for you in bob.pad.all("YOU")] == [
        ("ready", True),
        ("out", False),
        ("playing", False),
    ]
    stage.drop(bob)
    again = stage.join("Bob", bob.token)
    stage.run(200)
    assert again.pad.last("YOU")["about"]["title"] == "Tanks"


def test_someone_for_whom_there_is_no_place_is_told_so(tmp_path):
    one_place = """
    def join(self, player, saved):
        if self.taps:
            raise Refused("no_spawn", "Full.")
        super().join(player, saved)

    def status(self, player):
        return Status(0, note="{who} has it {0}", who=["nobody"])
    """
    stage = stage_for("--game", write_game(tmp_path / "solo", one_place), "--rules", "party", game="tanks")
    ann, bob = stage.join("Ann"), stage.join("Bob")
    stage.host(game="solo")
    stage.run(200)
    assert bob.pad.last("YOU")["note"] == "Sitting out. Press any button to play."
    stage.tap(ann, "up")
    stage.tap(bob, "up")
    stage.run(200)
    assert bob.pad.last("YOU")["note"] == "The game is full. Press a button to try again."
    assert ann.pad.last("YOU")["note"] == "someone has it {0}"
