"""A real sketch on a simulated Uno, with its serial port on a pty.

    with Uno("joypad") as uno:       # in real time; give uno.port to a bridge
        uno.press("fire", BOUNCE)
        uno.wait_for("out 13 1")     # the LED came on

With `stepped=True` time moves only in `run()`, and every run gives the same time stamps.
"""

import collections
import fcntl
import hashlib
import itertools
import shutil
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import NamedTuple

import pytest

from pentapad.firmware.build import EXAMPLES, FIRMWARE, compile_sketch

from .needs import ROOT, need_program

PINS = {"up": 2, "down": 3, "left": 4, "right": 5, "fire": 6}
BOUNCE = (150, 400, 900, 1300, 2600, 5000)  # microseconds after the first edge at which the contact flips
TUTORIAL = ROOT / "benchmarks" / "tutorial" / "tutorial.ino"
BOOTLOADERS = Path("/usr/share/arduino/hardware/arduino/avr/bootloaders")
OLD_BOOTLOADER = BOOTLOADERS / "atmega" / "ATmegaBOOT_168_atmega328.hex"
MEGA_BOOTLOADER = BOOTLOADERS / "stk500v2" / "stk500boot_v2_mega2560.hex"
CACHE = ROOT / ".tools" / "uno"


def cached(sources, variant, build):
    """The folder that `build(folder)` filled for these sources. Parallel tests wait for one build."""
    digest = hashlib.sha256(variant.encode() + b"".join(source.read_bytes() for source in sources))
    folder = CACHE / digest.hexdigest()[:16]
    if not (folder / "built").exists():
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (folder / "built").exists():
                build(folder)
                (folder / "built").touch()
    return folder


def _need_avr_tools():
    need_program("arduino-builder", "gcc-avr avr-libc arduino-core-avr arduino-builder")


def simulator():
    """The path of the compiled virtual_uno.c, which describes the commands and events."""
    compiler = need_program("cc", "gcc")
    if not Path("/usr/include/simavr").exists():
        pytest.skip("needs simavr: run ./check as root, or: sudo apt-get install libsimavr-dev libelf-dev")
    source = Path(__file__).with_name("virtual_uno.c")
    command = [compiler, "-O2", "-o", "virtual_uno", source, "-I/usr/include/simavr", "-lsimavr", "-lelf"]
    return cached([source], "", lambda folder: subprocess.run(command, cwd=folder, check=True)) / "virtual_uno"


def image(sketch, board="uno"):
    """The .hex of an example, by name, or of any .ino. What the compiler said is beside it, in compiler.txt."""
    _need_avr_tools()
    sketch = EXAMPLES / sketch / f"{sketch}.ino" if isinstance(sketch, str) else sketch

    def build(folder):
        cores = CACHE / f"cores-{board}"
        cores.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch, (cores / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # or a parallel test may link a core that is half written
            (folder / "compiler.txt").write_text(compile_sketch(sketch, board, Path(scratch), cores))
            shutil.copy(Path(scratch) / f"{sketch.name}.hex", folder / "sketch.hex")

    sources = [sketch, FIRMWARE / "build.py", *sorted(FIRMWARE.glob("Pentapad/src/*"))]
    return cached(sources, board, build) / "sketch.hex"


def optiboot(signature=(0x1E, 0x95, 0x0F)):
    """The Uno's bootloader, rebuilt because Debian's overflows the flash. It can claim to be on another chip.

    It does not blink first. On a busy computer the simulated blinks would outlast avrdude's first two calls, whose
    late answers then put it out of step.
    """
    _need_avr_tools()
    source = BOOTLOADERS / "optiboot" / "optiboot.c"
    flags = """-w -Os -mrelax -fno-inline -fno-split-wide-types -fno-move-loop-invariants -fno-tree-loop-optimize
        -mmcu=atmega328p -DF_CPU=16000000L -DBAUD_RATE=115200 -DLED_START_FLASHES=0 -nostartfiles -nostdlib
        -Wl,--section-start=.text=0x7e00,--section-start=.version=0x7ffe -include chip.h -o boot.elf"""

    def build(folder):
        defines = "".join(f"#undef SIGNATURE_{n}\n#define SIGNATURE_{n} {byte}\n" for n, byte in enumerate(signature))
        (folder / "chip.h").write_text("#include <avr/io.h>\n" + defines)
        subprocess.run(["avr-gcc", *flags.split(), source], cwd=folder, check=True)
        convert = "avr-objcopy -j .text -j .version --set-section-flags .version=alloc,load -O ihex boot.elf boot.hex"
        subprocess.run(convert.split(), cwd=folder, check=True)

    return cached([source], f"{signature} {flags}", build) / "boot.hex"


class Event(NamedTuple):
    us: float  # simulated time
    text: str  # such as "in 6 closed", "out 13 1" or "tx 2d"


class Uno:
    """`sketch` is an example's name, the path of an .ino or .hex, or None for a board with only a `bootloader`."""

    def __init__(self, sketch="joypad", *, stepped=False, bootloader=None, resets_on_open=True, mega=False):
        command = [simulator(), *["-s"] * stepped, *["-n"] * (not resets_on_open), *["-m"] * mega]
        command += ["-b", bootloader] if bootloader else []
        firmware = (
            [sketch if str(sketch).endswith(".hex") else image(sketch, "mega" if mega else "uno")] if sketch else []
        )
        self._folder = tempfile.TemporaryDirectory(prefix="uno-")
        self.port = str(Path(self._folder.name) / "uno")  # a link that is missing while the board is unplugged
        self._events = collections.deque(maxlen=200_000)  # a long soak forgets the oldest
        self._counts = collections.Counter()
        self._news = threading.Condition()
        self._process = subprocess.Popen(
            [*command, "-l", self.port, *firmware], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self._reader = threading.Thread(target=self._collect, daemon=True)
        self._reader.start()
        self._wait(lambda: self._counts["pty"], "a port")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._process.terminate()
        self._process.wait()
        self._reader.join()
        self._process.stdout.close()
        self._process.stdin.close()
        self._folder.cleanup()

    def press(self, button, bounce=()):
        """Close a switch, given by name or by pin."""
        self.command("press", PINS.get(button, button), *bounce)

    def release(self, button, bounce=()):
        self.command("release", PINS.get(button, button), *bounce)

    def send(self, data):
        """Bytes to the board, without opening its port."""
        self.command("send", *data)

    def run(self, us):
        """Return once that much simulated time has passed."""
        self._do("wait", us, until="done")

    def unplug(self):
        self._do("unplug", until="unplugged")

    def plug(self):
        self._do("plug", until="pty")

    def command(self, *words):
        """Any of the simulator's commands, such as ("analog", 0, 2500), ("reset",) or ("wait", 10_000)."""
        print(*words, file=self._process.stdin, flush=True)

    @property
    def events(self):
        """Everything since the last `forget()`."""
        with self._news:
            return list(self._events)

    def forget(self):
        with self._news:
            self._events.clear()

    def lines(self, direction="tx"):
        """Lines from the board (or "rx": to it) since the last `forget()`, each stamped at the end of its last byte."""
        lines, line = [], bytearray()
        for us, text in self.events:
            if text == f"{direction} 0a":
                lines.append(Event(us, line.decode(errors="replace").strip()))
                line.clear()
            elif text.startswith(f"{direction} "):
                line += bytes.fromhex(text[3:])
        return [line for line in lines if line.text]

    def wait_for(self, text, timeout=60):
        """The first such event since the last `forget()`."""
        looked_at = 0

        def found():
            nonlocal looked_at
            total = self._counts.total()
            fresh = list(itertools.islice(reversed(self._events), total - looked_at))
            looked_at = total
            return next((event for event in reversed(fresh) if event.text == text), None)

        return self._wait(found, text, timeout)

    def _do(self, *words, until):
        before = self._counts[until]
        self.command(*words)
        self._wait(lambda: self._counts[until] > before, until, timeout=240)

    def _wait(self, condition, what, timeout=60):
        with self._news:
            found = self._news.wait_for(condition, timeout)
        assert found, f"the simulated Uno never reported {what}"
        return found

    def _collect(self):
        for line in self._process.stdout:
            us, _, text = line.rstrip().partition(" ")
            kind = text.partition(" ")[0]
            with self._news:
                self._events.append(Event(float(us), text))
                self._counts[kind] += 1
                self._news.notify_all()
