"""A real server and its store: killed, started twice, and on a full disk.

For the long run of kills: KILLS=200 pytest tests/server/test_restarts.py -k killed_around --timeout 0 -s
"""

import contextlib
import json
import os
import resource
import shutil
import signal
import sqlite3
import time
from collections import Counter
from random import Random

import pytest

from pentapad import Controller
from pentapad.server.rooms.store_file import FILE_NAME
from pentapad.testing import Server
from tests.rigs.processes import PENTAPAD, Running
from tests.rigs.waiting import wait_for
from tests.server import buzzer
from tests.server.web.raw import Raw, http

KILLS = int(os.environ.get("KILLS", "16"))
PRESS_TO_PODIUM_SECONDS = 0.12  # two beats, a write, and a little more


@pytest.fixture
def store(tmp_path):
    return tmp_path / "state" / FILE_NAME


@pytest.fixture
def server(tmp_path, store):
    folder = tmp_path / "buzzer"
    folder.mkdir()
    shutil.copy(buzzer.__file__, folder / "game.py")
    (folder / "index.js").touch()
    with Server("--rules", "party", "--game", folder, env={"PENTAPAD_STATE_DIR": str(store.parent)}) as server:
        yield server


class Table(contextlib.ExitStack):
    """A screen and two pads. `tokens` is brought up to date."""

    def __init__(self, server, tokens):
        super().__init__()
        self.screen = self.enter_context(Raw(server, "/renderer"))
        self.greeting = self.screen.expect("ROUND")
        self.pads = {name: self.enter_context(Raw(server)) for name in ("Ann", "Bob")}
        for name, pad in self.pads.items():
            tokens[name] = pad.register(name, resumeToken=tokens.get(name))["resumeToken"]

    def podium(self):
        return self.screen.expect("ROUND", lambda news: news["phase"] == "podium")

    def win(self, name):
        self.pads[name].hold("fire")
        return points(self.podium())


def points(news):
    assert len({row["name"] for row in news["standings"]}) == len(news["standings"])
    return {row["name"]: row["points"] for row in news["standings"]}


def kill(server):
    os.kill(server.pid, signal.SIGKILL)
    server.stop()


def spin_until(condition, seconds=30):
    """A write can be over sooner than a sleep."""
    deadline = time.perf_counter() + seconds
    while not condition() and time.perf_counter() < deadline:
        pass


def test_killed_around_the_end_of_a_round_it_never_loses_or_doubles_a_result(server, store):
    rng, journal = Random(1), store.with_name(f"{store.name}-journal")
    tokens, fell = {}, Counter()
    with Table(server, tokens) as table:
        expected, finished = Counter(table.win("Ann")), 1
    server.stop()
    server.start()

    def is_writing():
        with contextlib.suppress(FileNotFoundError):
            return journal.stat().st_mtime_ns > pressed_at
        return False

    for number in range(KILLS):
        # The first three are sure to fall before, during and after the write. The rest fall where they may.
        aim = ("at once", "in a held write", "once shown")[number] if number < 3 else rng.choice(("any", "write"))
        winner, loser = rng.sample(("Ann", "Bob"), 2)
        with Table(server, tokens) as table, contextlib.closing(sqlite3.connect(store)) as reader:
            time.sleep(rng.uniform(0.03, 0.06))  # the arrivals are written, and the press falls anywhere in a beat
            if aim == "in a held write":
                reader.executescript("BEGIN; SELECT * FROM rounds")
            pressed_at, shown = time.time_ns() - 10**7, None  # a file's time is coarse
            if aim != "at once":
                table.pads[winner].hold("fire")
            if aim == "once shown":
                shown = table.podium()
            elif aim == "any":
                time.sleep(rng.uniform(0, PRESS_TO_PODIUM_SECONDS))
            elif aim != "at once":
                spin_until(is_writing, seconds=0.2 if aim == "write" else 30)
                spin_until(lambda: False, seconds=10 ** rng.uniform(-5, -2))
            kill(server)
            was_writing = is_writing()
            with contextlib.suppress(ConnectionError):
                shown = shown or table.podium()  # whatever had left the server counts as shown

        server.start()
        with Raw(server, "/renderer") as screen:
            after = screen.expect("ROUND")
        is_kept = after["number"] > finished + 1
        if is_kept:
            expected, finished = expected + Counter({winner: 5, loser: 1}), finished + 1
        assert (after["number"], points(after)) == (finished + 1, expected)
        if shown:
            assert (shown["number"], points(shown), is_kept) == (finished, expected, True)
        fell["shown" if shown else "stored, not shown" if is_kept else "in the write" if was_writing else "before"] += 1

    print(dict(fell))
    assert {"before", "in the write", "shown"} <= fell.keys()
    assert "damaged" not in server.log
    assert "Cannot save" not in server.log


def test_it_says_what_it_carries_on_with_and_nothing_when_there_is_nothing(server):
    code = json.loads(http(f"{server.url}/api/rooms", {})[1])["code"]
    with Table(server, {}) as table:
        server.host(locked=True, paused=False, skill="hard")
        table.win("Bob")
        assert "Carrying on" not in server.log
        kill(server)
    server.start()
    wait_for(lambda: "Carrying on with the event from" in server.log)
    assert ": 2 guests, 1 round, 1 private room, the host's choices, closed to new players.\n" in server.log
    assert (server.host()["locked"], server.host()["skill"]) == (True, "hard")
    assert http(f"{server.url}/healthz?room={code}")[0] == 200


def test_python_controllers_come_back_to_a_locked_room_as_themselves(server):
    with contextlib.ExitStack() as stack:
        pads = [stack.enter_context(Controller(name, server.url)) for name in ("Ann", "Ann", "Bob")]
        ids = [pad.player_id for pad in pads]
        server.host(rename=ids[2], name="Robert")
        server.host(locked=True)
        with Raw(server, "/renderer") as screen:
            pads[1].tap("fire")
            screen.expect("ROUND", lambda news: news["phase"] == "podium")
        kill(server)
        wait_for(lambda: not any(pad.joined for pad in pads))
        server.start()
        wait_for(lambda: all(pad.joined for pad in pads))
        assert [(pad.player_id, pad.name) for pad in pads] == list(zip(ids, ("Ann", "Ann 2", "Robert"), strict=True))
        with Raw(server, "/renderer") as screen:
            assert points(screen.expect("ROUND")) == {"Ann 2": 5, "Ann": 1, "Robert": 1}


def test_a_flag_that_is_typed_wins_over_the_hosts_choice(tmp_path):
    with Server("--skill", "normal") as server:  # which is also the default
        server.host(skill="hard", teams="two")
        server.stop()
        server.start()
        assert (server.host()["skill"], server.host()["teams"]) == ("normal", "two")


def test_a_second_server_that_finds_the_port_taken_disturbs_nothing(server, store):
    with Table(server, {}) as table:
        server.host(locked=True)
        table.win("Ann")
        before = {file.name: file.read_bytes() for file in store.parent.iterdir()}
        with Running(*PENTAPAD, "play", "--no-browser", "--host", "127.0.0.1", "--port", server.port) as second:
            assert second.wait_for_end() == 1
        assert f"Port {server.port} is taken" in second.log
        assert "Carrying on" not in second.log
        assert {file.name: file.read_bytes() for file in store.parent.iterdir()} == before


def test_a_full_disk_costs_one_warning_and_all_is_saved_once_there_is_space(server):
    def next_round():
        table.pads["Ann"].hold()
        server.host(restart=True)
        table.screen.expect("ROUND", lambda news: news["phase"] == "waiting")

    with Table(server, {}) as table:
        table.win("Ann")
        usual = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (3000, usual[1]))  # enough for its log, not for a page
        for total in (10, 15):
            next_round()
            assert table.win("Ann")["Ann"] == total
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, usual)
        next_round()
        table.win("Ann")
        kill(server)
    server.start()
    with Raw(server, "/renderer") as screen:
        assert points(screen.expect("ROUND")) == {"Ann": 20, "Bob": 4}
    assert (server.log.count("Cannot save the event"), server.log.count("Traceback")) == (1, 0)
