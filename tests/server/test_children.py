import os
import signal
import sys

import pytest

from pentapad.server import children
from pentapad.server.children import Child, running
from tests.rigs.processes import Running, descendants, is_alive
from tests.rigs.waiting import wait_for


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    monkeypatch.setattr(children, "FIRST_DELAY_SECONDS", 0.001)
    monkeypatch.setattr(children, "STOP_SECONDS", 0.01)


def child(code, runs):
    """Notes its process id in the file `runs`, then runs `code`, in which `run` counts from 1."""
    runs.touch()
    note = f"import os, sys, time; print(os.getpid(), file=open({str(runs)!r}, 'a'), flush=True)"
    return Child("test", [sys.executable, "-c", f"{note}; run = len(open({str(runs)!r}).readlines())\n{code}"])


def pids(runs):
    return [int(pid) for pid in runs.read_text().split()]


def test_a_child_that_keeps_dying_is_restarted_and_says_each_thing_once(tmp_path, capfd):
    runs = tmp_path / "runs"
    with running([child("sys.exit(['Pin busy.', 'No permission.'][run % 2] + '\\nTry this.')", runs)]):
        wait_for(lambda: len(pids(runs)) >= 6)
    assert capfd.readouterr().err.splitlines() == [
        "No permission.",
        "Try this.",
        "The test bridge stopped. It is started again until it works.",
        "Pin busy.",
    ]


def test_a_child_that_will_not_stop_is_killed(tmp_path):
    runs, deaf = tmp_path / "runs", tmp_path / "deaf"
    code = f"import signal; signal.signal(signal.SIGTERM, signal.SIG_IGN); open({str(deaf)!r}, 'w'); time.sleep(600)"
    with running([child(code, runs)]):
        wait_for(deaf.exists)
    assert [is_alive(pid) for pid in pids(runs)] == [False]


def test_a_program_that_cannot_start_is_named_and_tried_again(tmp_path, capfd):
    program, ran, said = tmp_path / "program", tmp_path / "ran", []
    with running([Child("test", [str(program), str(ran)])]):
        wait_for(lambda: said.append(capfd.readouterr().err) or "Cannot start the test bridge" in "".join(said))
        program.symlink_to("/usr/bin/touch")
        wait_for(ran.exists)


def test_a_child_that_is_stuck_still_ends_when_its_parent_is_killed():
    stuck = """import signal, time, pentapad.parent
signal.signal(signal.SIGTERM, signal.SIG_IGN); pentapad.parent.end_with_parent(); print('ready', flush=True)
time.sleep(600)"""
    parent = f"""import sys, time; from pentapad.server.children import Child, running
with running([Child('test', [sys.executable, '-c', {stuck!r}])]): time.sleep(600)"""
    with Running(sys.executable, "-c", parent) as play:
        play.wait_until(lambda: "ready" in play.log)
        [pid] = descendants(play.pid)
        os.kill(play.pid, signal.SIGKILL)
        wait_for(lambda: not is_alive(pid))
