"""A USB serial board on a simulated bus, so that the kernel's own cdc_acm driver and udev run. It needs in-guest."""

import contextlib
import itertools
import os
import select
import subprocess
import threading
import tty
from pathlib import Path

from .waiting import wait_for

_numbers = itertools.count()


class UsbBoard:
    """Behind the USB chip is a simulated `uno`, or else something that `repeats` these bytes."""

    def __init__(self, uno=None, *, repeats=b"", usb_id="2341:0043", serial="", product="Arduino Uno"):
        subprocess.run("modprobe dummy_hcd num=4 && modprobe -a usb_f_acm cdc_acm", shell=True, check=True)
        self.repeats, self.received, self.port = repeats, b"", None
        self._uno = uno
        self._gadget = gadget = Path(f"/sys/kernel/config/usb_gadget/board{next(_numbers)}")
        for folder in ("functions/acm.0", "configs/c.1", "strings/0x409"):
            (gadget / folder).mkdir(parents=True)
        (gadget / "configs/c.1/acm").symlink_to(gadget / "functions/acm.0")
        settings = {"idVendor": f"0x{usb_id[:4]}", "idProduct": f"0x{usb_id[5:]}", "strings/0x409/product": product}
        for name, value in (settings | {"strings/0x409/serialnumber": serial or "0"}).items():
            (gadget / name).write_text(value)

    def plug(self, socket=0):
        before = _ports()
        (self._gadget / "UDC").write_text(f"dummy_udc.{socket}")
        [self.port] = wait_for(lambda: _ports() - before)
        subprocess.run(["udevadm", "settle"], check=True)
        self._pulled = threading.Event()
        self._thread = threading.Thread(target=self._carry, daemon=True)
        self._thread.start()
        return self.port

    def unplug(self):
        (self._gadget / "UDC").write_text("\n")
        self._pulled.set()
        self._thread.join()
        wait_for(lambda: self.port not in _ports())
        self.port = None

    def driver(self, action):
        """`unbind` takes the port away and leaves the chip on the bus, as brltty does; `bind` gives it back."""
        if action == "unbind":
            self._interface = Path(f"/sys/class/tty/{Path(self.port).name}/device").resolve().name
        Path(f"/sys/bus/usb/drivers/cdc_acm/{action}").write_text(self._interface)
        subprocess.run(["udevadm", "settle"], check=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.port:
            self.unplug()
        (self._gadget / "configs/c.1/acm").unlink()
        for folder in ("functions/acm.0", "configs/c.1", "strings/0x409", ""):
            (self._gadget / folder).rmdir()

    def _carry(self):
        number = (self._gadget / "functions/acm.0/port_num").read_text().strip()
        with contextlib.ExitStack() as stack, contextlib.suppress(OSError):
            usb = _open(stack, f"/dev/ttyGS{number}")
            chip = _open(stack, self._uno.port) if self._uno else None  # which restarts it, as power would
            while not self._pulled.is_set():
                ready = select.select([usb, chip] if chip else [usb], [], [], 0.1)[0]
                with contextlib.suppress(BlockingIOError):
                    if usb in ready:
                        self.received += (data := os.read(usb, 4096))
                        if chip:
                            os.write(chip, data)
                    os.write(usb, os.read(chip, 4096) if chip in ready else self.repeats)


def _open(stack, path):
    descriptor = os.open(path, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
    stack.callback(os.close, descriptor)
    tty.setraw(descriptor)
    return descriptor


def _ports():
    return {str(path) for path in Path("/dev").glob("ttyACM*")}
