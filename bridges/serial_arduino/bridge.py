"""The serial kind of device: decides which ports to open, and keeps a Board on each.

Which of them may be opened unasked is in permission.py.
"""

import math
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from pentapad.errors import Problem
from pentapad.settings import Settings, load_settings

from ..device import DeviceId, Feedback, Notice, Post, Report
from ..identities import Identities
from .board import Board, Terms
from .faults import no_port_for, vanished
from .keyboard import Keyboard
from .memory import Known, recall, remember
from .named_ports import NamedPorts
from .permission import Permission, how_to_keep, permission_for
from .ports import Port, chips_without_port, ports_stamp, usb_ports
from .sketches import SerialSettings

SCAN_SECONDS = 0.4
PATIENCE_SECONDS = 30  # time to press a button on a board that speaks only then
VANISH_SECONDS = 5


@dataclass
class Watched:
    port: Port
    may_open: bool | None  # None until the user has answered
    is_vouched_for: bool
    is_new: bool
    since: float = field(default_factory=time.monotonic)
    board: Board | None = None
    has_played: bool = False
    failures: int = 0


class SerialBoards:
    name = "serial"

    def __init__(
        self,
        named: Sequence[str] = (),
        baud: int | None = None,
        patience: float = PATIENCE_SECONDS,
        settings: Settings | None = None,
    ) -> None:
        self._named = NamedPorts(named) if named else None
        self._settings = SerialSettings(settings or load_settings())
        self._terms = Terms(baud, math.inf if named else patience, self._settings, Identities(), self._post)
        self._watched: dict[Port, Watched] = {}
        self._kept_shut: set[str] = set()  # the keys of ports that are not new if their link drops and returns
        self._listed: list[Port] = []
        self._has_listed = False
        self._stamps: tuple[int | None, ...] = ()  # at the last two listings
        self._portless: list[str] = []
        self._is_paused = False
        self._to_daemon: Post | None = None

    def run(self, post: Post) -> None:
        self._to_daemon = post
        with Keyboard() as keyboard:
            try:
                while True:
                    self._scan()
                    for watched in self._watched.values():
                        self._keep_board_running(watched)
                    asked = self._prompt(keyboard.is_there)
                    self._handle_key(keyboard.wait(SCAN_SECONDS), asked)
            finally:
                post(Notice("keys", None))
                post(Notice("question", None))
                self._to_daemon = None  # or every board would be reported lost on the way out
                _let_go(list(self._watched.values()))

    def feedback(self, device: DeviceId, feedback: Feedback) -> None:
        for watched in list(self._watched.values()):
            if (board := watched.board) and board.device == device:
                board.show(feedback)

    def _post(self, report: Report) -> None:
        if post := self._to_daemon:
            post(report)

    def _scan(self) -> None:
        is_first, stamp = not self._has_listed, ports_stamp()
        # Twice for each change, since a port is complete only a moment after its file appears.
        if stamp is None or self._stamps != (stamp, stamp) or self._portless:
            try:
                self._listed, self._has_listed = usb_ports(), True
                self._stamps = (*self._stamps[-1:], stamp)
                self._post(Notice("listing", None))
            except Problem as problem:
                self._post(Notice("listing", problem))
            self._look_for_portless_chips()
        ports = self._named.among(self._listed) if self._named else self._listed
        for port in self._watched.keys() - ports:
            self._drop(self._watched.pop(port))
        for port in self._named.withheld if self._named else []:
            reason = "it says that it is a printer" if port.is_printer else "it was there under another name"
            self._leave_alone(port, f"{reason}, so it is not the board that you named")
        for port in ports:
            if port not in self._watched:
                self._watched[port] = self._watch(port, is_new=not is_first and port.key not in self._kept_shut)

    def _look_for_portless_chips(self) -> None:
        before, self._portless = self._portless, chips_without_port()
        if self._portless == before or not self._portless:  # seen twice: any chip lacks its port at first
            self._post(Notice("portless chip", no_port_for(before[0]) if self._portless else None))

    def _watch(self, port: Port, is_new: bool) -> Watched:
        permission = Permission(True, True) if self._named else permission_for(port, is_new, self._settings)
        if permission.refusal:
            self._leave_alone(port, permission.refusal)
        return Watched(port, permission.may_open, permission.is_vouched_for, is_new)

    def _leave_alone(self, port: Port, reason: str) -> None:
        self._post(Notice(port.path, f"Leaving {port} alone: {reason}. To play with it: pentapad serial {port.path}"))

    def _drop(self, watched: Watched) -> None:
        _let_go([watched])
        path, board = watched.port.path, watched.board
        if not watched.may_open or (board and board.gave_up and board.is_something_else):
            self._kept_shut.add(watched.port.key)
        elif watched.has_played:
            self._kept_shut.discard(watched.port.key)
        was_brief = watched.is_new and not watched.has_played and time.monotonic() - watched.since < VANISH_SECONDS
        is_suspect = was_brief and sys.platform == "linux" and watched.port.usb_id and not self._is_paused
        self._post(Notice(f"{path} let go", None))
        self._post(Notice(path, vanished(path) if is_suspect and not self._portless else None))

    def _keep_board_running(self, watched: Watched) -> None:
        board = watched.board
        if board and (board.is_alive() or board.gave_up):
            return
        if board:
            watched.has_played |= board.has_played
            watched.failures = 1 if board.has_played else watched.failures + 1
            # One failure is normal: a port lingers after it is unplugged, and appears before it may be opened.
            if board.failure and watched.failures > 1:
                self._post(Notice(watched.port.path, board.failure))
            watched.board = None
        if watched.may_open and not self._is_paused:
            watched.board = Board(watched.port, watched.is_vouched_for, self._terms)
            watched.board.start()

    def _prompt(self, has_keyboard: bool) -> Watched | None:
        """Say what the keys do now. Returns the port that Y and N are about."""
        unasked = [watched for watched in self._watched.values() if watched.may_open is None]
        question = keys = None
        if unasked and has_keyboard:
            question = (
                f"Is {unasked[0].port} a pad? Opening it restarts what is on it, which would ruin a 3D printer's job. "
                "Press Y to open it, or N to leave it alone."
            )
            if not unasked[0].port.serial:
                question += " For a cabinet, press A: that writes into the settings that this socket always has a pad."
        elif unasked:
            question = (
                f"Not opening {', '.join(str(watched.port) for watched in unasked)}: that would restart it, and it "
                f"may be a 3D printer. If it is a pad, name it: pentapad serial "
                f"{unasked[0].port.path} (or: pentapad play --serial {unasked[0].port.path})."
                f"{how_to_keep(unasked[0].port, self._settings)}"
            )
        if self._is_paused:
            keys = "The serial ports are free. Upload, then press U again to bring the players back."
        elif has_keyboard and any(watched.board for watched in self._watched.values()):
            keys = "Press U to let go of the serial ports for an upload."
        self._post(Notice("keys", keys))
        self._post(Notice("question", question))
        return unasked[0] if unasked else None

    def _handle_key(self, key: str, asked: Watched | None) -> None:
        if key == "u":
            self._pause_or_resume()
        elif asked and (key in ("y", "n") or (key == "a" and not asked.port.serial)):
            asked.may_open = asked.is_vouched_for = key != "n"
            if not asked.may_open:
                self._leave_alone(asked.port, "you said that it is not a pad")
            try:
                known = recall(asked.port) or Known(True)
                remember(asked.port, known._replace(is_pad=asked.may_open))
                if key == "a":
                    self._settings.save_socket(asked.port)
            except Problem as problem:
                self._post(Notice("remembering ports", problem))

    def _pause_or_resume(self) -> None:
        self._is_paused = not self._is_paused
        _let_go(list(self._watched.values()))
        for watched in self._watched.values():
            # A silent board may be about to get its first sketch. One that talked may be printing by now.
            if (board := watched.board) and not (board.gave_up and board.is_something_else):
                watched.board = None
                self._post(Notice(watched.port.path, None))
                self._post(Notice(f"{watched.port.path} let go", None))


def _let_go(ports: list[Watched]) -> None:
    boards = [(watched, watched.board) for watched in ports if watched.board and watched.board.ident]
    for _, board in boards:
        board.stop()
    deadline = time.monotonic() + 0.5
    for watched, board in boards:
        board.join(max(0, deadline - time.monotonic()))
        watched.has_played |= board.has_played
