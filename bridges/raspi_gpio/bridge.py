"""Button boxes, as a kind of device for the daemon loop."""

from concurrent.futures import ThreadPoolExecutor

from pentapad.buttons import Buttons
from pentapad.errors import Problem

from ..device import Changed, DeviceId, Feedback, Found, Notice, Post
from .board import Board
from .bounce import bounce_report
from .boxes import BUTTONS, Box
from .pins import pin_label
from .switches import Switches

# Seconds on, seconds off, and how many times.
PATTERNS: dict[Feedback, tuple[float, float, int]] = {
    "HIT": (0.15, 0, 1),
    "DIED": (1.0, 0, 1),
    "SPAWNED": (0.05, 0.08, 3),
}


class GpioBridge:
    name = "gpio"

    def __init__(self, board: Board, boxes: list[Box], *, box_names_win: bool, measures_bounce: bool) -> None:
        self._boxes = boxes
        self._box_names_win = box_names_win
        self._measures_bounce = measures_bounce
        self._switches = Switches(board, boxes)
        self._signals = {box.device: [board.output(pin) for pin in box.signals.values()] for box in boxes}
        # Starting a blink waits for the one before it to stop, which must not hold up a press.
        self._blinker = ThreadPoolExecutor(max_workers=1)
        self._held_from_the_start: set[int] = set()

    def run(self, post: Post) -> None:
        owners = {pin: box for box in self._boxes for pin in box.pins}
        for box in self._boxes:
            self._introduce(box, post)
        held = {pin: switch.debouncer.pressed for pin, switch in self._switches.items()}
        try:
            for pin, pressed in self._switches.changes():
                box = owners[pin]
                if pressed is None:
                    self._note_rest(box, pin, post)
                else:
                    held[pin] = pressed
                    post(Changed(box.device, Buttons._make(held[each] for each in box.pins)))
        finally:
            self._signals = {}
            self._blinker.shutdown(cancel_futures=True)

    def feedback(self, device: DeviceId, feedback: Feedback) -> None:
        for output in self._signals.get(device, []):
            self._blinker.submit(output.blink, *PATTERNS[feedback])

    def _introduce(self, box: Box, post: Post) -> None:
        post(Found(box.device, box.device, box.name or "Pi", named_by_user=bool(box.name) and self._box_names_win))
        buttons = Buttons._make(self._switches[pin].debouncer.pressed for pin in box.pins)
        post(Changed(box.device, buttons))
        for pin, pressed in zip(box.pins, buttons, strict=True):
            if pressed:
                self._held_from_the_start.add(pin)
                post(Notice(pin_label(pin), always_pressed(box, pin)))
        self._note_rest(box, box.pins[0], post)

    def _note_rest(self, box: Box, pin: int, post: Post) -> None:
        if pin in self._held_from_the_start and not self._switches[pin].debouncer.pressed:
            self._held_from_the_start.remove(pin)
            post(Notice(pin_label(pin), None))
        if self._measures_bounce:
            meters = {each: self._switches[each].meter for each in box.pins}
            post(Notice(f"bounce on {box.device}", bounce_report(box, meters)))


def always_pressed(box: Box, pin: int) -> Problem:
    button = BUTTONS[box.pins.index(pin)]
    common = "ground" if box.pull == "up" else "3.3 V"
    return Problem(
        f"{pin_label(pin)}, `{button}` of {box.title}, reads as always pressed.",
        f"Unless someone is holding it, the pin is joined to {common}. On a microswitch use COM and NO, not NC. "
        "On a four-legged button use legs that are diagonally opposite.",
    )
