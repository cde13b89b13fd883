"""The back end for macOS and Windows, on SDL's virtual joysticks. As there, SDL has the main thread."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from pentapad.bridges.device import Changed, Found, Lost
from pentapad.bridges.gamepad import sdl
from pentapad.bridges.gamepad.checks import check_with
from pentapad.bridges.gamepad.learn import learn_mapping
from pentapad.bridges.gamepad.mappings import Mappings
from pentapad.bridges.gamepad.players import Gamepads
from pentapad.buttons import RELEASED, Buttons
from pentapad.errors import Problem
from pentapad.settings import load_settings
from tests.rigs.waiting import wait_for

sdl2 = sdl.sdl2
VENDOR = 0x1209


@pytest.fixture(autouse=True)
def sdl_is_up():
    """Joysticks can then be attached before the back end starts. Real ones are kept out of it."""
    sdl2.SDL_SetHint(b"SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", b"0x1209/0x0001")
    sdl2.SDL_SetHint(b"SDL_NO_SIGNAL_HANDLERS", b"1")
    assert sdl2.SDL_Init(sdl2.SDL_INIT_GAMECONTROLLER) == 0
    yield
    sdl2.SDL_Quit()


class VirtualPad:
    def __init__(self, mapped=True, axes=6, hats=0, buttons=15, ids=(VENDOR, 1)):
        self.rumbles = []
        self._description = description = sdl2.SDL_VirtualJoystickDesc()
        description.version = sdl2.SDL_VIRTUAL_JOYSTICK_DESC_VERSION
        description.type = sdl2.SDL_JOYSTICK_TYPE_GAMECONTROLLER if mapped else sdl2.SDL_JOYSTICK_TYPE_ARCADE_STICK
        description.naxes, description.nbuttons, description.nhats = axes, buttons, hats
        description.vendor_id, description.product_id, description.name = *ids, b"Virtual pad"
        description.Rumble = type(description.Rumble)(lambda _, low, high: self.rumbles.append(low) or 0)
        self.plug()

    def plug(self):
        sdl2.SDL_LockJoysticks()
        self._handle = sdl2.SDL_JoystickOpen(sdl2.SDL_JoystickAttachVirtualEx(self._description))
        sdl2.SDL_UnlockJoysticks()

    def unplug(self):
        instances = [sdl2.SDL_JoystickGetDeviceInstanceID(index) for index in range(sdl2.SDL_NumJoysticks())]
        assert sdl2.SDL_JoystickDetachVirtual(instances.index(sdl2.SDL_JoystickInstanceID(self._handle))) == 0

    def set(self, part, number, value):
        assert getattr(sdl2, f"SDL_JoystickSetVirtual{part}")(self._handle, number, value) == 0

    def tap(self, button):
        """Too quick for the back end to look in between."""
        sdl2.SDL_LockJoysticks()
        for state in (1, 0):
            self.set("Button", button, state)
            sdl2.SDL_JoystickUpdate()
        sdl2.SDL_UnlockJoysticks()


def beside(on_main_thread, script):
    """Run both. When the script ends, SDL is told to quit, so that a failure cannot hang."""

    def script_then_quit():
        try:
            script()
        finally:
            sdl2.SDL_PushEvent(sdl2.SDL_Event(type=sdl2.SDL_QUIT))

    with ThreadPoolExecutor() as pool:
        outcome = pool.submit(script_then_quit)
        try:
            on_main_thread()
        finally:
            outcome.result()


class Bridge:
    def __init__(self):
        self.kind = Gamepads(sdl, Mappings(load_settings()))
        self.reports = []

    def play(self, script):
        beside(lambda: self.kind.run(self.reports.append), script)

    def found(self, count):
        wait_for(lambda: sum(isinstance(report, Found) for report in self.reports) == count)
        return [report.device for report in self.reports if isinstance(report, Found)]

    def expect(self, *reports):
        wait_for(lambda: tuple(self.reports[-len(reports) :]) == reports)


DPAD = [("Button", 11, 1), ("Button", 12, 1), ("Button", 13, 1), ("Button", 14, 1)]
HAT = [("Hat", 0, 1), ("Hat", 0, 4), ("Hat", 0, 8), ("Hat", 0, 2)]
STICK = [("Axis", 1, -32768), ("Axis", 1, 32767), ("Axis", 0, -32768), ("Axis", 0, 32767)]


@pytest.mark.parametrize(
    ("mapped", "moves"),
    [
        (True, [*DPAD, ("Button", 0, 1)]),
        (True, [*STICK, ("Button", 3, 1)]),
        (False, [*HAT, ("Button", 0, 1)]),
        (False, [*STICK, ("Button", 12, 1)]),
    ],
)
def test_pad_that_was_already_connected_plays(mapped, moves):
    pad, bridge = VirtualPad(mapped, hats=0 if mapped else 1), Bridge()

    def script():
        (device,) = bridge.found(1)
        for button, (part, number, value) in zip(Buttons._fields, moves, strict=True):
            pad.set(part, number, value)
            bridge.expect(Changed(device, Buttons(**{button: True})))
            pad.set(part, number, 0)
            bridge.expect(Changed(device, RELEASED))

    bridge.play(script)
    assert sdl2.SDL_GetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS") == b"1"


def test_buzz_receiver_is_four_players():
    receiver, bridge = VirtualPad(mapped=False, axes=2, buttons=20, ids=(0x054C, 0x1000)), Bridge()

    def script():
        devices = bridge.found(4)
        for number in range(20):
            button = ("fire", "down", "right", "left", "up")[number % 5]
            receiver.tap(number)
            bridge.expect(
                Changed(devices[number // 5], Buttons(**{button: True})), Changed(devices[number // 5], RELEASED)
            )

    bridge.play(script)


def test_pedal_of_an_unknown_wheel_holds_nothing_at_rest():
    wheel, bridge = VirtualPad(mapped=False), Bridge()
    wheel.set("Axis", 1, 32767)

    def script():
        (device,) = bridge.found(1)
        wheel.set("Axis", 1, -32768)
        bridge.expect(Changed(device, Buttons(up=True)))
        wheel.set("Axis", 1, 32767)
        bridge.expect(Changed(device, RELEASED))
        assert len(bridge.reports) == 3

    bridge.play(script)


def test_twin_is_lost_when_pulled_and_returns_as_itself():
    first, bridge = VirtualPad(), Bridge()

    def script():
        bridge.found(1)
        second = VirtualPad()
        one, two = bridge.found(2)
        assert one != two
        first.set("Button", 11, 1)
        bridge.expect(Changed(one, Buttons(up=True)))
        first.unplug()
        bridge.expect(Lost(one))
        second.tap(0)
        bridge.expect(Changed(two, Buttons(fire=True)), Changed(two, RELEASED))
        first.plug()
        assert bridge.found(3)[-1] == one

    bridge.play(script)


def test_thirty_hits_asked_for_from_another_thread_all_rumble():
    pad, bridge = VirtualPad(), Bridge()

    def script():
        (device,) = bridge.found(1)
        for _ in range(30):
            pad.rumbles.clear()
            bridge.kind.feedback(device, "HIT")
            wait_for(lambda: pad.rumbles == [0xFFFF, 0])  # started, and stopped by itself

    bridge.play(script)


def test_learning_saves_a_mapping_and_the_doctor_stops_complaining(capsys):
    mat, said = VirtualPad(mapped=False, axes=0), []
    (finding,) = check_with(sdl, Mappings(load_settings()))
    assert "pentapad gamepad --learn" in finding.verdict.advice
    mat.unplug()  # the doctor has used up the news of its arrival
    mat.plug()

    def script():
        wait_for(lambda: said.append(capsys.readouterr().out) or "Press UP" in "".join(said))
        for button in (4, 4, 5, 6, 7, 14):
            mat.tap(button)

    beside(lambda: learn_mapping(sdl, load_settings(), players=1, from_keyboard=False), script)
    (pad,) = sdl.survey()
    (layout,) = Mappings(load_settings()).layouts(pad)
    assert layout.controls == ("BUTTON_4", "BUTTON_5", "BUTTON_6", "BUTTON_7", "BUTTON_14")
    (finding,) = check_with(sdl, Mappings(load_settings()))
    assert finding.verdict.startswith('"1209:0001 Virtual pad" plays with a learned mapping, and can rumble.')


def test_keyboard_cannot_be_learned_and_the_way_round_is_named():
    with pytest.raises(Problem, match="/pad page"):
        learn_mapping(sdl, load_settings(), players=1, from_keyboard=True)


def test_on_macos_video_is_started_so_that_connected_pads_are_announced(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(sdl.sys, "platform", "darwin")
    stop, video = threading.Event(), []

    class Looker:
        def wants(self, pad):
            video.append(sdl2.SDL_WasInit(sdl2.SDL_INIT_VIDEO))
            stop.set()

    pad = VirtualPad()  # noqa: F841 (its callback must outlive the watch)
    sdl.watch(Looker(), stop)
    assert video == [sdl2.SDL_INIT_VIDEO]
