"""Everything that pentapad needs comes ready-made for each computer that docs/guides/install.md names."""

import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.rigs.needs import ROOT

PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
BOOKWORM, TRIXIE = ("3.11", 36), ("3.13", 41)  # Python, and glibc 2.x
DESKTOPS = ["aarch64-apple-darwin", "x86_64-apple-darwin", "x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc"]
UV_TARGETS = [
    *((platform, python) for platform in DESKTOPS for python in PYTHONS),
    *(("aarch64-manylinux_2_36", python) for python in PYTHONS[:-1]),
    *(("aarch64-manylinux_2_40", python) for python in PYTHONS),
]


def succeeds(*command):
    result = subprocess.run([sys.executable, "-m", *command], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize(("platform", "python"), UV_TARGETS)
def test_64_bit_computers_need_no_compiler(platform, python):
    target = ["--python-platform", platform, "--python-version", python, "--python", sys.executable]
    assert "aiohttp==" in succeeds("uv", "pip", "compile", "--only-binary", ":all:", *target, ROOT / "pyproject.toml")


@pytest.mark.parametrize(("python", "glibc"), [BOOKWORM, TRIXIE])
@pytest.mark.parametrize(
    ("kernel", "wheels"),
    # A Pi 4 or 5 runs the 32-bit system on a 64-bit kernel, and markers see only the kernel.
    [("armv6l", "armv6l"), ("armv7l", "armv7l"), ("aarch64", "armv7l")],
)
def test_a_32_bit_pi_needs_no_compiler(tmp_path, kernel, wheels, python, glibc):
    """uv has no such target, and pip would judge our markers by this computer, so we apply them."""
    facts = {"sys_platform": "linux", "platform_machine": kernel, "python_version": python}
    requirements = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    wanted = [f"{one.name}{one.specifier}" for one in requirements if not one.marker or one.marker.evaluate(facts)]
    tags = [f"linux_{wheels}", *(f"manylinux_2_{minor}_{wheels}" for minor in range(17, glibc + 1))]
    target = ["--python-version", python, *(f"--platform={tag}" for tag in tags)]
    succeeds("pip", "download", "--only-binary", ":all:", "--dest", tmp_path, *target, *wanted)
    assert list(tmp_path.glob("aiohttp-*.whl"))
