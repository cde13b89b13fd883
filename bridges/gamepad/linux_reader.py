"""One open device on Linux, and the thread that waits for its events."""

import contextlib
import os
import sys
import threading
from io import FileIO

from pentapad.errors import Problem

from ..permissions import access_advice
from . import linux_ioctl as ioctl
from .linux_codes import EventStream, axis_name, key_name
from .linux_sysfs import Node
from .pad import PULSE_MS, Listener, Pad

assert sys.platform == "linux"


def open_device(pad: Pad) -> FileIO:
    """For writing too, if it can rumble and we may. Raises Problem."""
    try:
        return FileIO(pad.address, "r+" if pad.can_rumble and os.access(pad.address, os.W_OK) else "r")
    except PermissionError:
        raise Problem(f"Cannot read {pad.label}: permission denied.", access_advice(pad.address)) from None
    except OSError as error:
        raise Problem(
            f"Cannot open the input device {pad.label}: {error.strerror}.",
            "Unplug it and plug it in again. A container must be given /dev/input.",
        ) from None


class Reader:
    def __init__(self, node: Node, listener: Listener) -> None:
        """Open the device and start telling the listener about it. Raises Problem."""
        self._node = node
        self._listener = listener
        self._file = open_device(node.pad)
        self._stopped = False
        self._effect: int | None = None
        self._axes: dict[str, ioctl.Axis] = {}
        self._levels: dict[str, float] = {}
        self._thread = threading.Thread(target=self._run, name=node.pad.address, daemon=True)
        if listener.wants_alone(node.pad):
            self._grab()

    def start(self) -> None:
        # Asking the kernel which keys are held discards the taps that are waiting, so ask before the pad is announced.
        with contextlib.suppress(OSError):  # unplugged, as the thread will find
            self._fetch_state()
        # Here and not in the thread, so that twins are always met in the same order.
        self._listener.connected(self._node.pad, self._rumble)
        self._thread.start()

    @property
    def ended(self) -> bool:
        return not self._thread.is_alive()

    def stop(self) -> None:
        """Let go of the device. It is not lost, so the listener hears nothing."""
        self._stopped = True
        with contextlib.suppress(OSError, ValueError):  # if it has gone, the thread is ending already
            ioctl.revoke(self._file)

    def wait_for_end(self) -> None:
        """Once the device has gone, until the listener has heard of it. That takes far less than the limit."""
        self._thread.join(timeout=1)

    def _grab(self) -> None:
        try:
            ioctl.grab(self._file)
        except OSError:
            self._file.close()
            raise Problem(
                f"Another program keeps {self._node.pad.label} to itself.",
                "Close it: it may be an emulator, a key remapper or a second pentapad.",
            ) from None

    def _run(self) -> None:
        with self._file:
            try:
                with contextlib.suppress(OSError):  # unplugged
                    self._read()
            finally:
                # The kernel sends no release for an axis, so losing the device must release everything.
                if not self._stopped:
                    self._listener.disconnected(self._node.pad)

    def _read(self) -> None:
        pad = self._node.pad
        self._report_fetched_state()
        if self._file.writable():
            # A device that another program emulates can take half a minute to answer an upload.
            threading.Thread(target=self._prepare_rumble, daemon=True).start()
        for events in EventStream(self._file):
            for event in events:
                if event.ev_type == "Key":
                    self._levels[event.code] = min(event.state, 1)  # 2 is a key repeating
                elif event.ev_type == "Absolute":
                    self._levels[event.code] = self._axes[event.code].scaled(event.state)
                elif event.code == "SYN_REPORT":
                    self._listener.moved(pad, self._levels)
                elif event.code == "SYN_DROPPED":
                    self._fetch_state()
                    self._report_fetched_state()
                    break  # the rest of this batch is older than what was just fetched

    def _fetch_state(self) -> None:
        self._axes = {axis_name(code): ioctl.read_axis(self._file, code) for code in self._node.axes}
        self._levels = {name: axis.scaled(axis.value) for name, axis in self._axes.items()}
        self._levels |= {key_name(code): 1 for code in ioctl.held_keys(self._file)}

    def _report_fetched_state(self) -> None:
        # Until a pad first reports, the kernel holds 0 for every axis. On a cheap pad that would be up and left.
        unheard = not any(axis.value for axis in self._axes.values())
        unknown = {name for name, axis in self._axes.items() if unheard and axis.least >= 0}
        known = {name: level for name, level in self._levels.items() if name not in unknown}
        self._listener.moved(self._node.pad, known)

    def _prepare_rumble(self) -> None:
        """One effect serves every time: a new one for each rumble would fill the device's slots."""
        with contextlib.suppress(OSError, ValueError):  # it plays without, and the doctor says why
            self._effect = ioctl.upload_rumble(self._file, PULSE_MS)

    def _rumble(self, pulses: int) -> None:
        if self._effect is not None:
            with contextlib.suppress(OSError, ValueError):  # just unplugged, or closed
                ioctl.play_effect(self._file, self._effect, pulses)
