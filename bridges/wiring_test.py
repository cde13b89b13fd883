"""`--test`: each device's five buttons, and which of them have been seen to work."""

from dataclasses import dataclass, field

from pentapad.buttons import RELEASED, Buttons

from .device import DeviceId, Found
from .status import Status


@dataclass
class Trial:
    label: str
    present: bool = True
    buttons: Buttons = RELEASED
    working: set[str] = field(default_factory=set)


class WiringTest:
    def __init__(self, status: Status) -> None:
        self._status = status
        self._trials: dict[DeviceId, Trial] = {}

    def found(self, found: Found) -> None:
        trial = self._trials.setdefault(found.device, Trial(found.label))
        trial.label, trial.present = found.label, True
        self._show(found.device)

    def changed(self, device: DeviceId, buttons: Buttons) -> None:
        trial = self._trials.get(device)
        if trial and trial.present:
            changes = zip(Buttons._fields, trial.buttons, buttons, strict=True)
            # The tick comes with the release: a button that is shorted to ground must not earn one.
            trial.working |= {name for name, was, now in changes if was and not now}
            trial.buttons = buttons
            self._show(device)

    def lost(self, device: DeviceId) -> None:
        if trial := self._trials.get(device):
            trial.present, trial.buttons = False, RELEASED
            self._status.device(device, trial.label, "lost")

    def _show(self, device: DeviceId) -> None:
        trial = self._trials[device]
        self._status.buttons(device, trial.label, trial.buttons, trial.working)
