"""The Linux back end, --learn and the doctor's findings, in this process, against the real kernel."""

import contextlib
import os
import select
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from evdev import InputDevice

from pentapad.bridges.device import Changed, Found, Notice
from pentapad.bridges.gamepad import linux, linux_ioctl
from pentapad.bridges.gamepad.checks import check
from pentapad.bridges.gamepad.cli import gamepad
from pentapad.bridges.gamepad.mappings import Mappings
from pentapad.bridges.gamepad.players import Gamepads
from pentapad.buttons import RELEASED, Buttons
from pentapad.errors import Problem
from pentapad.settings import load_settings
from tests.rigs.nobody import as_nobody
from tests.rigs.usb_xbox_pad import UP, A, UsbXboxPad
from tests.rigs.virtual_pads import EFFECT_SLOTS, LAYOUTS, VirtualPad, made_up
from tests.rigs.waiting import wait_for

KEYS = [f"KEY_{letter}" for letter in "WSADFIKJLH"]
KEYBOARD = made_up("Arcade keyboard", [*KEYS, "KEY_ESC"])
MAT_BUTTONS = ["BTN_TRIGGER", "BTN_THUMB", "BTN_THUMB2", "BTN_TOP", 300]  # `inputs` has no name for the last
MAT = made_up("Dance mat", MAT_BUTTONS)


class Bridge:
    """The gamepads' side of the bridge, on a thread, with a list in place of the daemon loop."""

    def __init__(self):
        self.reports = []
        self.flowing = threading.Event()
        self.flowing.set()
        self.kind = Gamepads(self, Mappings(load_settings()))
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self.kind.run, args=[self._post])

    def watch(self, listener, stop):
        linux.watch(listener, self._stop)

    def of_kind(self, kind):
        return [report for report in self.reports if isinstance(report, kind)]

    def found(self, count=1):
        wait_for(lambda: len(self.of_kind(Found)) >= count)
        return [report.device for report in self.of_kind(Found)]

    def expect(self, *reports):
        wait_for(lambda: tuple(self.reports[-len(reports) :]) == reports, explain=lambda: self.reports)

    def hold(self, pad, levels, device, **buttons):
        pad.send(levels)
        self.expect(Changed(device, Buttons(**buttons)))

    def _post(self, report):
        is_held_up = not self.flowing.is_set()  # asked first, since a test may stop the flow as soon as it sees this
        self.reports.append(report)
        if is_held_up:
            self.flowing.wait()

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *exception):
        self._stop.set()
        self._thread.join()


def learn(monkeypatch, arguments, pad, press, typed=""):
    """Run --learn, and `press(said)` once it listens to that pad. Returns the outcome and all that it said."""
    said = []
    monkeypatch.setattr(click, "echo", said.append)

    def pupil():
        wait_for(lambda: any(line.startswith("Listening") and pad.path in line for line in said))
        press(said)

    with ThreadPoolExecutor() as pool:
        pressing = pool.submit(pupil)
        outcome = CliRunner().invoke(gamepad, ["--learn", *arguments], input=typed)
    pressing.result()
    return outcome, "\n".join(said)


def test_sensors_touchpads_keyboards_and_mice_are_not_players():
    mouse = made_up("Mouse", ["BTN_LEFT", "BTN_RIGHT", "BTN_0"], ["ABS_X", "ABS_Y"])
    with (
        VirtualPad(KEYBOARD, "usb-1"),
        VirtualPad(mouse, "usb-2"),
        VirtualPad(LAYOUTS["dualshock4"], "usb-3") as pad,
        Bridge() as bridge,
    ):
        (device,) = bridge.found()
        pad.send({"ABS_X": 30000}, role="motion")
        pad.send({"ABS_X": 1900, "BTN_LEFT": 1}, role="touchpad")
        pad.send({"ABS_Z": 255, "ABS_RX": 0, "BTN_START": 1})
        bridge.hold(pad, {"BTN_WEST": 1}, device, fire=True)
        assert len(bridge.reports) == 2


@pytest.mark.parametrize(
    ("layout", "code", "value", "button"),
    [
        ("xbox360", "ABS_Y", -30000, "up"),
        ("dualshock4_bluetooth", "ABS_X", 0, "left"),
        ("switch_pro", "ABS_X", 30000, "right"),
        ("dragonrise_encoder", "ABS_HAT0Y", 1, "down"),
    ],
)
def test_other_way_of_steering_works_and_is_noticed_if_held_from_the_start(layout, code, value, button):
    with VirtualPad(LAYOUTS[layout], "usb-1") as pad:
        pad.send({code: value})
        with Bridge() as bridge:
            (device,) = bridge.found()
            bridge.expect(Changed(device, Buttons(**{button: True})))
            pad.release(code)
            bridge.expect(Changed(device, RELEASED))


def test_cheap_pad_that_has_not_yet_reported_is_not_pressing_up_and_left():
    with VirtualPad(LAYOUTS["snes_usb"], "usb-1") as pad:
        pad.send({"ABS_X": 0, "ABS_Y": 0})
        with Bridge() as bridge:
            (device,) = bridge.found()
            time.sleep(1)  # for the state to be fetched, which by design shows nowhere
            bridge.hold(pad, {"BTN_TRIGGER": 1}, device, fire=True)
            bridge.hold(pad, {"BTN_TRIGGER": 0, "ABS_X": 127, "ABS_Y": 127}, device)
            assert len(bridge.reports) == 3


def test_pedal_of_a_wheel_holds_nothing_at_rest():
    wheel = made_up("Wheel", MAT_BUTTONS, ["ABS_X", "ABS_Y"])
    wheel["nodes"][0]["abs"]["ABS_Y"]["value"] = 255
    with VirtualPad(wheel, "usb-1") as pad, Bridge() as bridge:
        (device,) = bridge.found()
        bridge.hold(pad, {"BTN_TRIGGER": 1}, device, fire=True)
        bridge.hold(pad, {"BTN_TRIGGER": 0, "ABS_Y": 0}, device, up=True)
        bridge.hold(pad, {"ABS_Y": 255}, device)
        assert len(bridge.reports) == 4


def test_buzz_receiver_is_four_players_and_can_be_learned_otherwise(monkeypatch):
    with VirtualPad(LAYOUTS["buzz"], "usb-1") as receiver:
        assert "the usual mapping for 4 players" in check(load_settings())[0].verdict
        with Bridge() as bridge:
            for handset, device in enumerate(bridge.found(4)):
                for offset, button in enumerate(("fire", "down", "right", "left", "up"), start=1):
                    receiver.tap(f"BTN_TRIGGER_HAPPY{5 * handset + offset}")
                    bridge.expect(Changed(device, Buttons(**{button: True})), Changed(device, RELEASED))
            assert len(bridge.reports) == 4 + 40

        def press(said):
            for number in range(1, 11):
                receiver.tap(f"BTN_TRIGGER_HAPPY{number}")

        learn(monkeypatch, ["--players", "2"], receiver, press)
        with Bridge() as bridge:
            _, second = bridge.found(2)
            bridge.hold(receiver, {"BTN_TRIGGER_HAPPY6": 1}, second, up=True)


def test_lone_left_joy_con_fires_with_its_shoulders_and_can_be_learned_sideways(monkeypatch):
    with VirtualPad(LAYOUTS["joy_con_left"], "bluetooth") as pad:
        assert "shoulder button. To choose other buttons, run: " in check(load_settings())[0].verdict
        with Bridge() as bridge:
            (device,) = bridge.found()
            assert wait_for(lambda: bridge.of_kind(Notice))[0].message.endswith("pentapad gamepad --learn")
            for button in ("BTN_TL", "BTN_TL2", "BTN_TR", "BTN_TR2", "BTN_Z"):
                bridge.hold(pad, {button: 1}, device, fire=True)
                bridge.hold(pad, {button: 0}, device)

        def press(said):
            for axis, value in (("ABS_X", 32767), ("ABS_X", -32767), ("ABS_Y", -32767), ("ABS_Y", 32767)):
                pad.tap(axis, value)
            pad.tap("BTN_DPAD_DOWN")

        learn(monkeypatch, [], pad, press)
        with Bridge() as bridge:
            (device,) = bridge.found()
            bridge.hold(pad, {"ABS_X": 32767, "BTN_DPAD_DOWN": 1}, device, up=True, fire=True)
            assert bridge.of_kind(Notice) == []


@pytest.mark.parametrize(
    ("buttons", "is_picked"),
    [
        pytest.param(["KEY_VOLUMEUP", "KEY_VOLUMEDOWN", "KEY_BACK", "KEY_FORWARD", "KEY_OK"], False, id="remote"),
        pytest.param(["BTN_LEFT", "BTN_RIGHT", "BTN_MIDDLE", "BTN_SIDE", "BTN_EXTRA"], True, id="mouse"),
    ],
)
def test_anything_else_with_five_buttons_plays_once_it_is_learned(monkeypatch, buttons, is_picked):
    with VirtualPad(made_up("Gadget", buttons), "usb-1") as gadget:
        assert check(load_settings())[0].verdict.startswith("None is connected.")

        def press(said):
            for button in buttons:
                gadget.tap(button)

        number = [pad.address for pad in linux.survey()].index(gadget.path) + 1
        learn(monkeypatch, ["--keyboard"] if is_picked else [], gadget, press, f"{number}\ny\n")
        with Bridge() as bridge:
            (device,) = bridge.found()
            bridge.hold(gadget, {buttons[0]: 1, buttons[4]: 1}, device, up=True, fire=True)


def test_button_that_inputs_has_no_name_for_fires():
    layout = made_up("Many buttons", MAT_BUTTONS, ["ABS_X", "ABS_Y"])
    with VirtualPad(layout, "usb-1") as pad, Bridge() as bridge:
        (device,) = bridge.found()
        bridge.hold(pad, {300: 1}, device, fire=True)
        bridge.hold(pad, {300: 0, "ABS_X": 255}, device, right=True)


def test_release_that_the_kernel_dropped_is_made_good():
    with VirtualPad(LAYOUTS["snes_usb"], "usb-1") as pad, Bridge() as bridge:
        (device,) = bridge.found()
        bridge.flowing.clear()
        bridge.hold(pad, {"BTN_TRIGGER": 1, "ABS_Y": 0}, device, up=True, fire=True)
        pad.send({"BTN_TRIGGER": 0, "ABS_Y": 255})
        for jitter in range(500):  # far more than the kernel queues for a reader
            pad.send({"ABS_X": 126 + jitter % 2})
        bridge.flowing.set()
        bridge.expect(Changed(device, Buttons(down=True)))


def test_two_joysticks_of_one_encoder_are_two_players():
    with VirtualPad(LAYOUTS["snes_usb"], "usb-1"), VirtualPad(LAYOUTS["snes_usb"], "usb-1"), Bridge() as bridge:
        assert len(set(bridge.found(2))) == 2


def test_thirty_rumbles_in_a_row_reach_the_motor_through_the_real_xpad_driver():
    # A Bluetooth pad followed by a wired Xbox one is what breaks a plain import.
    with VirtualPad(LAYOUTS["dualshock4_bluetooth"], "bluetooth"), UsbXboxPad() as pad, Bridge() as bridge:
        _, device = bridge.found(2)
        for buttons, expected in ((UP | A, Buttons(up=True, fire=True)), (0, RELEASED)):
            pad.hold(buttons)
            bridge.expect(Changed(device, expected))
        for _ in range(30):
            pad.motors.clear()
            bridge.kind.feedback(device, "HIT")
            wait_for(lambda: pad.motors == [255, 0])
        pad.hold(UP)  # the rumbles' echoes did not stop the reading
        bridge.expect(Changed(device, Buttons(up=True)))

        assert wait_for(lambda: list(Path("/sys/class/leds").glob("xpad*")))
        plain = subprocess.run([sys.executable, "-c", "import inputs"], capture_output=True, text=True)
        assert "AttributeError" in plain.stderr
        subprocess.run([sys.executable, "-c", "import pentapad.bridges.gamepad.linux_codes"], check=True)


def test_dance_mat_is_told_to_learn_and_then_plays(monkeypatch):
    with VirtualPad(LAYOUTS["xbox360"], "usb-1") as bystander, VirtualPad(MAT, "usb-2") as mat:
        assert "pentapad gamepad --learn" in check(load_settings())[1].verdict.advice

        def press(said):
            for button in MAT_BUTTONS:
                mat.tap(button)

        _, said = learn(monkeypatch, ["--name", "Mat"], mat, press)
        assert "FIRE is BTN_300\nSaved in" in said
        assert [finding.verdict for finding in check(load_settings())] == [
            '"045e:028e Microsoft X-Box 360 pad" plays with the usual mapping, and can rumble.'
            ' Its id is "045e:028e usb-1".',
            '"1209:0001 Dance mat" plays with a learned mapping, and does not rumble. Its id is "1209:0001 usb-2".',
        ]
        assert bystander.rumbles == []
        with Bridge() as bridge:
            _, device = bridge.found(2)
            assert [found.name for found in bridge.of_kind(Found)] == ["Gamepad", "Mat"]
            bridge.hold(mat, {"BTN_THUMB2": 1, "BTN_TOP": 1, 300: 1}, device, left=True, right=True, fire=True)


def test_unplugging_during_the_lesson_saves_nothing(monkeypatch):
    with VirtualPad(MAT, "usb-1") as mat:

        def press(said):
            mat.tap("BTN_TOP")
            wait_for(lambda: "Press DOWN" in said[-1])
            mat.unplug()

        outcome, _ = learn(monkeypatch, [], mat, press)
    assert "was unplugged before" in outcome.exception.cause
    assert not load_settings().path.exists()


@pytest.mark.parametrize("only_for_playing", [True, False])
def test_picked_keyboard_is_split_between_two_players(monkeypatch, only_for_playing):
    other = made_up("Typing keyboard", KEYS, product="0002")
    with VirtualPad(other, "usb-1") as typist, VirtualPad(KEYBOARD, "usb-2") as encoder:

        def press(said):
            typist.tap("KEY_H")
            for key in KEYS:
                encoder.tap(key)

        number = [pad.address for pad in linux.survey()].index(encoder.path) + 1
        typed = f"{number}\n{'y' if only_for_playing else ''}\n"
        outcome, _ = learn(monkeypatch, ["--keyboard", "--players", "2"], encoder, press, typed)
        assert outcome.exit_code == 0
        with contextlib.closing(InputDevice(encoder.path)) as desktop:
            with Bridge() as bridge:
                one, two = bridge.found(2)
                bridge.hold(encoder, {"KEY_W": 1}, one, up=True)
                encoder.send({"KEY_W": 2})  # repeating
                bridge.hold(encoder, {"KEY_H": 1}, two, fire=True)
                assert len(bridge.reports) == 4
                assert bool(select.select([desktop], [], [], 0)[0]) != only_for_playing
            desktop.grab()  # it has been given back
            with Bridge() as bridge:
                if only_for_playing:
                    assert "keeps Arcade keyboard" in wait_for(lambda: bridge.of_kind(Notice))[0].message.cause
                desktop.ungrab()
                bridge.found(2)


def test_bridge_names_the_group_once_and_plays_as_soon_as_it_may():
    with VirtualPad(LAYOUTS["snes_usb"], "usb-1") as pad:
        bridge = Bridge()
        with as_nobody(), bridge:
            (notice,) = wait_for(lambda: list(bridge.reports))
            assert notice.message.cause == f"Cannot read USB Gamepad ({pad.path}): permission denied."
            assert "sudo usermod -aG input $USER" in notice.message.advice
            os.setresuid(0, 0, 0)
            bridge.found()
            assert bridge.of_kind(Notice) == [notice, Notice(pad.path, None)]


def problems(settings):
    return [str(finding.verdict) for finding in check(settings) if isinstance(finding.verdict, Problem)]


def test_doctor_does_not_mind_having_no_gamepad():
    with VirtualPad(KEYBOARD, "usb-1"):
        (finding,) = check(load_settings())
    assert finding.verdict.startswith("None is connected.")


def test_doctor_names_the_group_until_the_user_is_in_it():
    settings = load_settings()
    with VirtualPad(LAYOUTS["xbox360"], "usb-1") as pad:
        with as_nobody():
            (unreadable,) = problems(settings)
        Path(pad.path).chmod(0o664)
        with as_nobody():
            (unwritable,) = problems(settings)
        with as_nobody("input"):
            assert problems(settings) == []
    assert "Cannot read" in unreadable and "sudo usermod -aG input $USER" in unreadable
    assert "cannot rumble: permission denied" in unwritable and "sudo usermod -aG input $USER" in unwritable


def test_doctor_notices_a_missing_device_file():
    with VirtualPad(LAYOUTS["snes_usb"], "usb-1") as pad:
        Path(pad.path).rename("/dev/aside")
        (missing,) = problems(load_settings())
        Path("/dev/aside").rename(pad.path)
        assert problems(load_settings()) == []
    assert "A container must be given /dev/input" in missing


def test_doctor_notices_a_program_that_has_used_up_the_rumble_slots():
    with VirtualPad(LAYOUTS["xbox360"], "usb-1") as pad:
        with Path(pad.path).open("r+b", buffering=0) as hog:
            for _ in range(EFFECT_SLOTS):
                linux_ioctl.upload_rumble(hog, 100)
            (full,) = problems(load_settings())
        assert problems(load_settings()) == []
    assert "refuses a rumble effect" in full and "Close other programs" in full
    assert pad.uploads[0] == (0xFFFF, 100)


def test_doctor_notices_mistakes_in_a_mapping():
    with VirtualPad(KEYBOARD, "usb-1") as keyboard:
        (pad,) = (pad for pad in linux.survey() if pad.address == keyboard.path)
        Mappings(load_settings()).save(pad, [KEYS[:5]], False)
        file = load_settings().path
        good = file.read_text()
        for old, new, advice in (("KEY_W", "KEY_WW", "Did you mean KEY_W?"), ("fire", "fier", "Did you mean `fire`?")):
            file.write_text(good.replace(old, new))
            (mistake,) = problems(load_settings())
            assert advice in mistake
        file.write_text(good)
        assert problems(load_settings()) == []
