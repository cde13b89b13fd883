"""Gamepads as a kind of device for the daemon loop: each pad, or each share of a split one, is a player."""

import threading
import time
from dataclasses import dataclass

from pentapad.buttons import RELEASED, Buttons
from pentapad.errors import Problem

from ..device import Changed, DeviceId, Feedback, Found, Lost, Notice, Post
from ..identities import Identities
from .backend import Backend
from .layout import Interpreter, Levels
from .mappings import Mappings
from .pad import LEARN, Pad, Rumble
from .rest import Rests
from .trial import Trial

DEFAULT_NAME = "Gamepad"
PULSES: dict[Feedback, int] = {"HIT": 1, "DIED": 4}


@dataclass
class Player:
    device: DeviceId
    interpreter: Interpreter
    buttons: Buttons = RELEASED


@dataclass
class Plugged:
    players: list[Player]
    rests: Rests | None = None  # None if the mapping names no end at which an axis may rest
    trial: Trial | None = None  # None once the mapping is known to be of use
    advice: str | None = None


class Gamepads:
    """A DeviceKind to the daemon loop, and a Listener to the back end."""

    name = "gamepad"

    def __init__(self, backend: Backend, mappings: Mappings) -> None:
        self._backend = backend
        self._mappings = mappings
        self._identities = Identities()
        self._coming_or_going = threading.Lock()
        self._plugged: dict[str, Plugged] = {}  # by the pad's address
        self._rumbles: dict[DeviceId, Rumble] = {}

    def run(self, post: Post) -> None:
        self._post = post
        self._backend.watch(self, threading.Event())

    def feedback(self, device: DeviceId, feedback: Feedback) -> None:
        if feedback in PULSES and (rumble := self._rumbles.get(device)):
            rumble(PULSES[feedback])

    def wants(self, pad: Pad) -> bool:
        return self._mappings.plays(pad)

    def wants_alone(self, pad: Pad) -> bool:
        mapping = self._mappings.learned(pad)
        return mapping is not None and mapping.exclusive

    def connected(self, pad: Pad, rumble: Rumble) -> None:
        try:
            layouts = self._mappings.layouts(pad)
        except Problem as problem:
            self.trouble(pad, problem)
            return
        with self._coming_or_going:
            first = self._identities.arrive(pad.fingerprint)
            players = []
            for number, layout in enumerate(layouts, start=1):
                device = first if number == 1 else f"{first} player {number}"
                label = pad.label if len(layouts) == 1 else f"{pad.label}, player {number}"
                players.append(Player(device, Interpreter(layout)))
                self._rumbles[device] = rumble
                name = layout.name or DEFAULT_NAME
                self._post(Found(device, label, name, named_by_user=bool(layout.name), joins_at_first_press=True))
            is_a_guess = len(layouts) == 1 and not (pad.has_known_stick or self._mappings.learned(pad))
            plugged = Plugged(players, Rests(), Trial(layouts[0])) if is_a_guess else Plugged(players)
            self._plugged[pad.address] = plugged
            if caveat := self._mappings.caveat(pad):
                plugged.trial = None
                self._advise(pad, plugged, f"{pad.label}: {caveat}")

    def moved(self, pad: Pad, levels: Levels) -> None:
        if not (plugged := self._plugged.get(pad.address)):
            return
        if plugged.rests:
            levels = plugged.rests.pushed(levels, time.monotonic())
        for player in plugged.players:
            buttons = player.interpreter.buttons(levels)
            if buttons != player.buttons:
                player.buttons = buttons
                self._post(Changed(player.device, buttons))
        if trial := plugged.trial:
            trial.feed(levels, plugged.players[0].buttons)
            useless = f"{pad.label} has not {trial.lacks} yet. If it cannot, run: {LEARN}"
            self._advise(pad, plugged, useless if trial.lacks else None)
            if trial.passed:
                plugged.trial = None

    def disconnected(self, pad: Pad) -> None:
        with self._coming_or_going:
            if not (plugged := self._plugged.pop(pad.address, None)):
                self.trouble(pad, None)
                return
            for player in plugged.players:
                del self._rumbles[player.device]
                self._post(Lost(player.device))
            self._identities.leave(plugged.players[0].device)
            self._advise(pad, plugged, None)

    def trouble(self, pad: Pad, problem: Problem | None) -> None:
        self._post(Notice(pad.address, problem))

    def _advise(self, pad: Pad, plugged: Plugged, advice: str | None) -> None:
        if advice != plugged.advice:
            plugged.advice = advice
            self._post(Notice(pad.address, advice))
