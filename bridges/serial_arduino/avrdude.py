"""Finding avrdude, and running it against a board's bootloader."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from pentapad.errors import Problem
from pentapad.names import printable

ASK_SECONDS = 8  # a bootloader answers within two; avrdude by itself would go on trying for most of a minute
LIST_SECONDS = 30
WRITE_SECONDS = 120

# Where the Arduino IDE keeps its own: version 2 and the Boards Manager under the home folder, version 1 with the IDE.
_PACKAGES = (
    ".arduino15",
    "snap/arduino/current/.arduino15",
    "Library/Arduino15",
    "AppData/Local/Arduino15",
    "Documents/ArduinoData",
)
_OLD_IDES = (
    "/Applications/Arduino.app/Contents/Java",
    "C:/Program Files (x86)/Arduino",
    "C:/Program Files/Arduino",
    "/opt/arduino",
)


class Bootloader(NamedTuple):
    board: str  # which image it takes
    part: str
    protocol: str
    baud: int


class Answer(NamedTuple):
    is_expected_chip: bool
    signature: str | None  # of the chip that answered, such as "1e950f"
    complaint: str  # its first error, if it gave up by itself


class Avrdude(NamedTuple):
    program: Path
    config: Path | None = None

    def ask(self, path: str, bootloader: Bootloader) -> Answer:
        """Restart the board and read which chip it has. This writes nothing to its memory."""
        succeeded, output = self._run(path, bootloader, ["-n"], ASK_SECONDS)
        if not succeeded and not signature_in(output):
            self._check_itself()
        return Answer(succeeded, signature_in(output), _first_error(output))

    def write(self, path: str, bootloader: Bootloader, image: Path) -> None:
        """avrdude checks the chip first, and reads the image back afterwards."""
        # Run from the image's folder, as the colon in a Windows path would end the file's name.
        arguments = ["-D", "-U", f"flash:w:{image.name}:i"]
        succeeded, output = self._run(path, bootloader, arguments, WRITE_SECONDS, image.parent)
        if not succeeded:
            self._check_itself()
            raise Problem(
                f"avrdude could not write to the board on {path}: {_first_error(output) or 'it did not finish'}",
                "The board is unharmed, though its old sketch may be gone. Check the cable and run this again.",
            )

    def _check_itself(self) -> None:
        """Listing the chips that it knows needs no board, so a failure there is avrdude's own."""
        output = self._execute(["-p", "?"], LIST_SECONDS)[1]
        if "atmega328p" not in output.lower():
            said = printable(" ".join(output.split()))[:300] or "it ends without a word"
            raise Problem(
                f"Cannot run {self.program}: {said.rstrip('.')}.", f"Install it again. {how_to_get_avrdude()}"
            )

    def _run(
        self, path: str, bootloader: Bootloader, arguments: list[str], seconds: float, folder: Path | None = None
    ) -> tuple[bool, str]:
        port = path if sys.platform == "win32" else os.path.realpath(path)
        board = ["-P", port, "-p", bootloader.part, "-c", bootloader.protocol, "-b", str(bootloader.baud)]
        return self._execute([*board, *arguments], seconds, folder)

    def _execute(self, arguments: list[str], seconds: float, folder: Path | None = None) -> tuple[bool, str]:
        command = [str(self.program), *(["-C", str(self.config)] if self.config else []), *arguments]
        try:
            result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=seconds, cwd=folder)
        except subprocess.TimeoutExpired:
            return False, ""
        except OSError as error:
            raise Problem(f"Cannot run {self.program}: {error.strerror}.", how_to_get_avrdude()) from None
        return result.returncode == 0, (result.stdout + result.stderr).decode(errors="replace")


def _first_error(output: str) -> str:
    found = re.search(r"(?im)^(?!.*ioctl).*(?:error|mismatch|fail).*$", output)
    return printable(found[0].strip()) if found else ""


def signature_in(output: str) -> str | None:
    """Version 7 prints `0x1e950f` and version 8 `1E 95 0F`."""
    found = re.search(r"(?i)device signature = (?:0x)?(1e ?[0-9a-f]{2} ?[0-9a-f]{2})", output)
    return found[1].replace(" ", "").lower() if found else None


def find_avrdude() -> Avrdude | None:
    if program := shutil.which("avrdude"):
        return Avrdude(Path(program).absolute())
    home = Path.home()
    folders = [found for place in _PACKAGES for found in (home / place).glob("packages/arduino/tools/avrdude/*")]
    folders.sort(key=lambda folder: [int(number) for number in re.findall("[0-9]+", folder.name)], reverse=True)
    folders += [ide / "hardware/tools/avr" for ide in (*map(Path, _OLD_IDES), *home.glob("arduino-1.*"))]
    for folder in folders:
        if program := shutil.which("avrdude", path=folder / "bin"):
            return Avrdude(Path(program), folder / "etc" / "avrdude.conf")
    return None


def no_avrdude() -> Problem:
    return Problem(
        "Flashing an Arduino needs avrdude, which is not installed.",
        f"{how_to_get_avrdude()} For a board that should have MicroPython, give --board pico, microbit or esp32.",
    )


def how_to_get_avrdude() -> str:
    managers = {"apt": "sudo apt install", "dnf": "sudo dnf install", "pacman": "sudo pacman -S"}
    managers |= {"zypper": "sudo zypper install", "brew": "brew install", "winget": "winget install"}
    usual = {"win32": "winget", "darwin": "brew"}.get(sys.platform, "apt")
    manager = next(filter(shutil.which, managers), usual)
    return f"Run: {managers[manager]} avrdude    or install the Arduino IDE and start it once."
