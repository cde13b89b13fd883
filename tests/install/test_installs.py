"""The real project, installed in each way that people do, in a clean environment outside the checkout."""

import subprocess
import sys

import pytest

from tests.install.copies import assert_serves_every_page, copy_checkout
from tests.rigs.needs import ROOT
from tests.rigs.processes import Running, free_port

pytestmark = pytest.mark.timeout(900)

QUIETLY = ["--no-browser", "--seed", "1", "--host", "127.0.0.1", "--port"]


def wheel_of(source, tmp_path):
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, source], check=True)
    return next(tmp_path.glob("*.whl"))


def git_url_of(source, tmp_path):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for step in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "Everything"]):
        subprocess.run(["git", *step], cwd=source, check=True)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel_of, git_url_of])
def test_an_install_serves_its_pages_and_has_its_firmware(tmp_path, package):
    source, venv, port = copy_checkout(tmp_path / "source"), tmp_path / "venv", free_port()
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    subprocess.run([venv / "bin/pip", "install", "-q", "--no-compile", package(source, tmp_path)], check=True)
    source.rename(tmp_path / "out of reach")

    with Running(venv / "bin/pentapad", "play", *QUIETLY, port, cwd=tmp_path) as play:
        assert_serves_every_page(play, port)
        assert "Traceback" not in play.log

    [installed] = venv.glob("lib/*/site-packages/pentapad")
    images = {image.name: image.read_bytes() for image in (ROOT / "firmware" / "images").iterdir()}
    assert images
    assert {image.name: image.read_bytes() for image in (installed / "firmware" / "images").iterdir()} == images
    for command in ("serial", "gamepad", "gpio", "flash", "doctor", "service", "kiosk", "host"):
        subprocess.run([venv / "bin/pentapad", command, "--help"], cwd=tmp_path, check=True, capture_output=True)


def test_play_alone_gives_a_game_from_a_fresh_clone(tmp_path):
    clone, port = copy_checkout(tmp_path / "party games"), free_port()
    with Running(clone / "play", *QUIETLY, port, cwd=tmp_path) as play:
        assert_serves_every_page(play, port)
        play.ctrl_c()
        play.process.wait(30)
        assert "Traceback" not in play.log
