"""What to make of a board's bytes: its speed, its name, its buttons and its silence. No I/O and no clock here."""

import math

from pentapad.buttons import RELEASED, Buttons
from pentapad.line import ASK_FOR_HELLO, Hello, LineDecoder, Message, Unreadable
from pentapad.names import printable

from .dialect import Dialect
from .evidence import Evidence
from .reader import DialectReader
from .speed import BOOT_SECONDS, SPEEDS, STALE_SECONDS, SpeedFinder

HELLO_SECONDS = 0.5
SILENCE_SECONDS = 1.0
STALL_SECONDS = 1.0
OUR_LINES_IN_A_ROW = 4  # fewer may be rows of dashes in a learned sketch's start-up text
MOST_CHANGES_AT_ONCE = 6  # more in one read have piled up; fewer may be a quick tap, which must not be lost


class Conversation:
    """Call `hear` after every read, even an empty one. Then set the port to `baud` and send `take_reply()`.

    A port `is_vouched_for` if the user has named it or it is a known pad. Less is then asked of what it says.
    """

    def __init__(
        self,
        now: float,
        baud: int,
        tries_other_speeds: bool,
        is_vouched_for: bool = True,
        dialect: Dialect | None = None,
    ) -> None:
        self.buttons = RELEASED
        self.has_spoken = False
        self.is_pad = False
        self.name: str | None = None  # None until it is ready to play; empty if it has no name
        self.hello: Hello | None = None
        self.is_silent = False
        self.quote: str | None = None  # the first readable thing that was not understood, safe to show
        self._speed = SpeedFinder(now, baud, SPEEDS if tries_other_speeds else (baud,), dialect is not None)
        self._first_baud = baud
        self._is_vouched_for = is_vouched_for
        self._evidence = Evidence(is_vouched_for)
        self._decoder = LineDecoder()
        self._reader = DialectReader(dialect) if dialect else None
        self._our_lines = 0  # in a row
        self._reply = b""
        self._opened_at = self._spoke_at = self._read_at = self._valid_at = self._noise_at = now
        self._ready_at = math.inf

    @property
    def baud(self) -> int:
        return self._speed.baud

    @property
    def is_learned(self) -> bool:
        """It is read by a learned dialect. Such a sketch knows none of our lines, so it is never written to."""
        return self._reader is not None

    @property
    def awaits_a_press(self) -> bool:
        """It may be the learned sketch, silent at rest. Only a press can tell that from a printer in its socket."""
        return self.is_learned and not self.is_pad and self._spoke_at - self._opened_at < BOOT_SECONDS

    @property
    def is_in_doubt(self) -> bool:
        """It was taken for a pad on little evidence, and has said only other things since."""
        is_understood = self._reader.understood if self._reader else self._evidence.valid_lines > 1
        return self.is_pad and not is_understood and self.quote is not None

    def hear(self, data: bytes, now: float) -> list[Buttons]:
        """The changes of the buttons that are worth passing on."""
        self.has_spoken |= bool(data)
        changes = self._hear_dialect(self._reader, data, now) if self._reader else self._hear_lines(data, now)
        if len(changes) > MOST_CHANGES_AT_ONCE or now - self._read_at > STALL_SECONDS:
            changes = changes[-1:]
        self._read_at = now
        if not self.is_pad:
            self._find_speed(data, now)
        elif self.name is None and now >= self._ready_at:
            self.name = self.hello.name if self.hello else ""
        return changes + self._release_if_silent(now)

    def take_reply(self) -> bytes:
        reply, self._reply = self._reply, b""
        return reply

    def _hear_dialect(self, reader: DialectReader, data: bytes, now: float) -> list[Buttons]:
        changes = reader.feed(data, now)
        if data and not reader.understood:
            self._spoke_at = now
        self.buttons = changes[-1] if changes else self.buttons
        if self.is_pad and reader.understood:
            return changes
        messages = self._decoder.feed(data)
        if hello := next((message for message in messages if isinstance(message, Hello)), None):
            self._reader, self.buttons = None, RELEASED  # it has been flashed since it was learned
            self._note_valid_line(hello, now)
            self._note_hello(hello)
            return [RELEASED]
        for message in messages:
            self._note_quote(message)
            self._our_lines = 0 if isinstance(message, Unreadable) else self._our_lines + 1
        if self._our_lines >= OUR_LINES_IN_A_ROW and not reader.understood:
            self._reader = None  # the same, but its hello was missed at the learned speed
            return []
        is_calm = now - self._opened_at > BOOT_SECONDS and now - self._noise_at > SILENCE_SECONDS
        if is_calm and self.awaits_a_press:
            self._speed.baud = self._first_baud  # noise from the reset may have moved it
        if not self.is_pad and (reader.understood > 1 or (self._is_vouched_for and is_calm)):
            if self.baud != self._first_baud and self.quote:
                self._reader = None  # another sketch, at another speed
                return []
            self.is_pad, self._ready_at, self.quote = True, now, None
            self._speed.baud = self._first_baud
        return changes

    def _hear_lines(self, data: bytes, now: float) -> list[Buttons]:
        changes = []
        if not self.is_pad:
            self._evidence.note_bytes(data)
        for message in self._decoder.feed(data):
            if isinstance(message, Unreadable):
                self._evidence.note(message)
                self._note_quote(message)
                continue
            self._note_valid_line(message, now)
            if isinstance(message, Hello):
                self._note_hello(message)
            elif message != self.buttons and now - self._opened_at >= STALE_SECONDS:
                self.buttons = message
                changes.append(message)
        if not self.is_pad and self._evidence.is_enough(is_quiet=now >= self._ready_at):
            self.is_pad, self.quote = True, None
            self._reply = b"\n" + ASK_FOR_HELLO  # the newline ends whatever the board heard before us
        return changes

    def _note_quote(self, message: Message) -> None:
        if isinstance(message, Unreadable) and len(message.text) >= 3 and not set(message.text) & set("?\ufffd"):
            self.quote = self.quote or message.text

    def _note_valid_line(self, message: Message, now: float) -> None:
        self._evidence.note(message)
        self._valid_at = now
        is_stale = now - self._opened_at < STALE_SECONDS
        self._ready_at = min(self._ready_at, now + (BOOT_SECONDS if is_stale else HELLO_SECONDS))

    def _note_hello(self, hello: Hello) -> None:
        # Noise can turn one name into another, so a name counts once it has been heard twice.
        if hello == self.hello:
            self.name = hello.name
        elif self.is_pad:
            self._reply = self._reply or ASK_FOR_HELLO
        self.hello = hello

    def _release_if_silent(self, now: float) -> list[Buttons]:
        self.is_silent = self.hello is not None and now - self._valid_at > SILENCE_SECONDS
        if self.is_silent and self.buttons != RELEASED:
            self.buttons = RELEASED
            return [RELEASED]
        return []

    def _find_speed(self, data: bytes, now: float) -> None:
        if self._speed.hear(data, now):
            self._decoder, self._noise_at = LineDecoder(), now
        if self.quote is None and self._speed.text.strip("\n"):  # too short for a line, or never ended
            self.quote = printable(max(self._speed.text.split("\n"), key=len)[:40])
