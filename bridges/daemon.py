"""The one loop behind every bridge. The kind watches its devices on the main thread; the rest happens on another."""

import asyncio
import contextlib
import os
import sys
from typing import Protocol

from pentapad.buttons import Buttons
from pentapad.client.loop_thread import LoopThread
from pentapad.parent import PARENT_PID

from .clock import Clock
from .device import Changed, DeviceId, DeviceKind, Found, Lost, Notice, Report
from .options import BridgeOptions
from .status import Status
from .terminal import Terminal
from .wiring_test import WiringTest

THREAD_SWITCH_SECONDS = 0.0002  # a press must not wait Python's usual 5 ms for the thread that draws the table


class Devices(Protocol):
    """What becomes of devices: players, or rows in the wiring test."""

    def found(self, found: Found) -> None: ...
    def changed(self, device: DeviceId, buttons: Buttons) -> None: ...
    def lost(self, device: DeviceId) -> None: ...


def run(kind: DeviceKind, options: BridgeOptions) -> None:
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    shares_terminal = PARENT_PID in os.environ
    with Terminal(live=sys.stdout.isatty() and not shares_terminal) as terminal:
        status = Status(terminal.show)
        if not shares_terminal:
            status.introduce(kind.name, None if options.test else options.address)
        devices = WiringTest(status) if options.test else _players(kind, options, status)
        # Stopping cancels every task on the loop, which closes each player's connection.
        loop = LoopThread(asyncio.Event().wait)
        with contextlib.closing(loop):
            kind.run(lambda report: loop.call(_dispatch, report, devices, status))


def _players(kind: DeviceKind, options: BridgeOptions, status: Status) -> Devices:
    from .players import Players  # --test needs no network library

    return Players(kind, options, status, Clock())


def _dispatch(report: Report, devices: Devices, status: Status) -> None:
    match report:
        case Changed(device, buttons):
            devices.changed(device, buttons)
        case Found():
            devices.found(report)
        case Lost(device):
            devices.lost(device)
        case Notice(subject, message):
            status.notice(subject, message)
