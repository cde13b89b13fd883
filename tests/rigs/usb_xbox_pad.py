"""A wired Xbox 360 pad on a simulated USB bus, so that the kernel's own xpad driver runs. It needs in-guest."""

import contextlib
import os
import struct
import subprocess
import tempfile
import threading
from pathlib import Path

GADGET = Path("/sys/kernel/config/usb_gadget/xbox")
UP, A = 0x0001, 0x1000


class UsbXboxPad:
    def __enter__(self):
        self.motors = []  # the strong motor's speed, each time that it is set
        subprocess.run("modprobe dummy_hcd num=4 && modprobe -a usb_f_fs xpad", shell=True, check=True)
        (GADGET / "functions" / "ffs.xbox").mkdir(parents=True)
        (GADGET / "configs" / "c.1").mkdir()
        (GADGET / "configs" / "c.1" / "pad").symlink_to(GADGET / "functions" / "ffs.xbox")
        (GADGET / "idVendor").write_text("0x045e")
        (GADGET / "idProduct").write_text("0x028e")
        folder = Path(tempfile.mkdtemp())
        subprocess.run(["/run/busybox", "mount", "-t", "functionfs", "xbox", folder], check=True)
        self._control = os.open(folder / "ep0", os.O_RDWR)
        os.write(self._control, _descriptors())
        os.write(self._control, struct.pack("<4I", 2, 16, 0, 0))  # no strings
        self._reports, self._commands = (os.open(folder / name, os.O_RDWR) for name in ("ep1", "ep2"))
        threading.Thread(target=self._refuse_requests, daemon=True).start()
        threading.Thread(target=self._take_commands, daemon=True).start()
        (GADGET / "UDC").write_text(max(port.name for port in Path("/sys/class/udc").iterdir()))
        return self

    def __exit__(self, *exception):
        (GADGET / "UDC").write_text("\n")

    def hold(self, buttons):
        """Returns once the computer has fetched the report."""
        os.write(self._reports, struct.pack("<BBH16x", 0, 20, buttons))

    def _refuse_requests(self):
        """The driver waits for an answer to its vendor requests. Reading where a write is due refuses one."""
        while True:
            with contextlib.suppress(OSError):
                os.read(self._control, 12)

    def _take_commands(self):
        with contextlib.suppress(OSError):  # unplugged
            while True:
                command = os.read(self._commands, 32)
                if command[:2] == b"\x00\x08":
                    self.motors.append(command[3])


def _descriptors():
    interface = struct.pack("9B", 9, 4, 0, 0, 2, 255, 93, 1, 0)
    endpoints = b"".join(struct.pack("<4BHB", 7, 5, address, 3, 32, 4) for address in (0x81, 0x02))
    body = struct.pack("<2I", 3, 3) + (interface + endpoints) * 2  # for full speed and for high speed
    return struct.pack("<3I", 3, 12 + len(body), 3) + body
