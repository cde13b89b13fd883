"""What a killed server has when it starts again."""

import sqlite3
from contextlib import closing

import pytest

from pentapad.server.games.game import Refused
from pentapad.server.rooms import carry_on
from pentapad.server.rooms.overview import overview
from tests.server.rooms.venue import HOST_KEY, quiz

HOUR = 3600


@pytest.fixture
def venue(tmp_path):
    with quiz(tmp_path / "events.sqlite3") as venue:
        yield venue


def settings(venue, *keys):
    return tuple(overview(venue.room)[key] for key in keys)


def stored_rounds(venue):
    venue.store.flush()
    with closing(sqlite3.connect(venue.path)) as database:
        return database.execute("SELECT count(*) FROM rounds").fetchone()[0]


def test_all_is_kept_and_only_the_round_in_progress_starts_again(venue):
    ann, bob = venue.join("Ann"), venue.join("Bob")
    venue.host(rename=bob.id, name="Robert")
    venue.win(bob, ann)
    venue.host(game="tanks", map="glacier", teams="two", skill="hard", locked=True)
    venue.play_for(20_000, ann, bob)
    venue.kill(bob, ann)
    venue.restart()
    assert venue.standings() == [("Robert", 5), ("Ann", 1)]
    assert settings(venue, "game", "map", "teams", "skill", "locked") == ("tanks", "glacier", "two", "hard", True)
    with pytest.raises(Refused, match="stopped new players"):
        venue.join("Cat")
    back = [venue.join("Bob", bob.token), venue.join("Ann", ann.token)]
    assert [(seat.id, seat.name, seat.look) for seat in back] == [(bob.id, "Robert", 1), (ann.id, "Ann", 0)]
    venue.play_for(100, *back)
    assert (venue.tv.last("ROUND")["number"], venue.tv.last("ROUND")["endsInMs"] > 179_000) == (2, True)
    assert {row["kills"] for row in venue.tv.state["scoreboard"]} == {0}


def test_a_removal_and_a_revoked_token_outlast_a_restart(venue):
    ann, rude = venue.join("Ann"), venue.join("Rude")
    venue.win(rude, ann)
    venue.host(remove=rude.id)
    own_token = ann.token
    venue.drop(ann)
    borrowed_token = venue.join("Ann").token
    venue.join("Ann", own_token)
    venue.host(locked=True)
    venue.restart()
    assert venue.standings() == [("Ann", 1)]
    for token in (rude.token, borrowed_token):
        with pytest.raises(Refused, match="stopped new players"):
            venue.join("Zed", token)


def test_a_restart_does_not_free_the_names_of_those_who_were_here(venue):
    ann = venue.join("Ann")
    venue.play_for(300_000, ann)
    venue.restart()
    with pytest.raises(Refused, match="has just left"):
        venue.join("Ann", address="another phone")
    venue.run(120_000)
    assert venue.join("Ann", address="another phone").id == ann.id


@pytest.mark.parametrize(("hours", "standings"), [(11.9, [("Ann", 5)]), (12.1, [])])
def test_an_event_carries_on_within_twelve_hours_and_its_results_are_kept_either_way(venue, hours, standings):
    venue.win(venue.join("Ann"))
    venue.restart(hours * HOUR)
    assert (venue.standings(), stored_rounds(venue)) == (standings, 1)


def test_the_twelve_hours_count_from_the_last_play_and_not_from_a_restart_or_an_idle_pad(venue):
    ann = venue.join("Ann")
    venue.win(ann)
    venue.restart(11 * HOUR)
    venue.play_for(61_000, venue.join("Ann", ann.token))
    venue.restart(11 * HOUR)
    assert venue.standings() == [("Ann", 5)]
    venue.run(5000)
    venue.join("Ann", ann.token)
    venue.run(61_000)
    venue.restart(2 * HOUR)
    assert venue.standings() == []


@pytest.mark.parametrize(("minutes", "locked"), [(9, True), (11, False)])
def test_a_lock_carries_on_within_ten_minutes_of_the_stop_and_a_pause_never(venue, minutes, locked):
    venue.host(locked=True, paused=True, skill="easy")
    venue.run(20 * 60_000)
    venue.restart(minutes * 60 - 59)  # a kill may come a minute after the last note
    assert settings(venue, "locked", "paused", "skill") == (locked, False, "easy")
    assert (venue.tv.last("ROOM")["locked"], venue.tv.last("ROOM")["paused"]) == (locked, False)


def test_a_cabinet_whose_clock_stood_still_overnight_does_not_wake_up_shut(venue, monkeypatch):
    for boot in ("one evening", "the next morning"):
        venue.host(locked=True, skill="easy")
        monkeypatch.setattr(carry_on, "this_boot", lambda boot=boot: boot)
        venue.restart(30)
    assert settings(venue, "locked", "skill") == (False, "easy")


def test_a_lock_that_has_lapsed_does_not_come_back(venue):
    venue.host(locked=True)
    venue.restart(HOUR)
    venue.join("Ann")
    venue.restart()
    assert settings(venue, "locked") == (False,)


def test_another_command_keeps_the_standings_and_none_of_the_choices(venue):
    venue.win(venue.join("Ann"))
    venue.host(game="maze", bots=7, locked=True)
    venue.restart(command="serve")
    assert (venue.standings(), settings(venue, "game", "bots", "locked")) == ([("Ann", 5)], ("buzzer", 0, False))


def test_a_flag_wins_over_the_hosts_choice_and_is_not_itself_carried_on(venue):
    venue.host(bots=7, skill="hard")
    venue.restart(bots=2, teams="two")
    assert settings(venue, "bots", "skill", "teams") == (2, "hard", "two")
    venue.join("Ann")
    venue.restart()
    assert settings(venue, "bots", "skill", "teams") == (0, "hard", "off")


@pytest.mark.parametrize(("minutes", "game"), [(1, "maze"), (11, "buzzer")])
def test_the_game_that_was_voted_for_starts_again_only_after_a_quick_restart(venue, minutes, game):
    venue.host(voting=True)
    ann = venue.join("Ann")
    venue.win(ann)
    venue.run(2000)
    venue.tap(ann, next(choice["button"] for choice in venue.tv.last("ROUND")["ballot"] if choice["game"] == "maze"))
    venue.run(11_000)
    venue.restart(minutes * 60)
    assert venue.tv.last("GAME")["name"] == game


def test_a_chosen_game_that_is_gone_is_passed_over(venue):
    venue.host(game="maze", skill="hard")
    venue.restart(games={"buzzer": venue.hub.games["buzzer"]})
    assert settings(venue, "game", "skill") == ("buzzer", "hard")


def test_a_private_room_comes_back_with_its_standings_and_its_hosts_key(venue):
    room, key = venue.hub.open_hosted_room("a teacher", "buzzer")
    venue.visit(room)
    ann = venue.join("Ann")
    venue.win(ann)
    venue.host(locked=True)
    venue.restart()
    assert (venue.standings(), settings(venue, "locked")) == ([], (False,))
    venue.visit(venue.hub.directory.find(room.about["code"], "a teacher"))
    assert (venue.standings(), settings(venue, "locked")) == ([("Ann", 5)], (True,))
    assert [venue.hub.is_host_key(venue.room, tried) for tried in (key, HOST_KEY, "")] == [True, False, False]
    assert venue.join("Ann", ann.token).id == ann.id


def test_a_private_room_that_nobody_returns_to_closes_and_stays_closed(venue):
    played, _ = venue.hub.open_hosted_room("a teacher", "buzzer")
    venue.hub.open_hosted_room("a teacher", "maze")
    venue.visit(played)
    venue.win(venue.join("Ann"))
    venue.restart()
    venue.run(119_000)
    assert [room.settings.game for room in venue.hub.directory.rooms.values()] == ["buzzer", "maze"]
    venue.run(2000)
    assert not venue.hub.directory.rooms
    venue.restart()
    assert (venue.hub.directory.rooms, stored_rounds(venue)) == ({}, 1)


def test_a_forgotten_guest_stays_forgotten(venue):
    venue.room.event.max_guests = 1
    venue.drop(venue.join("Ann"))
    venue.run(11_000)
    venue.join("Bob")
    venue.restart()
    assert [guest.name for guest in venue.room.guests] == ["Bob"]


def addresses_in_file(venue):
    venue.store.flush()
    return [address for address in ("ann's phone", "a teacher") if address.encode() in venue.path.read_bytes()]


@pytest.mark.parametrize("then", ["restarts", "moves to another port", "stays up"])
def test_addresses_leave_the_file_after_twelve_hours_and_the_results_stay(venue, then):
    for room in (venue.hub.main, venue.hub.open_hosted_room("a teacher", "buzzer")[0]):
        venue.visit(room)
        ann = venue.join("Ann")
        venue.win(ann)
        venue.drop(ann)
        venue.tv.screens = 0
    venue.run(11.9 * HOUR * 1000)
    assert addresses_in_file(venue) == ["ann's phone", "a teacher"]
    if then == "stays up":
        venue.run(1.2 * HOUR * 1000)
    else:
        venue.port += then != "restarts"
        venue.restart(0.2 * HOUR)
    assert (addresses_in_file(venue), stored_rounds(venue)) == ([], 2)


def test_a_damaged_row_of_a_past_event_does_not_stop_the_saving(venue, caplog):
    venue.win(venue.join("Ann"))
    venue.store.flush()
    with closing(sqlite3.connect(venue.path)) as database:
        database.executescript("UPDATE guests SET data = '{'; UPDATE events SET data = x'ff'")
    venue.restart(13 * HOUR)
    venue.win(venue.join("Bob"))
    assert (stored_rounds(venue), caplog.records) == (2, [])


def test_a_server_that_stays_up_for_days_keeps_its_event_and_can_still_carry_on(venue):
    token = None
    for _ in range(3):
        venue.visit(venue.room)
        ann = venue.join("Ann", token)
        venue.run(13_000)
        venue.win(ann)
        token = ann.token
        venue.drop(ann)
        venue.tv.screens = 0
        venue.run(24 * HOUR * 1000)
        assert addresses_in_file(venue) == []
    venue.visit(venue.room)
    venue.join("Bob")
    venue.restart()
    assert venue.standings() == [("Ann", 15)]
    assert venue.join("Ann", token).id == ann.id
