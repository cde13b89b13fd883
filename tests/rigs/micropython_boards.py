"""Boards with MicroPython, each with its prompt on a pty: give `board.port` to `pentapad flash` or to a bridge."""

import contextlib
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from .needs import ROOT, need_program
from .serial_ports import FarEnd

MICROBIT_FIRMWARE = Path("/usr/share/firmware-microbit-micropython/firmware.hex")


class _Board(FarEnd):
    """A process whose serial line is the socket `self._far`. What it says while the port is closed is lost."""

    def __init__(self):
        super().__init__()
        self.said = b""
        self._line, self._far = socket.socketpair()

    def __exit__(self, *_):
        super().__exit__()
        self._process.kill()
        self._process.wait()
        self._line.close()
        self._far.close()

    def _pass_on(self, data):
        self._line.sendall(data)
        with contextlib.suppress(BlockingIOError):
            said = self._line.recv(4096, socket.MSG_DONTWAIT)
            self.said += said
            if self.is_open:
                self.say(said)


class Microbit(_Board):
    """A micro:bit V1 under QEMU, with the real MicroPython and its files in the simulated flash memory."""

    GPIO_OF_PAD = (3, 2, 1)

    def __init__(self):
        qemu = need_program("qemu-system-arm")
        if not MICROBIT_FIRMWARE.exists():
            pytest.skip(
                "needs its firmware: run ./check as root, or: sudo apt-get install firmware-microbit-micropython"
            )
        super().__init__()
        self._pins_folder = tempfile.TemporaryDirectory(prefix="microbit-")
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(f"{self._pins_folder.name}/pins")
            listener.listen()
            listener.settimeout(60)
            command = [qemu, "-M", "microbit", "-accel", "tcg", "-display", "none", "-monitor", "none"]
            command += ["-device", f"loader,file={MICROBIT_FIRMWARE}", "-serial", "chardev:line"]
            command += ["-chardev", f"socket,id=line,fd={self._far.fileno()}"]
            command += ["-qtest", f"unix:{listener.getsockname()}", "-qtest-log", "/dev/null"]
            self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=[self._far.fileno()])
            self._pins = listener.accept()[0]

    def __exit__(self, *_):
        super().__exit__()
        self._pins.close()
        self._pins_folder.cleanup()

    def ground(self, pad, is_grounded=True):
        order = f"set_irq_in /machine/nrf51 unnamed-gpio-in {self.GPIO_OF_PAD[pad]} {int(not is_grounded)}\n"
        self._pins.sendall(order.encode())
        assert self._pins.recv(100).startswith(b"OK")


class SuppliedBoard(_Board):
    """MicroPython's unix port as a Pico or an ESP32. Its files are in `folder`, and so are its closed switches."""

    def __init__(self, folder, platform, machine="", password=None):
        command = [need_program("micropython"), Path(__file__).with_name("supplied_prompt.py"), platform, machine]
        super().__init__()
        folder.mkdir(exist_ok=True)
        env = {"MICROPYPATH": f"{ROOT / 'tests' / 'examples'}:.frozen"} | ({"PASSWORD": password} if password else {})
        self._process = subprocess.Popen(command, stdin=self._far, stdout=self._far, cwd=folder, env=env)
