"""A player for each device, kept for a device that goes away and comes back."""

import asyncio
from dataclasses import dataclass
from typing import NamedTuple

from pentapad.buttons import RELEASED, Buttons
from pentapad.client.async_controller import AsyncController
from pentapad.feedback import FEEDBACK
from pentapad.player_name import fitted_name

from .clock import Clock
from .device import DeviceId, DeviceKind, Found
from .options import BridgeOptions
from .status import Status
from .tokens import Tokens

SEAT_KEPT_MS = 5_000  # long enough for a jogged cable and a board's restart to pass unnoticed on the TV
REJOIN_MS = 120_000  # a gamepad that is back sooner rejoins at once; later, it waits for a press, as a new one does


class Name(NamedTuple):
    text: str
    is_made_up: bool  # no person chose it


@dataclass
class Pad:
    found: Found
    name: Name
    controller: AsyncController
    task: asyncio.Task[None]
    buttons: Buttons = RELEASED
    lost_at: float | None = None
    leaving: asyncio.TimerHandle | None = None

    def is_running(self) -> bool:
        return not (self.task.done() or self.task.cancelling() or self.controller.removed)

    def was_just_playing(self, now: float) -> bool:
        recently = self.lost_at is None or now - self.lost_at < REJOIN_MS
        return recently and not self.controller.awaits_first_press and not self.controller.removed


def choose_name(found: Found, options: BridgeOptions) -> Name:
    settings = options.settings
    own = found.name if found.named_by_user else None
    for chosen in (own, options.name, settings.name_for(found.device), settings.name):
        if text := fitted_name(chosen or ""):
            return Name(text, is_made_up=False)
    return Name(fitted_name(found.name) or "Player", is_made_up=True)


class Players:
    def __init__(self, kind: DeviceKind, options: BridgeOptions, status: Status, clock: Clock) -> None:
        self._kind = kind
        self._options = options
        self._status = status
        self._clock = clock
        self._tokens = Tokens(options.address, kind.name, status.notice)
        self._pads: dict[DeviceId, Pad] = {}

    def found(self, found: Found) -> None:
        name = choose_name(found, self._options)
        pad = self._pads.get(found.device)
        stays_out = pad and pad.controller.removed and pad.lost_at is None
        if pad and pad.leaving:
            pad.leaving.cancel()
        if pad and (stays_out or (pad.is_running() and pad.name == name)):
            pad.found, pad.lost_at = found, None
        else:
            self._pads[found.device] = self._start(found, name, pad)
        self._show(found.device)

    def changed(self, device: DeviceId, buttons: Buttons) -> None:
        pad = self._pads.get(device)
        if pad and pad.lost_at is None:
            pad.buttons = buttons
            pad.controller.set_buttons(buttons)

    def lost(self, device: DeviceId) -> None:
        pad = self._pads.get(device)
        if pad and pad.lost_at is None:
            self.changed(device, RELEASED)
            pad.lost_at = self._clock.now()
            kept = SEAT_KEPT_MS if pad.controller.joined else 0
            pad.leaving = self._clock.after(kept, pad.task.cancel)
            self._show(device)

    def _start(self, found: Found, name: Name, earlier: Pad | None) -> Pad:
        was_just_playing = earlier and earlier.was_just_playing(self._clock.now())
        controller = AsyncController(
            name.text,
            self._options.address,
            token=self._tokens.get(found.device),
            kind="gamepad" if self._kind.name == "gamepad" else None,
            made_up_name=name.is_made_up,
            joins_at_first_press=found.joins_at_first_press and not was_just_playing,
            switches=self._options.switches,
        )
        controller.on_event = lambda event, data: self._pass_on(found.device, event)
        controller.on_change = lambda: self._show(found.device)
        pad = Pad(found, name, controller, asyncio.create_task(controller.run()))
        pad.task.add_done_callback(lambda task: task.cancelled() or task.result())  # a bug must not pass in silence
        if earlier:
            earlier.task.cancel()
            pad.buttons = earlier.buttons
            controller.set_buttons(pad.buttons)
        return pad

    def _pass_on(self, device: DeviceId, event: str) -> None:
        if event in FEEDBACK and self._pads[device].lost_at is None:
            self._kind.feedback(device, FEEDBACK[event])

    def _show(self, device: DeviceId) -> None:
        pad = self._pads[device]
        controller = pad.controller
        self._tokens.keep(device, controller.token)
        if pad.lost_at is None:
            self._status.device(device, pad.found.label, _doing(controller), controller.round_trip_ms)
        else:
            self._status.device(device, pad.found.label, "lost; its player waits for it to come back")
        present = [pad.controller for pad in self._pads.values() if pad.lost_at is None and pad.is_running()]
        self._status.server(
            self._options.address,
            next((controller.problem for controller in present if controller.problem), None),
            min((trip for controller in present if (trip := controller.round_trip_ms) is not None), default=None),
            all(
                controller.joined or (controller.connected and controller.awaits_first_press) for controller in present
            ),
        )


def _doing(controller: AsyncController) -> str:
    if controller.removed:
        return "removed by the host; plug it in again, or restart this bridge, to rejoin"
    if controller.joined:
        return f"playing as {controller.name}"
    if controller.awaits_first_press:
        return "press a button to join"
    return "joining"
