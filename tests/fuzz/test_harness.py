"""A fuzzer that cannot see a crash finds nothing, so plant one in each handler."""

import subprocess
import sys

import pytest

from pentapad.server.rooms import hosting
from pentapad.server.rooms.room import Room
from tests.fuzz.targets import TARGETS
from tests.rigs.needs import ROOT


class Planted(Exception):
    pass


@pytest.mark.parametrize("name", ["socket.io", "ws", "line", "host"])
def test_a_crash_in_a_handler_is_seen(name, monkeypatch):
    add = Room.add

    def crash_for_a_guest(room, seat):
        if not isinstance(seat, dict) and seat.name == "Honest":
            return add(room, seat)
        raise Planted

    monkeypatch.setattr(Room, "add", crash_for_a_guest)
    monkeypatch.setattr(hosting, "carry_out", crash_for_a_guest)
    target, seeds = TARGETS[name]
    with pytest.raises(Planted):
        target(seeds[0])


def test_the_command_runs_atheris(tmp_path, monkeypatch):
    pytest.importorskip("atheris", reason="needs atheris, which ./check installs on x86-64 Linux")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    command = [sys.executable, "-m", "tests.fuzz", "1", "maps"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert len(list((tmp_path / "build/fuzz/maps").iterdir())) > 1, "no input reached new code"
