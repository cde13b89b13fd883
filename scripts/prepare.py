"""Makes .venv and installs pentapad in it, unless that is done already. ./play, play.cmd and ./check call this.

    python3 scripts/prepare.py          what playing needs
    python3 scripts/prepare.py --dev    and the tools for testing

It runs before we know that Python is new enough, so it keeps to what Python 3.6 understands.
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECEIPT = VENV / "pentapad-installed.txt"
BOARD_MODEL = Path("/proc/device-tree/model")

NEW_ENOUGH = "import sys; assert sys.version_info >= (3, 11)"
NO_PYTHON = """pentapad needs Python 3.11 or later, and this is Python {}.{}.
Install it from https://www.python.org/downloads/ or install uv (https://docs.astral.sh/uv/), then try again."""
NO_VENV = """This Python cannot make a virtual environment: its venv module is missing.
Run: sudo apt install python3-venv    then try again."""
NOT_WRITABLE = """Cannot set up {}.
Move pentapad to a folder that you can write to, or delete its .venv, then try again."""
ODD_PATH = """Python's installer cannot work in {}, because of the {} in that path.
Rename the folder, or move pentapad to another, then try again."""
NOT_INSTALLED = """Could not install what pentapad needs.
That takes the internet, once. Check the connection and what pip says above, then try again."""
NOT_UPDATED = "Could not update what pentapad needs, so carrying on with what is there. Run this again when online."


def main(dev: bool) -> None:
    place, recipe = str(ROOT), fingerprint((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    receipt = RECEIPT.read_text(encoding="utf-8").splitlines() if RECEIPT.exists() else []
    moved = bool(receipt) and place not in receipt  # a venv is full of absolute paths
    playable = place in receipt and can_run([PYTHON], "import pentapad")
    if playable and recipe in receipt and ("dev" in receipt or not dev):
        return

    for sign in "${}" + os.pathsep:
        if sign in place:
            sys.exit(ODD_PATH.format(place, sign))
    say("Setting pentapad up. This needs the internet and takes a minute or two, once.")
    if moved or not can_run([PYTHON], NEW_ENOUGH + "; import pip._internal.cli.main"):
        playable = False
        make_venv()
    # A Raspberry Pi's wheels follow each release by a while, and an older wheel beats a build that needs a compiler.
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    if run([*install, *(["--retries", "1"] if playable else []), "--editable", ".[dev]" if dev else "."]):
        RECEIPT.write_text("\n".join([place, recipe, "dev" if dev else "play"]), encoding="utf-8")
    elif playable and not dev:
        say(NOT_UPDATED)
    else:
        sys.exit(NOT_INSTALLED)


def fingerprint(pyproject: str) -> str:
    """Changes with the tables that decide what is installed, and not with comments or the linters' settings."""
    tables = re.split(r"(?m)^\[", re.sub(r"(?m)(^|\s)#.*", "", pyproject))
    wanted = [table for table in tables if table.startswith(("build-system", "project", "tool.setuptools"))]
    return hashlib.sha256("".join("".join(wanted).split()).encode()).hexdigest()


def make_venv() -> None:
    # From Python 3.13, and on a Pi Zero, lgpio has no wheel and comes from the system's own package.
    shared = ["--system-site-packages"] if on_raspberry_pi() else []
    if not run([*venv_maker(), "--clear", *shared, VENV]):
        sys.exit(NOT_WRITABLE.format(VENV))


def venv_maker() -> list:
    """The command that makes a venv with a Python that is new enough, and with pip."""
    found_one = False
    for python in pythons():
        if can_run(python, NEW_ENOUGH):
            found_one = True
            if can_run(python, "import venv, ensurepip"):
                return [*python, "-m", "venv"]
    uv = shutil.which("uv") or shutil.which("uv", path=os.path.expanduser("~/.local/bin"))  # noqa: PTH111
    if uv:
        return [uv, "venv", "--no-project", "--seed", "--python", ">=3.11"]
    sys.exit(NO_VENV if found_one else NO_PYTHON.format(*sys.version_info))


def pythons() -> list:
    """Commands that may start a Python, the best first."""
    system = [["/usr/bin/python3"]] if on_raspberry_pi() else []  # the only one that can load the system's lgpio
    folders = os.get_exec_path()
    if sys.platform == "darwin":
        folders += ["/opt/homebrew/bin", "/usr/local/bin"]  # Homebrew's and python.org's, often not on PATH yet
    named = [path for folder in folders for path in sorted(Path(folder).glob("python3*"), reverse=True)]
    others = [[path] for path in named if re.fullmatch(r"python3(\.\d\d)?(\.exe)?", path.name)]
    launcher = [["py", "-3"]] if os.name == "nt" else []
    found = [*system, [sys.executable], *launcher, *others]
    return [python for python in found if VENV not in Path(python[0]).parents]  # that one is about to be cleared


def on_raspberry_pi() -> bool:
    return BOARD_MODEL.exists() and b"Raspberry Pi" in BOARD_MODEL.read_bytes()


def can_run(python: list, code: str) -> bool:
    return run([*python, "-I", "-c", code], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def run(command: list, **output) -> bool:
    try:
        return subprocess.call([str(word) for word in command], cwd=str(ROOT), **output) == 0
    except OSError:
        return False


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        main(dev="--dev" in sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except PermissionError:
        sys.exit(NOT_WRITABLE.format(VENV))
