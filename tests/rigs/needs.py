"""Skipping a test, with the command that would enable it. In CI, conftest.py turns a skip into a failure."""

import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def need_program(name, package=None):
    """The program's path. ./check puts those that Debian lacks under .tools/."""
    found = shutil.which(name) or shutil.which(name, path=ROOT / ".tools" / name / "bin")
    if not found and name == "micropython":
        pytest.skip("needs micropython: put it, or micromamba to fetch it, on your PATH and run ./check")
    if not found:
        pytest.skip(f"needs {name}: run ./check as root, or: sudo apt-get install {package or name}")
    return found


def need_node():
    """Node's path, once ./check has installed the packages in package.json."""
    if not shutil.which("node") or not (ROOT / "node_modules" / "socket.io-client").exists():
        pytest.skip("needs Node.js 20 or later, with npm: install it from nodejs.org, then run ./check")
    return shutil.which("node")
