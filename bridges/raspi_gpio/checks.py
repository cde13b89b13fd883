"""What `pentapad doctor` says about GPIO: the board, the library, permissions, busy pins and stuck buttons."""

import time

from pentapad.errors import Problem
from pentapad.settings import Settings

from ..finding import Finding
from .board import Board, pi_model
from .boxes import DEFAULT_PINS, Box, choose_boxes
from .bridge import always_pressed
from .holders import busy, holder_of

SAMPLES = 10
SAMPLE_GAP_SECONDS = 0.03


def check(settings: Settings) -> list[Finding]:
    try:
        boxes = choose_boxes(settings)
        if not settings.has_gpio_boxes and pi_model() is None:
            return [Finding("GPIO", "This is not a Raspberry Pi, so there are no pins to check.")]
        with Board() as board:
            findings = [Finding(board.model, f"Its header is /dev/{board.chip}, and {board.library} can open it.")]
            if not settings.has_gpio_boxes:
                return [*findings, _check_default_pins(board)]
            return findings + [finding for box in boxes for finding in _check_box(board, box)]
    except Problem as problem:
        return [Finding("GPIO", problem)]


def _check_default_pins(board: Board) -> Finding:
    """Nobody has asked for these, so they are not touched, and another use for them is no fault."""
    if _is_playing(board, DEFAULT_PINS[0]):
        return Finding("default pins", "pentapad gpio is using them now.")
    held = [busy(board.chip, pin, holder).cause for pin in DEFAULT_PINS if (holder := board.line(pin).holder)]
    advice = "The settings name no box, so no button was read. To try one: pentapad gpio --test"
    return Finding("default pins", " ".join([*(held or ["They are free."]), advice]))


def _check_box(board: Board, box: Box) -> list[Finding]:
    holders = {pin: holder for pin in box.wires.values() if (holder := board.line(pin).holder) is not None}
    problems = [busy(board.chip, pin, holder) for pin, holder in holders.items() if not _is_playing(board, pin)]
    if holders and not problems:
        return [Finding(box.device, "pentapad gpio is using it now. Stop that to have its buttons checked.")]
    inputs = {pin: board.input(pin, box.pull) for pin in box.pins if pin not in holders}
    stuck = set(inputs)
    for _ in range(SAMPLES):
        time.sleep(SAMPLE_GAP_SECONDS)
        stuck = {pin for pin in stuck if inputs[pin].is_active}
        if not stuck:
            break
    problems += [always_pressed(box, pin) for pin in box.pins if pin in stuck]
    verdicts: list[Problem | str] = [*problems] or [f"The pins of {box.title} are free, and no button is stuck."]
    return [Finding(box.device, verdict) for verdict in verdicts]


def _is_playing(board: Board, pin: int) -> bool:
    process = holder_of(board.chip, pin)
    return process is not None and process.is_bridge("gpio")
