"""The live table, on a real terminal."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.rigs.needs import need_program
from tests.rigs.waiting import wait_for


class Pane:
    def __init__(self, folder):
        self._tmux = [need_program("tmux"), "-u", "-f", "/dev/null", "-S", folder / "tmux"]

    def do(self, *arguments):
        return subprocess.check_output([*self._tmux, *arguments], encoding="utf-8")

    def type(self, *lines):
        self.do("send-keys", *(key for line in lines for key in (line, "Enter")))

    def wait_for(self, text):
        return wait_for(lambda: text in (shown := self.do("capture-pane", "-p")) and shown)


@pytest.fixture
def pane(tmp_path_factory):
    pane = Pane(tmp_path_factory.mktemp("t"))
    command = [sys.executable, "-X", "utf8", "-P", Path(__file__).with_name("scripted_bridge.py"), "--test"]
    pane.do("new-session", "-d", "-x", "100", "-y", "30", "sh", "-c", 'stty -echo; exec "$@"', "sh", *command)
    pane.wait_for("No pad yet.")
    yield pane
    pane.do("kill-server")


def test_buttons_are_ticked_off_in_place(pane):
    pane.type("found a", "hold a up", "hold a", "note a [red]It-bounced")
    shown = pane.wait_for("[red]It-bounced")
    assert "✓ up  · down" in shown
    assert shown.count("pad a") == 1


def test_a_question_has_the_terminal_to_itself(pane):
    pane.type("found a")
    pane.wait_for("pad a")
    pane.type("ask")
    assert pane.wait_for("Is it a pad?").strip() == "Is it a pad?"
    pane.type("yes")
    shown = pane.wait_for("The answer was yes.")
    assert "pad a" in shown
    assert "Something happened meanwhile." in shown
