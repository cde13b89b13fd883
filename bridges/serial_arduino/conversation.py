"""What to make of a board's bytes: its speed, its name, its buttons and its silence. No I/O and no clock here."""

import math

from pentapad.buttons import RELEASED, Buttons
from pentapad.line import ASK_FOR_HELLO, MAX_LINE_LENGTH, Hello, LineDecoder, Unreadable

SPEEDS = (115200, 9600, 57600, 38400, 19200)
BOOT_SECONDS = 3.0  # opening a port restarts most boards
STALE_SECONDS = 0.05  # what comes this soon after opening, or after a change of speed, was sent before it
NOISE_SECONDS = 0.1  # time for the rest of a slow line to arrive before its speed is judged
HELLO_SECONDS = 0.5
SILENCE_SECONDS = 1.0
STALL_SECONDS = 1.0
MOST_CHANGES_AT_ONCE = 6  # more in one read have piled up; fewer may be a quick tap, which must not be lost


class Conversation:
    """Call `hear` after every read, even an empty one. Then set the port to `baud` and send `take_reply()`."""

    def __init__(self, now: float, baud: int, tries_other_speeds: bool) -> None:
        self.baud = baud
        self.buttons = RELEASED
        self.has_spoken = False
        self.is_pad = False  # it has given a valid line, so it may be written to
        self.name: str | None = None  # None until it is ready to play; empty if it has no name
        self.hello: Hello | None = None
        self.is_silent = False
        self.other_text: Unreadable | None = None  # the first readable line that was not a pad's
        self._tries_other_speeds = tries_other_speeds
        self._decoder = LineDecoder()
        self._reply = b""
        self._opened_at = self._speed_set_at = self._read_at = self._valid_at = now
        self._ready_at = self._judge_at = math.inf
        self._sample = b""

    def hear(self, data: bytes, now: float) -> list[Buttons]:
        """The changes of the buttons that are worth passing on."""
        self.has_spoken |= bool(data)
        changes = []
        for message in self._decoder.feed(data):
            if isinstance(message, Unreadable):
                self._note_unreadable(message)
                continue
            is_stale = now - self._opened_at < STALE_SECONDS
            self._note_valid_line(now, BOOT_SECONDS if is_stale else HELLO_SECONDS)
            if isinstance(message, Hello):
                self._note_hello(message)
            elif message != self.buttons and not is_stale:
                self.buttons = message
                changes.append(message)
        if len(changes) > MOST_CHANGES_AT_ONCE or now - self._read_at > STALL_SECONDS:
            changes = changes[-1:]
        self._read_at = now
        if self._tries_other_speeds and not self.is_pad:
            self._find_speed(data, now)
        if self.name is None and now >= self._ready_at:
            self.name = self.hello.name if self.hello else ""
        return changes + self._release_if_silent(now)

    def take_reply(self) -> bytes:
        reply, self._reply = self._reply, b""
        return reply

    def _note_unreadable(self, line: Unreadable) -> None:
        if self.other_text is None and len(line.text) >= 3 and not set(line.text) & set("?\ufffd"):
            self.other_text = line

    def _note_valid_line(self, now: float, time_for_hello: float) -> None:
        if not self.is_pad:
            self._reply = b"\n" + ASK_FOR_HELLO  # the newline ends whatever the board heard before us
        self.is_pad = True
        self._valid_at = now
        self._ready_at = min(self._ready_at, now + time_for_hello)

    def _note_hello(self, hello: Hello) -> None:
        # Noise can turn one name into another, so a name counts once it has been heard twice.
        if hello == self.hello:
            self.name = hello.name
        else:
            self._reply = self._reply or ASK_FOR_HELLO
        self.hello = hello

    def _release_if_silent(self, now: float) -> list[Buttons]:
        self.is_silent = self.hello is not None and now - self._valid_at > SILENCE_SECONDS
        if self.is_silent and self.buttons != RELEASED:
            self.buttons = RELEASED
            return [RELEASED]
        return []

    def _find_speed(self, data: bytes, now: float) -> None:
        """Move on only after noise. Silence says nothing about the speed, and plain text says that it is right."""
        if data and (self._speed_set_at == self._opened_at or now - self._speed_set_at >= STALE_SECONDS):
            self._sample = (self._sample + data)[-MAX_LINE_LENGTH:]
            self._judge_at = min(self._judge_at, now + NOISE_SECONDS)
        if now < self._judge_at:
            return
        if self._sample.strip() and not _ends_in_text(self._sample):
            self.baud = SPEEDS[(SPEEDS.index(self.baud) + 1) % len(SPEEDS)] if self.baud in SPEEDS else SPEEDS[0]
            self._speed_set_at = now
            self._decoder = LineDecoder()
        self._sample, self._judge_at = b"", math.inf


def _ends_in_text(sample: bytes) -> bool:
    """A wrong speed gives a stray letter now and then, but not a line of them. Noise before it is from the reset."""
    lines = sample.decode(errors="replace").replace("\t", " ").replace("\r", "\n").split("\n")[:-1]
    last = next((line for line in reversed(lines) if line), "")
    return (len(last) >= 5 or b"\r\n" in sample) and last.isprintable() and "\ufffd" not in last
