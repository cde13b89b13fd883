"""A game that never returns is named, and Ctrl-C still works."""

import signal
import sys

import pytest

from pentapad import Controller, Problem
from pentapad.server.games import watchdog
from pentapad.testing import Screen, check_game, load_game
from tests.rigs.own_games import config_for, place_of, stage_for, write_game
from tests.rigs.processes import PENTAPAD, Running, fetch, free_port

LOOP = "while True: pass  # here"
WAIT = "import time; time.sleep(9999)  # here"
BEYOND_REACH = {"a wait": WAIT, "a bare except": f"while True:\n        try: {WAIT}\n        except: pass"}


@pytest.fixture
def quick_watchdog(monkeypatch):
    monkeypatch.setattr(watchdog, "LOOK_EVERY_SECONDS", 0.1)


def on_fire(body):
    return f"def press(self, player, buttons):\n    if not buttons.fire: return\n    {body}"


def test_under_party_rules_one_endless_loop_takes_a_game_off_the_ballot(folder, caplog, quick_watchdog):
    stage = stage_for("--game", write_game(folder, on_fire("while True: self.status(player)  # here")), rules="party")
    with watchdog.watchdog():
        stage.tap(stage.join("Ann"), "fire")
    stage.run(1100)
    assert f"A bug in Mine: {place_of(folder)}: This has run for seconds" in caplog.text
    assert [fault["offBallot"] for fault in stage.tv.all("GAME_FAULT")] == [True]
    assert stage.tank("Ann")


def test_under_classic_rules_it_is_not_started_again_for_minutes(folder, quick_watchdog):
    stage = stage_for("--game", write_game(folder, on_fire(LOOP)))
    ann = stage.join("Ann")
    with watchdog.watchdog():
        stage.tap(ann, "fire")
    stage.run(200_000)
    assert stage.room.game.rules is None
    stage.run(101_000)
    assert stage.tv.state["taps"] == {ann.id: 0}


def test_a_bot_that_loops_stays_out_of_later_rounds(folder, caplog, quick_watchdog):
    stage = stage_for("--game", write_game(folder, bot=f"def decide(self, terrain, view, now_ms):\n    {LOOP}"), bots=2)
    with watchdog.watchdog():
        stage.run(200)
    assert place_of(folder) in caplog.text
    stage.host(restart=True)
    stage.run(1000)
    assert stage.tv.state["taps"] == {}


def test_a_loop_as_the_game_loads_is_named(folder, quick_watchdog):
    with pytest.raises(Problem) as raised:
        config_for("--game", write_game(folder, more=LOOP))
    assert f"{place_of(folder)}: This has run for seconds" in raised.value.cause


def test_check_game_names_a_loop_too(folder, quick_watchdog):
    with pytest.raises(AssertionError) as raised:
        check_game(write_game(folder, on_fire(LOOP)))
    assert place_of(folder) in str(raised.value)


def test_a_library_may_be_slow_to_import(folder, tmp_path, monkeypatch, quick_watchdog):
    (tmp_path / "large_library.py").write_text("import time\nfor _ in range(150): time.sleep(0.01)")
    monkeypatch.syspath_prepend(tmp_path)
    with watchdog.watchdog():
        assert load_game(write_game(folder, more="import large_library")).name == "mine"
    del sys.modules["large_library"]


def test_a_slow_read_map_is_named_and_left_to_finish(folder, caplog, quick_watchdog):
    slow = """
        import logging
        def read(content):
            while not logging.getLogger().handlers[-1].records: pass  # here
            return {"rows": 1}
    """
    config = config_for("--game", write_game(folder, more=slow, kind="read_map=read"), "--map", folder / "index.js")
    assert config.settings.own_maps == {"mine": {"index": {"rows": 1}}}
    assert f"A game has not returned from {place_of(folder)}" in caplog.text


def serving(folder, port):
    return Running(*PENTAPAD, "serve", "--host", "127.0.0.1", "--port", port, "--game", folder)


def test_a_real_server_names_the_loop_and_goes_on_serving(folder):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with serving(write_game(folder, on_fire(LOOP)), port) as server:
        server.wait_until(lambda: fetch(f"{url}/healthz"))
        with Screen(url) as screen, Controller("Ann", url) as pad:
            pad.tap("fire")
            assert screen.wait_for(lambda: screen.events("GAME_FAULT"), timeout=90)[0]["file"] == "game.py"
        server.ctrl_c()
        assert server.wait_for_end() == 0
        assert server.count(place_of(folder)) == 1


@pytest.mark.parametrize("body", BEYOND_REACH.values(), ids=BEYOND_REACH)
@pytest.mark.parametrize("call", ["hang()", "Game.__init__ = hang"], ids=["as it loads", "as it plays"])
def test_what_cannot_be_broken_into_is_named_and_ctrl_c_ends_it(folder, body, call):
    with serving(write_game(folder, more=f"def hang(*_):\n    {body}\n{call}"), free_port()) as server:
        server.wait_for(f"A game has not returned from {place_of(folder)}")
        server.ctrl_c()
        assert server.wait_for_end() == -signal.SIGINT
        assert "Traceback" not in server.log
