"""Finding a board's speed from what its bytes look like. No I/O and no clock here."""

import math
from collections.abc import Sequence

from pentapad.line import MAX_LINE_LENGTH

SPEEDS = (115200, 9600, 57600, 38400, 19200)
RARE_SPEEDS = (230400, 250000, 4800, 2400)  # each costs a quiet pad a press, so only a lesson tries them
BOOT_SECONDS = 3.0  # opening a port restarts most boards
STALE_SECONDS = 0.05  # what comes this soon after opening, or after a change of speed, was sent before it
NOISE_SECONDS = 0.1  # time for the rest of a slow line to arrive before its speed is judged
RESET_NOISE_SECONDS = 1.0
PROOF_BYTES = 200  # after this much text in a row, noise is only noise


class SpeedFinder:
    """Moves on only after noise. Silence says nothing about the speed, and a line of text says that it is right.

    Other text says less, since too low a speed can turn a line into letters. It is believed once the higher speeds have
    given noise, and even then the search goes on unless it `stays_for_letters`.
    """

    def __init__(self, now: float, baud: int, speeds: Sequence[int], stays_for_letters: bool) -> None:
        self.baud = baud
        self.is_noisy = False
        self.text = ""  # the latest that could be read
        self._speeds = speeds
        self._stays_for_letters = stays_for_letters
        self._first_baud = baud
        self._ruled_out: set[int] = set()
        self._promising: int | None = None  # it gave text, too soon to be believed
        self._opened_at = self._fresh_from = now
        self._judge_at = math.inf
        self._sample = b""
        self._text_bytes = 0

    def hear(self, data: bytes, now: float) -> bool:
        """Whether `baud` has changed."""
        if data and now >= self._fresh_from:
            self._sample = (self._sample + data)[-MAX_LINE_LENGTH:]
            self._judge_at = min(self._judge_at, now + NOISE_SECONDS)
        if now < self._judge_at:
            return False
        sample, self._sample, self._judge_at = self._sample, b"", math.inf
        line, text = _last_line(sample), _as_text(sample)
        is_sure = line and (b"\r\n" in sample or not self._stays_for_letters)
        if is_sure or ((line or text) and (self._text_bytes or self._is_highest_left(self.baud))):
            self.is_noisy, self.text = False, line or text
            if line or self._text_bytes or self._stays_for_letters or not text.strip("\n"):
                self._text_bytes += len(sample)
                return False
        elif line or text:
            self._promising = self.baud
        elif self._text_bytes >= PROOF_BYTES:
            return False
        else:
            self.is_noisy = True
            self._rule_out(sample, now)
        return self._move_on(now)

    def _is_highest_left(self, baud: int) -> bool:
        return baud == self._first_baud or all(speed <= baud or speed in self._ruled_out for speed in SPEEDS)

    def _rule_out(self, noise: bytes, now: float) -> None:
        if now - self._opened_at < RESET_NOISE_SECONDS:
            return
        self._ruled_out.add(self.baud)
        if len(noise) > 2 and not noise.strip(b"\0\x80"):  # each of its bits lasts as long as a whole byte of ours
            self._ruled_out |= {speed for speed in self._speeds if speed > self.baud / 8}
        if self._ruled_out >= set(self._speeds):
            self._ruled_out.clear()

    def _move_on(self, now: float) -> bool:
        speeds, before = self._speeds, self.baud
        self.baud = speeds[(speeds.index(before) + 1) % len(speeds)] if before in speeds else speeds[0]
        if self._promising and self._is_highest_left(self._promising):
            self.baud, self._promising = self._promising, None
        if self.baud != before:
            self._fresh_from, self._text_bytes = now + STALE_SECONDS, 0
        return self.baud != before


def _last_line(sample: bytes) -> str:
    """A wrong speed gives a stray letter now and then, but not a line of them. Noise before it is from the reset."""
    lines = sample.replace(b"\r", b"\n").split(b"\n")[:-1]
    last = next((line for line in reversed(lines) if line), b"")
    return _as_text(last) if len(last) >= 5 or (b"\r\n" in sample and _as_text(sample)) else ""


def _as_text(sample: bytes) -> str:
    """Empty if it is noise. The sample may begin or end in the middle of a letter."""
    text = sample.decode(errors="replace").replace("\t", " ").replace("\r", "\n")
    if len(text) > 8:
        text = text.removeprefix("\ufffd").removesuffix("\ufffd")
    return text if text.replace("\n", "").isprintable() and "\ufffd" not in text else ""
