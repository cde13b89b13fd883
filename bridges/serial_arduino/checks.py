"""What `pentapad doctor` says about serial boards. It asks nothing, so it opens only known pads."""

import os
import sys
from multiprocessing.pool import ThreadPool
from pathlib import Path

from pentapad.errors import Problem
from pentapad.line import encode_buttons
from pentapad.settings import Settings

from ..finding import Finding
from ..processes import is_running
from .avrdude import find_avrdude, how_to_get_avrdude
from .conversation import HELLO_SECONDS, SILENCE_SECONDS, Conversation
from .faults import busy, describe_holder, holder_of, in_doubt, no_permission, no_port_for, not_a_pad
from .link import Link
from .memory import Known, recall
from .permission import how_to_keep, permission_for
from .ports import Port, chips_without_port, usb_ports
from .sketches import SerialSettings
from .speed import BOOT_SECONDS


def check(settings: Settings) -> list[Finding]:
    try:
        saved = SerialSettings(settings)
    except Problem as problem:
        return [Finding("Settings", problem), *check(Settings(settings.path, ""))]
    try:
        ports = usb_ports()
    except Problem as problem:
        return [Finding("Ports", problem), Finding("avrdude", _avrdude())]
    # Each board takes a moment to restart. Unlike an executor's threads, these do not keep Ctrl-C waiting.
    with ThreadPool(len(ports) or 1) as pool:
        findings = pool.map(lambda port: Finding(str(port), _judge(port, saved)), ports)
    findings += [Finding(f"{chip} serial chip", no_port_for(chip)) for chip in chips_without_port()]
    if not findings:
        findings = [Finding("Ports", "No USB serial port. If a board is plugged in, its cable may carry only power.")]
    return [*findings, *_modem_manager(ports), Finding("avrdude", _avrdude())]


def _judge(port: Port, saved: SerialSettings) -> Problem | str:
    permission = permission_for(port, is_new=False, settings=saved)
    to_try = f"To try it, run: pentapad serial {port.path} --test"
    if permission.refusal:
        return f"{permission.refusal[0].upper()}{permission.refusal[1:]}, so it is left alone. {to_try}"
    if sys.platform != "win32" and not os.access(port.path, os.R_OK | os.W_OK):
        return no_permission(port.path)
    if holder := holder_of(port.path):
        return f"In use by {describe_holder(holder)}." if holder.is_bridge("serial") else busy(port.path, holder)
    if not permission.may_open:
        return f"It may be a pad. It was not opened, since that would restart it.{how_to_keep(port, saved)} {to_try}"
    try:
        return _listen(port, recall(port) or Known(True), saved)
    except Problem as problem:
        return problem


def _listen(port: Port, known: Known, saved: SerialSettings) -> Problem | str:
    dialect = saved.dialect_for(port)
    with Link(port, (dialect or known).baud, dialect=dialect) as link:
        heard = link.conversation
        link.listen_until(lambda: heard.name is not None, BOOT_SECONDS + HELLO_SECONDS)
        if heard.is_learned:  # it is seated on trust, so see what it says next
            link.listen_until(lambda: heard.is_in_doubt, SILENCE_SECONDS)
    if heard.is_in_doubt:  # no fault, since that may be its debugging output
        doubt = in_doubt(port.path, heard)
        return f"{doubt.cause} {doubt.advice}"
    if heard.is_pad:
        id_ = "" if heard.name else f' Its id in the settings is "{port.key}".'
        return _describe_pad(heard) + id_ + how_to_keep(port, saved)
    if known.may_be_quiet and not heard.has_spoken:
        return "It said nothing, as is usual for a sketch that speaks only when a button changes."
    return not_a_pad(port.path, heard)


def _describe_pad(heard: Conversation) -> str:
    hello = f'"PENTAPAD {heard.hello.version} {heard.hello.name}'.rstrip() + '"' if heard.hello else "no hello"
    state = encode_buttons(heard.buttons).decode().strip()
    if heard.is_learned:
        return f"A learned sketch at {heard.baud} baud. Its buttons read {state}."
    return f"A pad at {heard.baud} baud. It said {hello}, and its buttons read {state}."


def _modem_manager(ports: list[Port]) -> list[Finding]:
    """It only delays a board, and most desktops run it, so this is worth knowing but is no fault."""
    probed = [port for port in ports if port.is_likely and is_running("ModemManager") and not _is_exempt(port)]
    if not probed:
        return []
    rule = f'ATTRS{{idVendor}}=="{probed[0].usb_id[:4]}", ENV{{ID_MM_DEVICE_IGNORE}}="1"'
    advice = f"To stop that, run: echo '{rule}' | sudo tee -a /etc/udev/rules.d/70-pentapad.rules"
    return [Finding("ModemManager", f"It may hold {probed[0].path} for about 10 s after each plugging in. {advice}")]


def _is_exempt(port: Port) -> bool:
    number = _read(Path("/sys/class/tty") / Path(port.path).name / "dev").strip()
    return "ID_MM_DEVICE_IGNORE=1" in _read(Path(f"/run/udev/data/c{number}"))


def _read(path: Path) -> str:
    try:
        return path.read_text(errors="replace")
    except OSError:
        return ""


def _avrdude() -> str:
    if avrdude := find_avrdude():
        return f"Found at {avrdude.program}."
    return f"Not installed; only `pentapad flash` needs it. {how_to_get_avrdude()}"
