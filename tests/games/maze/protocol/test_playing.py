import pytest

from tests.games.maze.races import HALL, ONE_STEP


def types(messages):
    return [message["type"] for message in messages]


def test_a_turn_and_a_step_go_to_the_whole_room(site):
    ann = site.create(HALL)
    bob = site.join(ann.code)
    ann.news()
    expected = [
        {"type": "playerFaced", "id": ann.id, "facing": "down"},
        {"type": "playerMoved", "id": ann.id, "x": 1, "y": 2, "facing": "down"},
    ]
    assert ann.ask("move", dir="down") == bob.news() == expected


def test_steps_are_70_ms_apart_and_a_refused_one_still_turns(site):
    ann = site.create(HALL)
    assert types(ann.ask("move", dir="right")) == ["playerMoved"]
    site.wait(69)
    assert types(ann.ask("move", dir="left")) == ["playerFaced"]
    site.wait(1)
    assert types(ann.ask("move", dir="left")) == ["playerMoved"]
    site.wait(500)
    assert ann.ask("move", dir="left") == []


def test_only_the_four_exact_directions_move(site):
    ann = site.create(HALL)
    assert [ann.ask("move", dir=way) for way in ("DOWN", " down", None, 1, ["down"], {})] == [[]] * 6


def test_a_shot(site):
    ann = site.create(HALL)
    assert ann.ask("fire") == [
        {"type": "fireState", "id": ann.id, "overheated": False, "overheatedUntil": 0, "burstUsedMs": 280}
        | {"nextBurstCapacityMs": 2000, "appliedLockoutMs": 10_000, "nextLockoutMs": 10_000, "depleted": False}
        | {"serverTime": site.time},
        {"type": "bullet", "shooterId": ann.id, "color": "#ef4444", "from": {"x": 1, "y": 1}, "to": {"x": 14, "y": 1}}
        | {"dir": "right", "hitKind": "border", "destroyed": False},
    ]
    site.wait(279)
    assert ann.ask("fire") == []


def test_a_shot_that_runs_out_of_range(site):
    ann = site.create(f"{'#' * 45} #S{'.' * 41}G# {'#' * 45}")
    _, bullet = ann.ask("fire")
    assert (bullet["hitKind"], bullet["to"], bullet["destroyed"]) == ("maxRange", {"x": 41, "y": 1}, False)
    assert "wallHpAfter" not in bullet


def test_a_wall_is_worn_down_and_a_latecomer_sees_it_so(site):
    ann, hits = site.create("###### #SxxG# ######"), []
    for _ in range(11):
        _, bullet = ann.ask("fire")
        hits.append((bullet["hitKind"], bullet["to"]["x"], bullet["wallHpAfter"], bullet["destroyed"]))
        site.wait(1680)
    assert hits == [("wall", 2, 5 - shot / 2, shot == 10) for shot in range(1, 11)] + [("wall", 3, 4.5, False)]
    init = site.join(ann.code).init
    assert (init["maze"]["grid"][1], init["wallHp"][1]) == ([1, 0, 0, 1, 0, 1], [-1, 0, 0, 4.5, 0, -1])


def test_the_overheating_table(site):
    ann, table = site.create(HALL), []
    for _ in range(4):
        shots = 0
        while len(answer := ann.ask("fire")) == 2:
            assert answer[0]["burstUsedMs"] == pytest.approx(280 + 276 * shots)
            shots += 1
            site.wait(300)
        [hot] = answer
        lockout = hot["appliedLockoutMs"]
        assert (hot["overheated"], hot["serverTime"], hot["overheatedUntil"]) == (True, site.time, site.time + lockout)
        table.append(
            (hot["burstUsedMs"], shots, lockout, hot["nextBurstCapacityMs"], hot["nextLockoutMs"], hot["depleted"])
        )

        site.wait(lockout - 1)
        assert ann.ask("fire") == []
        site.wait(17)
        cooled = {"overheated": False, "overheatedUntil": 0, "burstUsedMs": 0, "serverTime": hot["overheatedUntil"]}
        assert ann.news() == [hot | cooled]
    assert table == [
        (2000, 7, 10_000, 1500, 15_000, False),
        (1500, 5, 15_000, 1000, 20_000, False),
        (1000, 3, 20_000, 500, 25_000, False),
        (500, 1, 25_000, 0, 30_000, True),
    ]
    assert ann.ask("fire") == []


def test_a_latecomer_is_told_of_a_lockout(site):
    ann = site.create(HALL)
    for _ in range(8):
        hot = ann.ask("fire")[0]
        site.wait(300)
    player = site.join(ann.code).init["players"][0]
    assert player["overheated"]
    for field in ("overheatedUntil", "nextBurstCapacityMs", "nextLockoutMs", "depleted"):
        assert player[field] == hot[field]


def test_a_win_the_pause_and_the_next_round(site):
    ann = site.create(ONE_STEP)
    ann.ask("move", dir="up")
    faced, moved, over = ann.ask("move", dir="right")
    assert types([faced, moved]) == ["playerFaced", "playerMoved"]
    winner = ann.init["players"][0] | {"x": 2, "y": 1}
    assert over == {"type": "gameOver", "winnerId": ann.id, "winner": winner, "resetInMs": 5000}

    bob = site.join(ann.code)
    site.close(ann)
    cy = site.join(ann.code)
    for guest in (bob, cy):
        assert (guest.init["state"], guest.init["winnerId"], guest.init["roundId"]) == ("finished", ann.id, 1)
    assert types(bob.news()) == ["playerLeft", "playerJoined"]
    site.wait(4999)
    assert bob.ask("move", dir="down") == bob.ask("fire") == []

    site.wait(17)
    [new] = bob.news()
    assert cy.news() == [new]
    assert new.keys() == bob.init.keys() - {"roomCode", "you"}
    assert (new["type"], new["state"], new["winnerId"], new["roundId"]) == ("newRound", "playing", None, 2)
    assert new["players"] == [player | new["maze"]["start"] for player in cy.init["players"]]
    assert new["maze"]["width"] == 21
