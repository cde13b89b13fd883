"""Every command ends on Ctrl-C and on SIGTERM, quietly and leaving nothing. benchmarks/startup.py times it."""

import contextlib
import os
import pty
import signal
import socket

import pytest

from tests.rigs.commands import LASTING, started
from tests.rigs.needs import need_program
from tests.rigs.processes import PENTAPAD, Running, descendants, is_alive
from tests.rigs.waiting import wait_for

endings = pytest.mark.parametrize("ending", ["Ctrl-C", "SIGTERM"])


def assert_ends_cleanly(running, ending):
    children = descendants(running.pid)
    running.ctrl_c() if ending == "Ctrl-C" else running.process.terminate()
    # Well under the 45 s that a server takes when it waits for its clients.
    # Interrupted inside exec(), as in an import of a dataclass, Python ends by the signal, which a shell shows as 130.
    assert running.process.wait(20) in (0, 130, -signal.SIGINT)
    wait_for(lambda: not any(map(is_alive, children)), 10, lambda: children)
    assert "Traceback" not in running.log
    assert "Exception" not in running.log


@endings
@pytest.mark.parametrize("name", LASTING)
def test_a_command_at_work_ends(name, ending):
    with started(name) as (running, _):
        assert_ends_cleanly(running, ending)


@endings
@pytest.mark.parametrize("name", ["doctor", "kiosk"])
def test_a_command_that_waits_for_a_silent_server_ends(name, ending):
    if name == "kiosk":
        need_program("chromium")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(90)
        server = f"127.0.0.1:{silent.getsockname()[1]}"
        with Running(*PENTAPAD, name, "--server", server, env={"DISPLAY": "unused"}) as running, silent.accept()[0]:
            assert_ends_cleanly(running, ending)


@endings
def test_flashing_a_board_that_does_not_answer_ends(ending):
    need_program("avrdude")
    with contextlib.ExitStack() as stack:
        board, port = pty.openpty()
        stack.callback(os.close, board)
        name = os.ttyname(port)
        os.close(port)
        running = stack.enter_context(Running(*PENTAPAD, "flash", name, "--board", "uno", "--yes"))
        running.wait_until(lambda: descendants(running.pid))
        assert_ends_cleanly(running, ending)
