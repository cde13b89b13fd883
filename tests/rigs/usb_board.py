"""A USB serial board on a simulated bus, so that the kernel's own cdc_acm driver and udev run. It needs in-guest."""

import contextlib
import itertools
import os
import subprocess
import threading
import tty
from pathlib import Path

from .waiting import wait_for

_numbers = itertools.count()


class UsbBoard:
    """Behind the USB chip is something that `repeats` these bytes ten times a second."""

    def __init__(self, *, repeats=b"", usb_id="2341:0043", serial="", product="Arduino Uno"):
        subprocess.run("modprobe dummy_hcd num=4 && modprobe -a usb_f_acm cdc_acm", shell=True, check=True)
        self.repeats, self.received, self.port = repeats, b"", None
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
        number = (self._gadget / "functions/acm.0/port_num").read_text().strip()
        usb = os.open(f"/dev/ttyGS{number}", os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
        tty.setraw(usb)
        self._pulled = threading.Event()
        self._thread = threading.Thread(target=self._carry, args=[usb], daemon=True)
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

    def _carry(self, usb):
        while not self._pulled.wait(0.1):
            heard = b""
            with contextlib.suppress(OSError):  # nothing to read, or pulled
                heard = os.read(usb, 4096)
            self.received += heard
            with contextlib.suppress(OSError):
                os.write(usb, self._answer(heard))
        os.close(usb)

    def _answer(self, heard):
        return self.repeats


class UsbUno(UsbBoard):
    """With a stepped, simulated Uno behind the USB chip.

    A simulator inside an emulator runs far behind the clock, so it is moved on only when something happens. In
    between, its latest state line is repeated in place of its own heartbeat.
    """

    def __init__(self, uno):
        super().__init__()
        self._uno, self._turn, self._said = uno, threading.Lock(), b""
        uno.unplug()

    def plug(self, socket=0):
        self._do(self._uno.plug, us=75_000)
        return super().plug(socket)

    def unplug(self):
        super().unplug()
        self._uno.unplug()

    def press(self, *how):
        self._do(lambda: self._uno.press(*how))

    def _do(self, action, us=8000):
        with self._turn:
            self._uno.forget()
            action()
            self._uno.run(us)
            for line in self._uno.lines():
                self.repeats = line.text.encode() + b"\n"
                self._said += self.repeats

    def _answer(self, heard):
        if heard:
            self._do(lambda: self._uno.send(heard))
        with self._turn:
            said, self._said = self._said, b""
            return said or self.repeats


def _ports():
    return {str(path) for path in Path("/dev").glob("ttyACM*")}
