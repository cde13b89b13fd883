"""The store's file: when it is written, what is in it, and what happens when it cannot be used."""

import contextlib
import os
import shutil
import sqlite3
import tempfile
import threading
from pathlib import Path

import pytest

from pentapad.server.rooms.admission import Registration
from pentapad.server.rooms.overview import overview
from pentapad.server.web.client import Client
from tests.rigs.nobody import as_nobody
from tests.server.rooms.venue import HOST_KEY, quiz

SAMPLE = Path(__file__).with_name("store-format-1.sql")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "events.sqlite3"


def sql(path, script):
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def one_round(path, winner="Ann", **settings):
    """Returns the standings that the TV shows after it."""
    with quiz(path, **settings) as venue:
        venue.win(venue.join(winner))
        assert venue.podium() == [(winner, 1, 1)]
        return venue.standings()


class Phone:
    address = "a phone"


def test_no_press_writes_not_even_the_first_or_one_that_ends_a_rest_or_a_silence(path):
    with quiz(path, game="tanks") as venue:
        ann = Client(venue.room, Phone(), lambda *_: None)
        ann.join(Registration("Ann"))
        bob = venue.join("Bob")
        venue.run(61_000)  # both sit out, and the note of each minute is made
        venue.store.flush()
        before = path.read_bytes()
        for _ in range(20):
            ann.suspend()
            venue.run(500)
            ann.press(ann.buttons._replace(fire=not ann.buttons.fire))
            venue.play_for(500, bob)
        venue.store.flush()
        assert venue.tv.last("ROUND")["phase"] == "playing"
        assert path.read_bytes() == before


def test_it_is_written_from_another_thread(path, monkeypatch):
    threads, connect = set(), sqlite3.connect

    def noted_connect(*arguments, **options):
        threads.add(threading.current_thread())
        return connect(*arguments, **options)

    monkeypatch.setattr(sqlite3, "connect", noted_connect)
    one_round(path)
    assert threads
    assert threading.current_thread() not in threads


def test_neither_podium_nor_points_are_shown_until_the_result_is_stored(path):
    with quiz(path) as venue:
        venue.store.write_ms = 3000
        ann = venue.join("Ann")
        venue.win(ann)
        venue.host(rename=ann.id, name="Annie")
        venue.run(2500)
        told = venue.tv.all("ROUND") + [data for name, data in venue.room.publisher.greeting() if name == "ROUND"]
        assert not [news for news in told if "podium" in news or news["standings"]]
        venue.run(500)
        assert venue.podium() == [("Annie", 1, 1)]


def test_the_store_answers_only_once_the_result_is_in_the_file(path):
    with quiz(path) as venue:
        found = []

        def look(_):
            with contextlib.closing(sqlite3.connect(path)) as database:
                found.append(database.execute("SELECT number FROM rounds").fetchall())

        venue.store._on_loop = look
        venue.win(venue.join("Ann"))
        assert found == [[(1,)]]


def test_a_disk_that_never_answers_does_not_stop_the_game(path):
    with quiz(path) as venue:
        venue.store.write_ms = 1e9
        venue.win(venue.join("Ann"))
        venue.run(5000)
        assert venue.standings() == [("Ann", 5)]


def test_the_file_is_private_and_holds_no_token_or_key(path):
    with quiz(path) as venue:
        ann = venue.join("Ann")
        room, key = venue.hub.open_hosted_room("a teacher", "buzzer")
        venue.visit(room)
        bob = venue.join("Bob")
        venue.win(bob)
    assert path.stat().st_mode & 0o777 == 0o600
    kept = path.read_text("latin-1")
    assert [text for text in ("Ann", "Bob", ann.token, bob.token, key, HOST_KEY) if text in kept] == ["Ann", "Bob"]


def test_servers_on_two_ports_share_the_file_and_keep_their_own_events(path, caplog):
    with quiz(path, port=3000) as one, quiz(path, port=3001) as other:
        ann, bob = one.join("Ann"), other.join("Bob")
        for _ in range(5):
            for venue, seat in ((one, ann), (other, bob)):
                venue.host(restart=True)
                venue.win(seat)
        one.restart()
        other.restart()
        assert (one.standings(), other.standings()) == ([("Ann", 25)], [("Bob", 25)])
    assert not caplog.records


def test_a_file_in_the_folders_place_costs_one_warning(path, caplog):
    path.touch()
    with quiz(path / "events.sqlite3") as venue:
        ann = venue.join("Ann")
        for _ in range(3):
            venue.host(restart=True)
            venue.win(ann)
        assert venue.standings() == [("Ann", 15)]
    [warning] = caplog.messages
    assert "The game goes on" in warning


def test_a_read_only_store_is_still_carried_on_from_and_costs_one_warning(caplog):
    with tempfile.TemporaryDirectory() as folder:  # another user cannot reach tmp_path
        path = Path(folder) / "events.sqlite3"
        one_round(path)
        path.chmod(0o444)
        path.parent.chmod(0o555)
        with as_nobody() if os.geteuid() == 0 else contextlib.nullcontext():
            assert one_round(path) == [("Ann", 10)]
        assert list(path.parent.iterdir()) == [path]
    [warning] = caplog.messages
    assert f"Cannot save the event in {path}" in warning


def overwrite(path, start, data):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(data)


def changed(table, field, value):
    return lambda path: sql(path, f"UPDATE {table} SET data = json_set(data, '$.{field}', json('{value}'))")


DAMAGE = {
    "not a database": lambda path: path.write_text("Dear diary, " * 100),
    "cut short": lambda path: os.truncate(path, 6000),
    "a header of zeros": lambda path: overwrite(path, 0, bytes(100)),
    "a page of noise": lambda path: overwrite(path, 4096, b"\xa5" * 4096),
    "a garbled schema": lambda path: path.write_bytes(
        path.read_bytes().replace(b"CREATE TABLE", b"CREATE \xff\xfeBLE")
    ),
    "a missing table": lambda path: sql(path, "DROP TABLE rounds"),
    "another program's": lambda path: (path.unlink(), sql(path, "CREATE TABLE songs (title)")),
    "another program's events": lambda path: (path.unlink(), sql(path, "CREATE TABLE events (port, played_at, data)")),
    "a row that is not JSON": lambda path: sql(path, "UPDATE guests SET data = '{'"),
    "a row that is not text": lambda path: sql(path, "UPDATE guests SET data = CAST(x'7bff' AS TEXT)"),
    "a row that is a list": lambda path: sql(path, "UPDATE events SET data = '[]'"),
    "a row with no fields": lambda path: sql(path, "UPDATE rounds SET data = '{}'"),
    "a name that is a number": changed("guests", "name", "7"),
    "no tokens": changed("guests", "tokens", "null"),
    "an address that is a list": changed("guests", "addresses", "[[]]"),
    "choices that are a list": changed("events", "choices", "[]"),
    "a time beyond the calendar": changed("events", "started_at", "1e15"),
    "a score that is text": changed("rounds", "ledger[0].score", '"lots"'),
    "a third team": changed("rounds", "ledger[0].team", "2"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_set_aside_and_a_new_one_works(path, caplog, damage):
    one_round(path)
    DAMAGE[damage](path)
    damaged = path.read_bytes()
    assert one_round(path, "Bob") == [("Bob", 5)]
    assert one_round(path, "Bob") == [("Bob", 10)]
    [aside] = path.parent.glob("*damaged*")
    [warning] = caplog.messages
    assert (aside.read_bytes(), str(aside) in warning) == (damaged, True)


def test_one_damaged_file_does_not_replace_another(path):
    for text in ("first " * 100, "second " * 100):
        path.write_text(text)
        one_round(path)
    assert sorted(aside.read_text()[:5] for aside in path.parent.glob("*damaged*")) == ["first", "secon"]


def test_a_file_that_is_deleted_during_an_event_never_has_a_round_overwritten(path):
    with quiz(path) as venue:
        venue.win(venue.join("Ann"))
        venue.host(restart=True)
        venue.store.flush()
        path.unlink()
        venue.win(venue.join("Bob"))
        venue.restart()
        venue.win(venue.join("Cat"))
        venue.restart()
        assert venue.standings() == [("Bob", 5), ("Cat", 5)]


@pytest.mark.parametrize("was_killed", [False, True])
def test_a_newer_releases_file_is_left_untouched(tmp_path, caplog, was_killed):
    original, path = tmp_path / "then" / "events.sqlite3", tmp_path / "now" / "events.sqlite3"
    one_round(original)
    sql(original, "PRAGMA user_version = 2; PRAGMA journal_mode = WAL")
    with contextlib.closing(sqlite3.connect(original)) as database:
        if was_killed:  # which leaves a log that the next to open the file would merge into it
            database.executescript("CREATE TABLE prizes (name)")
        shutil.copytree(original.parent, path.parent)
    before = {file.name: file.read_bytes() for file in path.parent.iterdir()}
    assert one_round(path, "Bob") == [("Bob", 5)]
    assert {file.name: file.read_bytes() for file in path.parent.iterdir()} == before
    [warning] = caplog.messages
    assert "Upgrade pentapad" in warning


def test_a_file_that_a_newer_release_takes_over_is_not_written_again(path, caplog):
    with quiz(path) as venue:
        ann = venue.join("Ann")
        venue.store.flush()
        sql(path, "PRAGMA user_version = 2")
        before = path.read_bytes()
        venue.win(ann)
        assert venue.standings() == [("Ann", 5)]
    assert (path.read_bytes(), len(caplog.messages)) == (before, 1)


def test_a_store_of_format_1_opens_whole(path, caplog):
    sql(path, SAMPLE.read_text("utf-8"))
    with quiz(path) as venue:
        venue.restart(60)  # the supplied clock starts just before the sample's last change
        chosen = overview(venue.room)
        assert [chosen[key] for key in ("game", "map", "teams", "bots", "locked")] == [
            "tanks",
            "glacier",
            "two",
            3,
            True,
        ]
        assert (venue.tv.last("ROUND")["number"], venue.standings()) == (3, [("Zoë", 8), ("Robert", 8), ("Pad", 4)])
        bob = venue.join("Bob", "token-1")
        assert (bob.name, bob.look) == ("Robert", 1)
        assert [guest.name for guest in venue.room.guests if guest.is_removed] == ["Rude"]

        [room] = venue.hub.directory.rooms.values()
        venue.visit(room)
        assert (room.about["code"], room.settings.skill, venue.standings()) == ("FL1234", "hard", [("Pia", 5)])
        assert venue.hub.is_host_key(room, "token-4")
        assert venue.join("Pia", "token-5").id == venue.tv.last("ROUND")["standings"][0]["playerId"]

        venue.restart(event="7B")
        seen = overview(venue.room)
        assert seen["event"] == {
            "name": "7B",
            "title": "The spring cup",
            "stage": "scoring",
            "played": 1,
            "lastRound": 4,
            "roundInProgress": False,
        }
        chosen = [seen[key] for key in ("roundSeconds", "gamesIn", "mapsIn", "privateRooms", "keptOut")]
        assert chosen == [60, ["buzzer"], ["glacier"], False, ["192.0.2.9"]]
        [sam] = seen["guests"]
        assert (sam["points"], sam["chosenTeam"]) == (5, 1)
        assert sam["switches"] == {"count": 2, "paceMs": 1500, "autoFire": True}
        assert venue.hub.bests.standing("maze")["Fastest 10 by 10 maze"].value == 12_340
    assert not caplog.records
