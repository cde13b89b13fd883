"""A copy of the source that mypy and import-linter can read, as ./check gives it to them."""

import shutil
import subprocess
import sys
from pathlib import Path

from .needs import ROOT


def copy_source(folder):
    shutil.copy(ROOT / "pyproject.toml", folder)
    for name in ("pentapad", "server", "games", "bridges", "scripts"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))


def run_checker(folder, program, *arguments):
    subprocess.run([sys.executable, folder / "scripts" / "as_installed.py"], check=True)
    command = [Path(sys.executable).with_name(program), *arguments]
    return subprocess.run(command, cwd=folder / "build" / "as-installed", capture_output=True, text=True)
