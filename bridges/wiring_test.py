"""`--test`: each device's five buttons, asked for by name, and which of them have been seen to work."""

from dataclasses import dataclass, field

from pentapad.buttons import RELEASED, Buttons
from pentapad.errors import Problem

from .device import DeviceId, Found
from .status import Status


@dataclass
class Trial:
    label: str
    present: bool = True
    buttons: Buttons = RELEASED
    working: set[str] = field(default_factory=set)
    answered: int = 0  # how many came, in order, when they were asked for
    pressed: set[str] = field(default_factory=set)  # since the last answer

    @property
    def asked(self) -> str | None:
        return Buttons._fields[self.answered] if self.answered < len(Buttons._fields) else None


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
            changes = list(zip(Buttons._fields, trial.buttons, buttons, strict=True))
            # The tick comes with the release: a button that is shorted to ground must not earn one.
            released = {name for name, was, now in changes if was and not now}
            trial.working |= released
            trial.pressed |= {name for name, was, now in changes if now and not was}
            trial.buttons = buttons
            if released & trial.pressed:
                self._judge_answer(device, trial, released & trial.pressed)
            self._show(device)

    def lost(self, device: DeviceId) -> None:
        if trial := self._trials.get(device):
            trial.present, trial.buttons = False, RELEASED
            self._status.device(device, trial.label, "lost")

    def _judge_answer(self, device: DeviceId, trial: Trial, answer: set[str]) -> None:
        """A wrong answer starts the round again, or pressing everything in any order would pass in the end."""
        trial.pressed -= answer
        if trial.asked is None or (trial.answered and answer == {Buttons._fields[trial.answered - 1]}):
            return
        if answer == {trial.asked}:
            trial.answered += 1
            if trial.asked is None:
                self._status.notice(f"the order on {device}", None)
            return
        came = " + ".join(name for name in Buttons._fields if name in answer)
        problem = Problem(
            f"On {trial.label}, {came} came when {trial.asked} was asked for.",
            "If you pressed the right button, move the wires, or run this command with --learn in place of --test.",
        )
        self._status.notice(f"the order on {device}", problem)
        trial.answered = 0

    def _show(self, device: DeviceId) -> None:
        trial = self._trials[device]
        self._status.buttons(device, trial.label, trial.buttons, trial.working, trial.asked)
