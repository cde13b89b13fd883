"""What `pentapad doctor` says about gamepads: each one, its mapping, permissions and rumble."""

from pentapad.errors import Problem
from pentapad.settings import Settings

from ..finding import Finding
from .mappings import Mappings
from .pad import Backend, Pad, system_backend


def check(settings: Settings) -> list[Finding]:
    try:
        return check_with(system_backend(), Mappings(settings))
    except Problem as problem:
        return [Finding("gamepads", problem)]


def check_with(backend: Backend, mappings: Mappings) -> list[Finding]:
    pads = [pad for pad in backend.survey() if mappings.plays(pad)]
    if not pads:
        return [Finding("gamepads", "None is connected. For an encoder that is a keyboard, see pentapad gamepad -h.")]
    return [Finding(pad.address, verdict) for pad in pads for verdict in _verdicts(backend, mappings, pad)]


def _verdicts(backend: Backend, mappings: Mappings, pad: Pad) -> list[Problem | str]:
    problems: list[Problem | str] = []
    for step in (backend.try_out, mappings.layouts):
        try:
            step(pad)
        except Problem as problem:
            problems.append(problem)
    if problems:
        return problems
    players = len(mappings.layouts(pad))
    mapping = "a learned mapping" if mappings.learned(pad) else "the usual mapping"
    shared = f" for {players} players" if players > 1 else ""
    return [f'"{pad.model}" plays with {mapping}{shared}, and {"can" if pad.can_rumble else "does not"} rumble.']
