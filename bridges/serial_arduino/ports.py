"""Which serial ports there are, and what their USB ids suggest. Nothing here opens one."""

import os
import re
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from pentapad.errors import Problem
from pentapad.names import printable

from ..identities import Fingerprint

SERIAL_CHIPS = {
    "0403:6001": "FTDI",
    "0403:6015": "FTDI",
    "10c4:ea60": "CP210x",
    "1a86:55d4": "CH9102",
    "1a86:7523": "CH340",
}
MAKERS = {
    "0d28": "micro:bit",
    "16c0": "Teensy",
    "1b4f": "SparkFun",
    "2341": "Arduino",
    "239a": "Adafruit",
    "2a03": "Arduino",
    "2e8a": "Pico",
    "303a": "ESP32",
}
BOARDS = {  # for systems that give no product name; each has a second id, in some for its bootloader
    **dict.fromkeys(("2341:8037", "2341:0037"), "Arduino Micro"),
    **dict.fromkeys(("1b4f:9206", "1b4f:9205"), "Pro Micro"),
    **dict.fromkeys(("2341:003f", "2341:0044"), "Arduino Mega ADK"),
}
# A vendor, or a vendor and product: Prusa, UltiMachine, MakerBot, Smoothieboard, Marlin, Duet and Klipper.
PRINTER_IDS = ("2c99", "27b1", "23c1", "1d50:6015", "1d50:6029", "1d50:60ec", "1d50:60ed", "1d50:60ee", "1d50:614e")
_PRINTER_NAMES = re.compile(
    r"printer|prusa|marlin|klipper|reprap|smoothie|creality|ultimaker|makerbot|lulzbot|anycubic|\b(ender|duet|rambo)\b",
    re.IGNORECASE,
)
_COPIED_SERIAL = "A50285BI"  # on a great many imitation FTDI chips


@dataclass(frozen=True)
class Port:
    path: str
    usb_id: str = ""  # such as "2341:0043"; empty if it is not known to be USB
    serial: str = ""  # only one that tells this board from its twins
    socket: str = ""  # where it is plugged in
    product: str = ""
    manufacturer: str = ""

    @property
    def maker(self) -> str | None:
        return MAKERS.get(self.usb_id[:4])

    @property
    def is_likely(self) -> bool:
        """Only a hint: 3D printers use the same chips."""
        return self.usb_id in SERIAL_CHIPS or self.maker is not None

    @property
    def is_printer(self) -> bool:
        """Only some say so. Many have a plain serial chip, or a Mega."""
        return self.usb_id.startswith(PRINTER_IDS) or bool(_PRINTER_NAMES.search(f"{self.manufacturer} {self.product}"))

    @property
    def model(self) -> str:
        """What stays the same when the board moves to another socket. Twins without serial numbers share it."""
        return f"{self.usb_id}:{self.serial}" if self.serial else self.usb_id or self.path

    @property
    def key(self) -> str:
        """The best way to know this very board again, whatever its port is called then."""
        return f"{self.usb_id}@{self.socket or self.path}" if self.usb_id and not self.serial else self.model

    def fingerprint(self, name: str) -> Fingerprint:
        """A board that keeps a name is known by it, in any socket and under any port name."""
        model = self.model if self.usb_id or not name else "port"
        return Fingerprint((model, name), self.key, f"{model}/{name}" if name else self.key)

    def __str__(self) -> str:
        chip = SERIAL_CHIPS.get(self.usb_id)
        what = f"{chip} serial chip" if chip else self.product or BOARDS.get(self.usb_id) or self.maker or self.usb_id
        return printable(f"{self.path} ({what})" if what else self.path)


def usb_ports() -> list[Port]:
    """Built-in and Bluetooth ports are left out: they play only when named."""
    for _ in range(5):
        try:
            return [_port(info) for info in sorted(list_ports.comports()) if info.vid is not None]
        except (OSError, TypeError, ValueError):  # pyserial trips over a device that is pulled as it looks
            time.sleep(0.05)
    # An empty list would make every port look new afterwards, and new ports are opened unasked.
    raise Problem("Cannot list the serial ports.", "Unplug the USB serial devices, and plug them in one at a time.")


def _port(info: ListPortInfo) -> Port:
    serial = info.serial_number or ""
    is_unique = len(serial) >= 6 and len(set(serial)) > 2 and not serial.startswith(_COPIED_SERIAL)
    usb_id = f"{info.vid:04x}:{info.pid:04x}"
    # On Windows, pyserial adds an interface such as `:x.0` or not, depending on what it listed before this port.
    socket = (info.location or "").partition(":x.")[0]
    return Port(info.device, usb_id, serial if is_unique else "", socket, info.product or "", info.manufacturer or "")


def ports_stamp() -> int | None:
    """Changes when a port comes or goes; None if it cannot tell. Listing the ports is slow on a small Pi."""
    return Path("/dev").stat().st_mtime_ns if sys.platform == "linux" else None


def plugging_of(port: Port) -> str:
    """The same for as long as the device stays plugged in and the computer runs. Empty where there is no such thing."""
    try:
        node = Path(port.path).stat() if sys.platform == "linux" else None
        boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    except OSError:
        return ""
    return f"{boot}/{node.st_ino}/{node.st_ctime_ns}" if node else ""


def port_path(typed: str) -> str:
    """`com3`, `ttyacm0` or `/dev/tty.usbmodem1` as the system wants it."""
    path = os.path.expanduser(typed.strip())  # noqa: PTH111 (a Path would rewrite the slashes on Windows)
    if windows := re.fullmatch(r"(?:\\\\\.\\)?com ?([0-9]+):?", path, re.IGNORECASE):
        return f"COM{windows[1]}"
    if linux := re.fullmatch(r"(?:/?dev/)?tty(acm|usb|ama|s)([0-9]+)", path, re.IGNORECASE):
        return f"/dev/tty{linux[1].upper()}{linux[2]}"
    if mac := re.fullmatch(r"(?:/?dev/)?(?:tty|cu)\.(.+)", path):
        return f"/dev/cu.{mac[1]}"  # opening tty.* waits for a modem's carrier
    return path


def port_at(path: str, ports: list[Port]) -> Port:
    """What is known about the port at this path, which may be a link such as those in /dev/serial/by-id."""
    return next((port for port in ports if port.path in (path, os.path.realpath(path))), Port(path))


def chips_without_port() -> list[str]:
    """USB serial chips that Linux sees but has made no port for, as when brltty has claimed them."""
    found = []
    for vendor in sorted(Path("/sys/bus/usb/devices").glob("*/idVendor")):
        try:
            usb_id = f"{vendor.read_text().strip()}:{vendor.with_name('idProduct').read_text().strip()}"
            if usb_id in SERIAL_CHIPS and not any(vendor.parent.glob("*:*/tty*")):
                found.append(SERIAL_CHIPS[usb_id])
        except OSError:  # pulled meanwhile
            continue
    return found
