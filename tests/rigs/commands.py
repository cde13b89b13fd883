"""Each command that runs until it is stopped, started and brought to where it is at work."""

import contextlib
import os
import pty
import time

from pentapad import Controller
from pentapad.testing import Screen, Server

from .needs import need_program
from .processes import PENTAPAD, Running, descendants, fetch, free_port
from .x_server import x_server

# gpio needs a Pi's header, so tests/guest stops that one.
LASTING = ("play", "serve", "serial", "gamepad", "kiosk")


@contextlib.contextmanager
def started(name):
    """Gives the Running command, and the seconds that it took to be ready."""
    with contextlib.ExitStack() as stack:
        start = {"play": _server, "serve": _server, "serial": _serial, "gamepad": _gamepad, "kiosk": _kiosk}[name]
        yield start(name, stack)


def _timed(stack, arguments, is_ready, **options):
    began = time.perf_counter()
    running = stack.enter_context(Running(*PENTAPAD, *arguments, **options))
    running.wait_until(lambda: is_ready(running))
    return running, time.perf_counter() - began


def _server(name, stack):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    arguments = [name, "--host", "127.0.0.1", "--port", port, "--seed", 1, *["--no-browser"] * (name == "play")]
    running, seconds = _timed(stack, arguments, lambda _: fetch(f"{url}/healthz"))
    stack.enter_context(Screen(url))
    stack.enter_context(Controller("Ann", url))
    if name == "play":
        running.wait_until(lambda: len(descendants(running.pid)) >= 2)
    return running, seconds


def _serial(name, stack):
    server = stack.enter_context(Server())
    board, port = pty.openpty()
    stack.callback(os.close, board)
    stack.callback(os.close, port)

    def is_playing(running):
        os.write(board, b"-----\n")
        return "playing as" in running.log

    return _timed(stack, [name, os.ttyname(port), "--server", server.url], is_playing)


def _gamepad(name, stack):
    server = stack.enter_context(Server())
    return _timed(stack, [name, "--server", server.url], lambda running: running.log)


def _kiosk(name, stack):
    need_program("chromium")
    server, desktop = stack.enter_context(Server()), stack.enter_context(x_server())
    has_a_screen = b'"renderers":1'
    return _timed(
        stack,
        [name, "--server", server.url],
        lambda _: has_a_screen in fetch(f"{server.url}/healthz").replace(b" ", b""),
        env=desktop,
    )
