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
SHIPPED_BOARDS = ("uno", "mega", "leonardo")  # a Nano has the Uno's chip and pins, and runs its image


def compile_sketch(sketch: Path, board: str, folder: Path) -> str:
    """Leave NAME.ino.hex in the folder, and return what the compiler said, with all warnings on."""
    command = ["arduino-builder", "-compile", "-warnings", "all", "-fqbn", BOARDS[board], "-tools", "/usr/bin"]
    command += ["-hardware", "/usr/share/arduino/hardware", "-hardware", "/usr/share/arduino-builder"]
    command += ["-libraries", str(FIRMWARE.resolve()), "-build-path", str(folder.resolve())]
    # Debian's compiler lacks this name, which the Arduino core needs.
    command += ["-prefs=compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__", str(sketch)]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode:
        raise RuntimeError(f"{sketch.name} does not compile for the {board}:\n{result.stdout}")
    return result.stdout


def rebuild_images() -> None:
    for sketch in sorted(EXAMPLES.glob("*/*.ino")):
        for board in SHIPPED_BOARDS:
            image = FIRMWARE / "images" / f"{sketch.stem}-{board}.hex"
            with tempfile.TemporaryDirectory() as folder:
                compile_sketch(sketch, board, Path(folder))
                image.write_text((Path(folder) / f"{sketch.name}.hex").read_text(), newline="\n")
            print(image)


if __name__ == "__main__":
    try:
        rebuild_images()
    except FileNotFoundError as error:
        sys.exit(f"{error}\nOn Debian 12, run: sudo apt-get install gcc-avr avr-libc arduino-core-avr arduino-builder")
