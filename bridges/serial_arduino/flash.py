"""Puts a ready-made image on one board, and listens for the result."""

import contextlib
import time
from importlib.resources import files
from pathlib import Path

import click

from pentapad.errors import Problem
from pentapad.line import encode_name
from pentapad.names import printable

from .avrdude import Avrdude, Bootloader
from .faults import busy, holder_of
from .link import Link, open_port
from .memory import Known, remember
from .ports import Port, usb_ports

OPTIBOOT = Bootloader("uno", "atmega328p", "arduino", 115200)
OLD_NANO = Bootloader("uno", "atmega328p", "arduino", 57600)
MEGA = Bootloader("mega", "atmega2560", "wiring", 115200)
LEONARDO = Bootloader("leonardo", "atmega32u4", "avr109", 57600)
OLDEST = Bootloader("uno", "atmega328p", "arduino", 19200)  # an ATmega168 answers here, and can then be named

BOOTLOADERS = {"uno": [OPTIBOOT, OLD_NANO], "nano": [OPTIBOOT, OLD_NANO], "mega": [MEGA], "leonardo": [LEONARDO]}
ARDUINO_PRODUCTS = {"0001": "uno", "0043": "uno", "006a": "uno", "0243": "uno", "0036": "leonardo", "8036": "leonardo"}
ARDUINO_PRODUCTS |= {"0010": "mega", "0042": "mega", "0210": "mega", "0242": "mega"}
CHIPS = {
    "1e9307": "ATmega8",
    "1e9406": "ATmega168",
    "1e940b": "ATmega168P",
    "1e9415": "ATmega168PB",
    "1e9514": "ATmega328",
    "1e9516": "ATmega328PB",
    "1e9703": "ATmega1280",
}
SIGNATURES = {"1e950f": "uno", "1e9801": "mega", "1e9587": "leonardo"}
HELLO_SECONDS = 15
NEW_PORT_SECONDS = 8


class Flasher:
    def __init__(self, avrdude: Avrdude, sketch: str, board: str | None, name: str | None) -> None:
        self._avrdude = avrdude
        self._sketch = sketch
        self._board = board
        self._name = name
        self._last_worked: Bootloader | None = None  # the boards of a class are usually alike

    def bootloaders_for(self, port: Port) -> list[Bootloader]:
        """The ones to try, judged without touching the board. Raises Problem for a board that we have no image for."""
        board = self._board or (ARDUINO_PRODUCTS.get(port.usb_id[5:]) if port.maker == "Arduino" else None)
        if board is None and port.maker:
            raise _no_image(port.path, port.product or port.maker)
        bootloaders = BOOTLOADERS[board] if board else [OPTIBOOT, OLD_NANO, MEGA, OLDEST]
        return sorted(bootloaders, key=lambda bootloader: bootloader != self._last_worked)

    def flash(self, port: Port) -> Port:
        """Returns the board's port, which a Leonardo may have changed."""
        if holder := holder_of(port.path):
            raise busy(port.path, holder)
        bootloaders = self.bootloaders_for(port)
        if bootloaders == [LEONARDO]:
            port = self._flash_leonardo(port)
        else:
            open_port(port.path, OPTIBOOT.baud).close()  # if it will not open, we explain that better than avrdude
            self._last_worked = self._find_bootloader(port.path, bootloaders)
            self._write(port.path, self._last_worked)
        self._hear_hello(port)
        return port

    def _find_bootloader(self, path: str, bootloaders: list[Bootloader]) -> Bootloader:
        for bootloader in bootloaders:
            click.echo(f"Calling the bootloader ({bootloader.protocol}, {bootloader.baud} baud)...")
            is_expected_chip, signature = self._avrdude.ask(path, bootloader)
            if is_expected_chip:
                return bootloader
            if signature and signature not in SIGNATURES:
                raise _no_image(path, CHIPS.get(signature, f"AVR chip with signature {signature}"))
        raise Problem(
            f"No bootloader answered on {path}, so the board is as it was.",
            "Take any wires off pins 0 and 1, and try another cable. If you gave --board, check it. "
            "Only an Uno, Nano, Mega or Leonardo can be flashed.",
        )

    def _write(self, path: str, bootloader: Bootloader) -> None:
        click.echo(f"Writing and verifying the {self._sketch} sketch for the {bootloader.part}...")
        images = Path(str(files("pentapad.firmware"))) / "images"
        self._avrdude.write(path, bootloader, images / f"{self._sketch}-{bootloader.board}.hex")

    def _flash_leonardo(self, port: Port) -> Port:
        """Opening its port at 1200 baud starts its bootloader, which has a port of its own while it runs."""
        others = [other for other in usb_ports() if other != port]
        if not port.usb_id.endswith(":0036"):
            open_port(port.path, 1200).close()
            port = _next_port(port, others)
        self._write(port.path, LEONARDO)
        return _next_port(port, others)

    def _hear_hello(self, port: Port) -> None:
        with Link(port) as link:
            heard = link.conversation
            if not link.listen_until(lambda: heard.hello and heard.name is not None, HELLO_SECONDS):
                raise Problem(
                    f"The sketch is on the board at {port.path}, but it says no hello.",
                    "Plug the board in again, then run: pentapad serial --test",
                )
            if self._name not in (None, heard.name):
                link.send(encode_name(self._name or ""))
                if not link.listen_until(lambda: heard.name == self._name, HELLO_SECONDS):
                    raise Problem(f"The board on {port.path} did not take its name.", "Run this again.")
        with contextlib.suppress(Problem):  # the bridge then asks about it, and says why it cannot remember
            remember(port, Known(True, heard.baud))
        click.echo(f"Done: the board on {port.path} says hello" + (f" as {heard.name}." if heard.name else "."))


def _next_port(old: Port, others: list[Port]) -> Port:
    """The port that takes the place of `old`. A board that someone plugs in meanwhile is in another socket."""
    deadline = time.monotonic() + NEW_PORT_SECONDS
    while time.monotonic() < deadline:
        for port in usb_ports():
            if port != old and port not in others and port.socket.partition(":")[0] == old.socket.partition(":")[0]:
                time.sleep(0.5)  # for the system to give it its permissions
                return port
        time.sleep(0.1)
    raise Problem(
        f"The Leonardo on {old.path} did not come back after restarting.",
        "Press its reset button, and run this again while its LED is pulsing.",
    )


def _no_image(path: str, what: str) -> Problem:
    return Problem(
        f"There is no ready-made image for the {printable(what)} on {path}, so it is as it was.",
        "Upload the library's joypad example from the Arduino IDE. "
        "For a Pico or a micro:bit, see docs/guides/arduino.md.",
    )
