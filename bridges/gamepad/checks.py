"""What `pentapad doctor` says about gamepads: each one, its mapping, permissions and rumble."""

from pentapad.errors import Problem
from pentapad.settings import Settings

from ..device import DeviceId
from ..finding import Finding
from ..identities import Identities
from .backend import Backend, system_backend
from .mappings import Mappings
from .pad import Pad


def check(settings: Settings) -> list[Finding]:
    try:
        return check_with(system_backend(), Mappings(settings))
    except Problem as problem:
        return [Finding("gamepads", problem)]


def check_with(backend: Backend, mappings: Mappings) -> list[Finding]:
    pads = [pad for pad in backend.survey() if mappings.plays(pad)]
    if not pads:
        return [Finding("gamepads", "None is connected. To use a keyboard: pentapad gamepad --learn --keyboard")]
    identities, findings = Identities(), []
    for pad in pads:
        device = identities.arrive(pad.fingerprint)
        verdicts = _problems(backend, mappings, pad) or [_all_is_well(mappings, pad, device)]
        findings += [Finding(pad.address, verdict) for verdict in verdicts]
    return findings


def _problems(backend: Backend, mappings: Mappings, pad: Pad) -> list[Problem | str]:
    problems: list[Problem | str] = []
    for step in (backend.try_out, mappings.layouts):
        try:
            step(pad)
        except Problem as problem:
            problems.append(problem)
    return problems


def _all_is_well(mappings: Mappings, pad: Pad, device: DeviceId) -> str:
    players = len(mappings.layouts(pad))
    mapping = "a learned mapping" if mappings.learned(pad) else "the usual mapping"
    shared = f" for {players} players" if players > 1 else ""
    rumbles = "can rumble" if pad.can_rumble else "does not rumble"
    verdict = f'"{pad.model}" plays with {mapping}{shared}, and {rumbles}. Its id is "{device}".'
    return f"{verdict} {mappings.caveat(pad)}".rstrip()
