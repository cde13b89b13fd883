"""Puts a ready-made image or script on one board, and listens for the result."""

import contextlib
import time
from importlib.resources import files
from pathlib import Path

import click

from pentapad.errors import Problem
from pentapad.line import encode_name

from . import micropython, models
from .avrdude import Avrdude, Bootloader, no_avrdude
from .faults import busy, holder_of
from .link import Link, open_port
from .memory import Known, remember
from .models import BOARD_OPTION, BOOTLOADERS, LEONARDO, OPTIBOOT, board_at, no_image
from .pad_script import Wifi
from .ports import Port, usb_ports

HELLO_SECONDS = 15
NEW_PORT_SECONDS = 8


class Flasher:
    def __init__(
        self, avrdude: Avrdude | None, sketch: str, board: str | None, name: str | None, wifi: Wifi | None = None
    ) -> None:
        self.name = name  # None leaves a board the one it has
        self.wifi = wifi
        self._found_avrdude = avrdude
        self._sketch = sketch
        self._board = board
        self._last_worked: Bootloader | None = None  # the boards of a class are usually alike

    def bootloaders_for(self, port: Port) -> list[Bootloader]:
        """The ones to try, if any, judged without touching the board. Raises Problem if it cannot be flashed."""
        board = board_at(port, self._board)
        if self.wifi and board in (*BOOTLOADERS, "microbit"):
            raise micropython.no_wifi(port.path)
        if self.wifi or board in micropython.HOW_TO_GET_IT:
            if self._sketch != "joypad":
                raise Problem(
                    f"There is no {self._sketch} script for MicroPython, so the board on {port.path} is as it was.",
                    f"Leave out --sketch, or upload that example from the Arduino IDE. {BOARD_OPTION}",
                )
            return []
        bootloaders = BOOTLOADERS[board] if board else models.ANY_BOOTLOADER
        return sorted(bootloaders, key=lambda bootloader: bootloader != self._last_worked)

    def flash(self, port: Port) -> Port:
        """Returns the board's port, which a Leonardo may have changed."""
        if holder := holder_of(port.path):
            raise busy(port.path, holder)
        bootloaders = self.bootloaders_for(port)
        if bootloaders == [LEONARDO]:
            port = self._flash_leonardo(port)
        else:
            open_port(port.path, OPTIBOOT.baud).close()  # if it will not open, we explain that better than others do
            if not self._install_script(port, is_the_only_way=not bootloaders):
                self._write(port.path, self._find_bootloader(port.path, bootloaders))
        if not self.wifi:
            self._hear_hello(port)
        return port

    def _install_script(self, port: Port, is_the_only_way: bool) -> bool:
        """An ESP32 and a Nano have the same serial chips, so a board that its id does not name is asked."""
        board = board_at(port, self._board)
        if board in BOOTLOADERS or self._sketch != "joypad":
            return False
        is_installed = micropython.install(port.path, self.name, self.wifi)
        if is_the_only_way and not is_installed:
            raise micropython.no_micropython(port.path, board)
        return is_installed

    def _avrdude(self) -> Avrdude:
        if self._found_avrdude is None:
            raise no_avrdude()
        return self._found_avrdude

    def _find_bootloader(self, path: str, bootloaders: list[Bootloader]) -> Bootloader:
        avrdude, complaint = self._avrdude(), ""
        for bootloader in bootloaders:
            click.echo(f"Calling the bootloader ({bootloader.protocol}, {bootloader.baud} baud)...")
            answer = avrdude.ask(path, bootloader)
            if answer.is_expected_chip or (answer.signature == models.ATMEGA328PB and bootloader.board == "uno"):
                self._last_worked = bootloader
                return bootloader if answer.is_expected_chip else bootloader._replace(part="atmega328pb")
            if answer.signature and answer.signature not in (*models.SIGNATURES, models.ATMEGA328PB):
                chip = models.OTHER_CHIPS.get(answer.signature, f"AVR chip with signature {answer.signature}")
                raise no_image(path, chip)
            complaint = complaint or answer.complaint
        raise Problem(
            f"No bootloader answered on {path}, so the board is as it was.",
            (f'avrdude said: "{complaint}". ' if complaint else "")
            + f"Take any wires off pins 0 and 1, and try another cable. {BOARD_OPTION} "
            "An ESP32 needs MicroPython first: --board esp32 says how to get it.",
        )

    def _write(self, path: str, bootloader: Bootloader) -> None:
        click.echo(f"Writing and verifying the {self._sketch} sketch for the {bootloader.part}...")
        images = Path(str(files("pentapad.firmware"))) / "images"
        self._avrdude().write(path, bootloader, images / f"{self._sketch}-{bootloader.board}.hex")

    def _flash_leonardo(self, port: Port) -> Port:
        """Opening its port at 1200 baud starts its bootloader, which has a port of its own while it runs."""
        others = [other for other in usb_ports() if other != port]
        self._avrdude()  # if there is none, leave the board running
        if port.usb_id not in models.BOOTLOADER_IDS:
            open_port(port.path, 1200).close()
            port = _next_port(port, others)
            board_at(port, "leonardo")  # only its bootloader may tell that it is an 8 MHz board
        self._write(port.path, LEONARDO)
        return _next_port(port, others)

    def _hear_hello(self, port: Port) -> None:
        with Link(port) as link:
            heard = link.conversation
            if not link.listen_until(lambda: heard.hello and heard.name is not None, HELLO_SECONDS):
                raise Problem(
                    f"The program is on the board at {port.path}, but it says no hello.",
                    "Plug the board in again, then run: pentapad serial --test",
                )
            if self.name not in (None, heard.name):
                link.send(encode_name(self.name or ""))
                if not link.listen_until(lambda: heard.name == self.name, HELLO_SECONDS):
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
        f"The board on {old.path} did not come back after restarting.",
        "Press its reset button, and run this again while its LED is pulsing. On a Pro Micro, touch RST to GND twice. "
        + BOARD_OPTION,
    )
