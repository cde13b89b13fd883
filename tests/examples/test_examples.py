import os
import pty
import sys

import pytest

from pentapad import Controller
from tests.rigs.needs import ROOT
from tests.rigs.processes import Running
from tests.rigs.tanks import moving, open_fire, still, watch_for_shot
from tests.rigs.waiting import wait_for

EXAMPLES = ROOT / "examples"


def example(name, server, **options):
    return Running(sys.executable, "-u", EXAMPLES / name, f"127.0.0.1:{server.port}", **options)


def test_the_walker_goes_round_until_the_host_removes_it(server, screen):
    def directions():
        return {tank["direction"] for state in screen.events("STATE") for tank in state["tanks"] if tank["isMoving"]}

    with example("walker.py", server) as walker:
        screen.wait_for(lambda: len(directions()) == 4)
        server.host(remove=screen.tank("Walker")["playerId"])
        assert walker.wait_for_end() == 0
        assert walker.lines == ["The host removed Walker from the game."]


def test_grudge_fires_back_when_it_is_hit(corridor):
    server, screen = corridor
    has_shot = watch_for_shot(screen, "Grudge")
    with example("grudge.py", server) as grudge, Controller("Ann", server.url) as ann:
        screen.wait_for(lambda: screen.tank("Grudge"))
        assert not has_shot()
        open_fire(screen, ann, "Grudge")
        grudge.wait_for("Ann hit me, and I have 2 left")
        screen.wait_for(has_shot)


def test_the_hunter_finds_and_kills_a_tank(corridor):
    server, _ = corridor
    with Controller("Prey", server.url) as prey, example("hunter.py", server):
        deaths = []
        prey.on_death = deaths.append
        assert wait_for(lambda: deaths)[0].killed_by == "Hunter"


def test_terminal_keys_steer_stop_and_fire(server, screen):
    keyboard, terminal = pty.openpty()

    def type_until(keys, condition):
        """The terminal forgets what is typed while the program is not reading."""
        wait_for(lambda: os.write(keyboard, keys) and condition())

    with example("terminal_keys.py", server, stdin=terminal) as typist:
        typist.wait_for("Space fires")
        type_until(b"\x1b[D", lambda: moving(screen, "Typist", "left"))
        type_until(b"ws", lambda: moving(screen, "Typist", "down"))
        type_until(b"x", lambda: still(screen, "Typist"))
        type_until(b" ", watch_for_shot(screen, "Typist"))
        type_until(b"\x03", lambda: typist.process.poll() is not None)
        assert typist.wait_for_end() == 0
    os.close(keyboard)
    os.close(terminal)


def test_the_example_test_passes_outside_the_project(tmp_path):
    (tmp_path / "test_mine.py").write_text((EXAMPLES / "test_my_controller.py").read_text())
    with Running(sys.executable, "-m", "pytest", "-q", cwd=tmp_path) as run:
        assert run.wait_for_end() == 0
        assert run.count("1 passed")


@pytest.mark.parametrize("name", ["hunter.py", "terminal_keys.py"])
def test_the_odd_ones_are_under_forty_lines(name):
    assert len((EXAMPLES / name).read_text().splitlines()) < 40
