"""`pentapad gpio` as a user runs it, through gpiozero and lgpio, on the real kernel's simulated chip."""

import re
import signal
import subprocess
import time
import tomllib

import pytest

from pentapad.bridges.raspi_gpio.checks import check
from pentapad.settings import default_path, load_settings
from tests.rigs.processes import PENTAPAD, Running
from tests.rigs.virtual_gpio import move

PATIENCE = 240
CLOSED, OPEN = 0, 1
ANN, BEN = "gpio-17-27-22-23-24", "gpio-5-6-13-19-26"
DEBOUNCE_MS = 15  # the emulated kernel cannot make edges as close together as a real contact does


def says(bridge, text, times=1):
    bridge.wait_until(lambda: bridge.log.count(text) >= times, PATIENCE)


def changes(bridge, box):
    return re.findall(rf"(?m)^{box}: (.*) \(", bridge.log)


@pytest.fixture(scope="class")
def bridge(tmp_path_factory):
    folder = tmp_path_factory.mktemp("read-only")
    subprocess.run(["/run/busybox", "mount", "-t", "tmpfs", "-o", "ro", "none", folder], check=True)
    config = tmp_path_factory.mktemp("settings") / "settings.toml"
    config.write_text(f"[gpio]\ndebounce_ms = {DEBOUNCE_MS}\n")
    pads = ["--pad", "Ann=17,gpio27,BCM22,board16,24", "--pad", "Ben=5,6,13,19,26"]
    command = [*PENTAPAD, "gpio", "--test", "--config", config, *pads]
    with Running(*command, cwd=folder) as bridge:
        says(bridge, "Press each button", 2)
        yield bridge
        bridge.process.send_signal(signal.SIGTERM)
        assert bridge.process.wait(PATIENCE) == 130
        assert "Traceback" not in bridge.log


class TestWiringTest:
    def test_every_button_is_ticked_off(self, bridge):
        for pin in (17, 27, 22, 23, 24):
            move(pin, CLOSED, OPEN, gap=0.1)
        says(bridge, f"{ANN}: released (all five work)")
        assert changes(bridge, ANN)[1::2] == ["up", "down", "left", "right", "fire"]

    def test_bouncing_contacts_give_one_press_and_are_measured(self, bridge):
        fair_tries = 0
        deadline = time.monotonic() + PATIENCE
        while fair_tries < 5:
            assert time.monotonic() < deadline, "this machine is too busy to imitate a bounce"
            before = len(changes(bridge, BEN))
            slowest = move(26, CLOSED, OPEN, CLOSED, OPEN, CLOSED, gap=0.001)
            time.sleep(0.2)
            slowest = max(slowest, move(26, OPEN, CLOSED, OPEN, CLOSED, OPEN, gap=0.001))
            time.sleep(0.2)
            move(5, CLOSED, OPEN, gap=0.1)  # marks the end of this try
            bridge.wait_until(lambda before=before: changes(bridge, BEN)[before:][-2:] == ["up", "released"])
            if slowest < DEBOUNCE_MS / 1000:  # otherwise the rig stalled, and these were separate presses
                fair_tries += 1
                assert changes(bridge, BEN)[before:] == ["fire", "released", "up", "released"]
        bounce, advice = re.findall(r"Ben's box: up 0.0 ms, fire ([\d.]+) ms. Recommended \D+(\d+) ms", bridge.log)[-1]
        assert 4 <= float(bounce) <= int(advice)

    @pytest.mark.parametrize("seconds", [0.010, 0.002])
    def test_no_short_tap_is_lost_or_sticks(self, bridge, seconds):
        for _ in range(10):
            before = len(changes(bridge, ANN))
            move(24, CLOSED, OPEN, gap=seconds)
            bridge.wait_until(lambda before=before: changes(bridge, ANN)[before:] == ["fire", "released"])
            time.sleep(0.05)

    def test_the_doctor_knows_our_own_bridge_from_a_fault(self, bridge):
        assert check(load_settings())[-1].verdict == "pentapad gpio is using them now."
        write_settings("[[gpio.box]]\nup = 5\ndown = 6\nleft = 13\nright = 19\nfire = 26\n")
        assert "pentapad gpio is using it now" in check(load_settings())[-1].verdict

    def test_a_second_bridge_is_told_who_has_the_pin(self, bridge):
        with Running(*PENTAPAD, "gpio", "--test") as second:
            assert second.process.wait(PATIENCE) == 1
            assert second.log.startswith(f"GPIO17 (BOARD11) is held by another pentapad gpio (process {bridge.pid}).")


def write_settings(text):
    default_path().parent.mkdir(exist_ok=True)
    default_path().write_text(text)


def test_learning_finds_the_wiring_and_keeps_the_rest_of_the_file():
    text = '[[gpio.box]]\nname = "Ann"\nup = 17  # red\ndown = 27\nleft = 22\nright = 23\nfire = 24\nled = 25\n'
    write_settings(text)
    with Running(*PENTAPAD, "gpio", "--learn", "--name", "Ann", "--pull", "down") as lesson:
        for pin, prompt in [(21, "UP"), (21, "DOWN"), (20, "already UP"), (16, "LEFT"), (12, "RIGHT"), (4, "FIRE")]:
            says(lesson, prompt)
            move(pin, 1, 0, 1, gap=0.001)
            time.sleep(0.1)
            move(pin, 0)
        assert lesson.process.wait(PATIENCE) == 0, lesson.log
        assert "not watched: GPIO2, GPIO3, GPIO25." in lesson.log
    saved = default_path().read_text()
    assert "up = 21  # red" in saved
    assert tomllib.loads(saved)["gpio"]["box"] == [
        {"name": "Ann", "up": 21, "down": 20, "left": 16, "right": 12, "fire": 4, "led": 25, "pull": "down"}
    ]
