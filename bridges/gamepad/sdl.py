"""The back end for macOS and Windows, where `inputs` finds few pads or none. SDL must run on the main thread."""

import contextlib
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

from pentapad.errors import Problem

from . import buzz
from .pad import PULSE_MS, Listener, Pad
from .sdl_layout import HAT_BITS, controls_of, hat, parse_bindings, resting_triggers, usual_layouts

try:
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # it announces where its library came from
        import sdl2
except ImportError:
    raise Problem(
        "Gamepads need SDL on this system, and it will not load.",
        "Install PySDL2 and pysdl2-dll. Where that has no build, as on Windows for ARM, get SDL2 from libsdl.org and "
        "set PYSDL2_DLL_PATH to its folder. Meanwhile, pads play through the TV page.",
    ) from None

HINTS = (
    b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS",  # the browser has the focus, never we
    b"SDL_JOYSTICK_THREAD",  # on Windows, hears of plugging although we have no window
    b"SDL_NO_SIGNAL_HANDLERS",  # Ctrl-C stays Python's
    b"SDL_MAC_BACKGROUND_APP",  # no icon in the Dock, and the focus stays where it is
    b"SDL_VIDEO_ALLOW_SCREENSAVER",
    b"SDL_JOYSTICK_HIDAPI_PS4_RUMBLE",  # over Bluetooth these two rumble only when asked to
    b"SDL_JOYSTICK_HIDAPI_PS5_RUMBLE",
)
WAIT_MS = 100  # an event ends the wait at once; this is only how soon Ctrl-C is noticed
SETTLE_SECONDS = 0.5  # pads that were already connected are announced a moment after start-up


def watch(listener: Listener, stop: threading.Event) -> None:
    with _running():
        joysticks = _Joysticks(listener)
        event = sdl2.SDL_Event()
        while not stop.is_set():
            waiting = sdl2.SDL_WaitEventTimeout(event, WAIT_MS)
            while waiting:
                if event.type == sdl2.SDL_QUIT:  # macOS is logging out
                    stop.set()
                joysticks.handle(event)
                waiting = sdl2.SDL_PollEvent(event)
            joysticks.report()


def survey() -> list[Pad]:
    with _running():
        deadline = time.monotonic() + SETTLE_SECONDS
        while time.monotonic() < deadline:
            sdl2.SDL_WaitEventTimeout(sdl2.SDL_Event(), WAIT_MS)
        pads = []
        for index in range(sdl2.SDL_NumJoysticks()):
            if handle := sdl2.SDL_JoystickOpen(index):
                pads.append(_Joystick(handle).pad)
                sdl2.SDL_JoystickClose(handle)
        return pads


def try_out(pad: Pad) -> None:
    """The survey lists only what it could open, and neither system asks for a permission to rumble."""


@contextlib.contextmanager
def _running() -> Iterator[None]:
    for hint in HINTS:
        sdl2.SDL_SetHint(hint, b"1")
    with contextlib.ExitStack() as started:
        # Apple's framework announces pads that were already connected only through an application's event loop, and
        # SDL runs one only for video (libsdl-org/SDL#12886). No window is needed. Over SSH this fails, harmlessly.
        if sys.platform == "darwin" and sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_VIDEO) == 0:
            started.callback(sdl2.SDL_QuitSubSystem, sdl2.SDL_INIT_VIDEO)
        if sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_GAMECONTROLLER) != 0:
            raise Problem(
                f"SDL cannot look for gamepads: {_text(sdl2.SDL_GetError())}.",
                "Run it from the desktop, not from a remote login or a service.",
            )
        started.callback(sdl2.SDL_QuitSubSystem, sdl2.SDL_INIT_GAMECONTROLLER)
        yield


class _Joystick:
    """Every pad is read as a plain joystick, so that one which SDL has no mapping for takes the same path."""

    def __init__(self, handle: Any) -> None:
        self.handle = handle
        self.instance: int = sdl2.SDL_JoystickInstanceID(handle)
        buttons, axes = sdl2.SDL_JoystickNumButtons(handle), sdl2.SDL_JoystickNumAxes(handle)
        controls = controls_of(buttons, axes, sdl2.SDL_JoystickNumHats(handle))
        bindings = parse_bindings(_text(sdl2.SDL_GameControllerMappingForGUID(sdl2.SDL_JoystickGetGUID(handle))))
        vendor, product = sdl2.SDL_JoystickGetVendor(handle), sdl2.SDL_JoystickGetProduct(handle)
        handsets = buzz.handsets(vendor, product, [f"BUTTON_{number}" for number in range(buttons)])
        self.pad = Pad(
            vendor=vendor,
            product=product,
            name=_text(sdl2.SDL_JoystickName(handle)),
            address=f"joystick {self.instance}",
            socket=_text(sdl2.SDL_JoystickPath(handle)),
            serial=_text(sdl2.SDL_JoystickGetSerial(handle)),
            controls=controls,
            usual_layouts=handsets or usual_layouts(bindings, controls),
            can_rumble=bool(sdl2.SDL_JoystickHasRumble(handle)),
            has_known_stick=bool(bindings),
        )
        # Buttons and hats that are held already arrive as events; an axis is silent until it moves, and then its
        # first event tells where it began.
        heard = [axis for axis in range(axes) if sdl2.SDL_JoystickGetAxisInitialState(handle, axis, None)]
        self.levels = {f"AXIS_{axis}": sdl2.SDL_JoystickGetAxis(handle, axis) / 32768 for axis in heard}
        self.levels |= resting_triggers(bindings)
        self.unreported: set[str] = set()


class _Joysticks:
    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._open: dict[int, _Joystick] = {}

    def handle(self, event: Any) -> None:
        match event.type:
            case sdl2.SDL_JOYAXISMOTION:
                self._change(event.jaxis.which, {f"AXIS_{event.jaxis.axis}": event.jaxis.value / 32768})
            case sdl2.SDL_JOYBUTTONDOWN | sdl2.SDL_JOYBUTTONUP:
                self._change(event.jbutton.which, {f"BUTTON_{event.jbutton.button}": event.jbutton.state})
            case sdl2.SDL_JOYHATMOTION:
                held = (bool(event.jhat.value & bit) for bit in HAT_BITS)
                self._change(event.jhat.which, dict(zip(hat(event.jhat.hat), held, strict=True)))
            case sdl2.SDL_JOYDEVICEADDED:
                self._add(event.jdevice.which)
            case sdl2.SDL_JOYDEVICEREMOVED if joystick := self._open.pop(event.jdevice.which, None):
                self._listener.disconnected(joystick.pad)
                sdl2.SDL_JoystickClose(joystick.handle)
            case sdl2.SDL_USEREVENT if joystick := self._open.get(event.user.windowID):
                sdl2.SDL_JoystickRumble(joystick.handle, 0xFFFF, 0xFFFF, event.user.code * PULSE_MS)

    def report(self) -> None:
        """Changes go together, so that a stick's two axes move as one."""
        for joystick in self._open.values():
            if joystick.unreported:
                joystick.unreported.clear()
                self._listener.moved(joystick.pad, joystick.levels)

    def _change(self, instance: int, levels: dict[str, float]) -> None:
        if joystick := self._open.get(instance):
            if not joystick.unreported.isdisjoint(levels):
                self.report()  # or a quick tap would be overwritten by its own release
            joystick.levels |= levels
            joystick.unreported.update(levels)

    def _add(self, index: int) -> None:
        handle = sdl2.SDL_JoystickOpen(index)
        if not handle:
            return  # unplugged again already
        joystick = _Joystick(handle)
        if joystick.instance in self._open or not self._listener.wants(joystick.pad):
            sdl2.SDL_JoystickClose(handle)
            return
        self._open[joystick.instance] = joystick
        self._listener.connected(joystick.pad, partial(_ask_for_rumble, joystick.instance))
        self._listener.moved(joystick.pad, joystick.levels)


def _ask_for_rumble(instance: int, pulses: int) -> None:
    """Posting an event is SDL's way to reach the main thread from another."""
    event = sdl2.SDL_Event()
    event.user = sdl2.SDL_UserEvent(type=sdl2.SDL_USEREVENT, windowID=instance, code=pulses)
    sdl2.SDL_PushEvent(event)


def _text(raw: bytes | None) -> str:
    return (raw or b"").decode("utf-8", "replace")
