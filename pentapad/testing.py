"""A throwaway server and a screen to assert on, for testing a controller; and `check_game`, for testing a game.

with Server() as server, Screen(server.url) as screen, Controller("Ann", server.url) as pad:
    pad.press("up")
    screen.wait_for(lambda: (tank := screen.tank("Ann")) and tank["isMoving"])
"""

import contextlib
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Self

from .client.link import Json
from .client.screen import Screen
from .server.games.check import check_game
from .server.games.discover import load_folder as load_game

__all__ = ["Screen", "Server", "check_game", "free_port", "load_game"]

START_SECONDS = 240  # under emulation, Python alone can take a minute


class Server:
    """`pentapad serve` in a process of its own, on a free port that only this computer can reach.

    Its spawns and mazes are the same each time. For others, pass `"--seed", "2"`.
    """

    def __init__(self, *serve_args: str | os.PathLike[str], env: Mapping[str, str] | None = None) -> None:
        self.port = 0
        self._args = ("--seed", "1", *serve_args)  # of two, the later counts
        self._folder = tempfile.TemporaryDirectory(prefix="pentapad-", ignore_cleanup_errors=True)
        own_files = {"PENTAPAD_STATE_DIR": self._folder.name, "PENTAPAD_CONFIG": f"{self._folder.name}/settings.toml"}
        self._env = {**own_files, "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1", **(env or {})}
        self._log = Path(self._folder.name) / "log"
        self._log.touch()
        self._last_log: str | None = None
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    @property
    def host_key(self) -> str:
        return self._key_file.read_text(encoding="utf-8").strip()

    @property
    def log(self) -> str:
        """All that the server has printed, across restarts."""
        return self._log.read_text("utf-8", "replace") if self._last_log is None else self._last_log

    def start(self) -> None:
        """Start it and wait until it answers. After `stop`, it comes back on the same port."""
        if self._process:
            return
        self.port = self.port or free_port()
        if not self._launch():
            raise RuntimeError(f"The server did not start:\n{self.log}")

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(10)
            process.kill()
            process.wait()
            with contextlib.suppress(OSError):
                _set_aside(self.port)  # for the next start

    def host(self, **settings: object) -> Json:
        """Do what the host's page does, such as `host(bots=4)` or `host(remove=player_id)`. Returns the settings."""
        headers = {"Authorization": f"Bearer {self.host_key}", "Content-Type": "application/json"}
        status, body = self._request("POST", "/api/host", json.dumps(settings), headers)
        if status != 200:
            raise ValueError(f"The server refused {settings}: {status} {body.decode()}")
        answer: Json = json.loads(body)
        return answer

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
        self._last_log = self.log
        self._folder.cleanup()

    @property
    def _key_file(self) -> Path:
        return Path(self._env["PENTAPAD_STATE_DIR"]) / f"host-key-{self.port}"

    def _launch(self) -> bool:
        command = [sys.executable, "-P", "-m", "pentapad", "serve", "--host", "127.0.0.1", "--port", str(self.port)]
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                [*command, *self._args], env=os.environ | self._env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        deadline = time.monotonic() + START_SECONDS
        while self._process.poll() is None and time.monotonic() < deadline:
            # Asking with our key tells our server from somebody else's on the same port.
            with contextlib.suppress(OSError, HTTPException):
                if self._request("GET", "/api/host", None, {"Authorization": f"Bearer {self.host_key}"})[0] == 200:
                    return True
            time.sleep(0.05)
        self.stop()
        return False

    def _request(self, method: str, path: str, body: str | None, headers: dict[str, str]) -> tuple[int, bytes]:
        with contextlib.closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response.status, response.read()


def free_port() -> int:
    """A port that nothing listens on, and that no other program is handed before a server has had time to start."""
    return _set_aside(0)


def _set_aside(port: int) -> int:
    """The end that closes first stays in TIME_WAIT for a minute. Until then its port goes only to who names it."""
    with socket.create_server(("127.0.0.1", port)) as listener:
        port = int(listener.getsockname()[1])
        with socket.create_connection(("127.0.0.1", port)):
            listener.accept()[0].close()
    return port
