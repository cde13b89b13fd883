"""Compiles sketches with Debian's Arduino tools. To rebuild the shipped images, run: python firmware/build.py"""

import subprocess
import sys
import tempfile
from pathlib import Path

FIRMWARE = Path(__file__).parent
EXAMPLES = FIRMWARE / "Pentapad" / "examples"
BOARDS = {
    "uno": "arduino:avr:uno",
    "nano": "arduino:avr:nano:cpu=atmega328",
    "mega": "arduino:avr:mega:cpu=atmega2560",
    "leonardo": "arduino:avr:leonardo",
}
SHIPPED_SKETCHES = ("joypad", "thumbstick", "feedback", "tilt", "encoder", "touch", "distance", "nes")
SHIPPED_BOARDS = ("uno", "mega", "leonardo")  # a Nano has the Uno's chip and pins, and runs its image


def compile_sketch(sketch: Path, board: str, folder: Path, cores: Path) -> str:
    """Leave NAME.ino.hex in the folder, and return what the compiler said. `cores` keeps each board's built core."""
    command = ["arduino-builder", "-compile", "-warnings", "all", "-fqbn", BOARDS[board], "-tools", "/usr/bin"]
    command += ["-hardware", "/usr/share/arduino/hardware", "-hardware", "/usr/share/arduino-builder"]
    command += ["-libraries", str(FIRMWARE.resolve()), "-build-path", str(folder.resolve())]
    command += ["-build-cache", str(cores.resolve())]
    # Debian's compiler lacks this name, which the Arduino core needs.
    command += ["-prefs=compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__", str(sketch)]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode:
        raise RuntimeError(f"{sketch.name} does not compile for the {board}:\n{result.stdout}")
    return result.stdout


def rebuild_images(cores: Path) -> None:
    for sketch in SHIPPED_SKETCHES:
        for board in SHIPPED_BOARDS:
            image = FIRMWARE / "images" / f"{sketch}-{board}.hex"
            with tempfile.TemporaryDirectory() as folder:
                compile_sketch(EXAMPLES / sketch / f"{sketch}.ino", board, Path(folder), cores)
                image.write_text((Path(folder) / f"{sketch}.ino.hex").read_text(), newline="\n")
            print(image)


if __name__ == "__main__":
    try:
        with tempfile.TemporaryDirectory() as cores:
            rebuild_images(Path(cores))
    except FileNotFoundError as error:
        sys.exit(f"{error}\nOn Debian 12, run: sudo apt-get install gcc-avr avr-libc arduino-core-avr arduino-builder")
