"""One board's port, from opening it to closing it, on a thread of its own."""

import threading
import time
from typing import NamedTuple

from pentapad.errors import Problem
from pentapad.line import encode_feedback

from ..device import Changed, DeviceId, Feedback, Found, Lost, Notice, Post
from ..identities import Identities
from .conversation import Conversation
from .faults import busy, holder_of, in_doubt, not_a_pad
from .link import LineLost, Link
from .memory import Known, recall, remember
from .ports import Port
from .sketches import SerialSettings
from .speed import BOOT_SECONDS, SPEEDS

EXPLAIN_AFTER_SECONDS = BOOT_SECONDS + 2


class Terms(NamedTuple):
    """What is the same for all of a bridge's boards."""

    baud: int | None
    patience: float
    settings: SerialSettings
    identities: Identities
    post: Post


class Board(threading.Thread):
    """When the thread has ended, `failure` and `gave_up` say why."""

    def __init__(self, port: Port, is_vouched_for: bool, terms: Terms) -> None:
        super().__init__(name=port.path, daemon=True)
        self.device: DeviceId | None = None
        self.has_played = False
        self.is_something_else = False  # it talks, but not as a pad does
        self.gave_up = False
        self.failure: Problem | None = None
        self._port = port
        self._is_vouched_for = is_vouched_for
        self._baud, self._patience, self._settings, self._identities, self._post = terms
        self._link: Link | None = None
        self._stopping = threading.Event()

    def stop(self) -> None:
        self._stopping.set()

    def show(self, feedback: Feedback) -> None:
        if self._link:
            self._link.send(encode_feedback(feedback))

    def run(self) -> None:
        dialect = self._settings.dialect_for(self._port)
        known = dialect or recall(self._port)
        baud = self._baud or (known.baud if known else SPEEDS[0])
        try:
            with Link(self._port, baud, self._baud is None, self._is_vouched_for, dialect) as link:
                self._link = link
                try:
                    self._wait_for_pad(link)
                    self._play(link)
                finally:
                    self._leave()
        except LineLost as problem:
            # Another reader that takes our bytes looks just like a pulled cable.
            holder = holder_of(self._port.path)
            self.failure = busy(self._port.path, holder) if holder else problem
        except Problem as problem:
            self.failure = problem

    def _wait_for_pad(self, link: Link) -> None:
        conversation, opened_at, explained = link.conversation, time.monotonic(), None
        hint = " Press one of its buttons." if conversation.is_learned and not self._is_vouched_for else ""
        self._say(f"Waiting for {self._port} to speak.{hint}")
        while conversation.name is None and not self._stopping.is_set():
            link.step()
            self.is_something_else = conversation.has_spoken and not conversation.is_pad
            waited = 0 if conversation.is_pad or conversation.awaits_a_press else time.monotonic() - opened_at
            if waited > min(EXPLAIN_AFTER_SECONDS, self._patience):
                why = not_a_pad(self._port.path, conversation, baud_was_given=self._baud is not None)
                if why.cause != explained:
                    explained = why.cause
                    self._say(why)
                if waited > self._patience:
                    self._give_up()

    def _give_up(self) -> None:
        self.gave_up = True
        self.stop()
        if self.is_something_else:
            self._remember(None)
        again = "" if self.is_something_else else "plug it in again and press a button, or "
        problem = Problem(
            f"Let go of {self._port}, which gave no pad's line.",
            f"If it is a pad, {again}name it: pentapad serial {self._port.path}",
        )
        self._post(Notice(f"{self._port.path} let go", problem))

    def _play(self, link: Link) -> None:
        conversation, name, trouble = link.conversation, None, (False, False)
        while not self._stopping.is_set():
            if self.device is None or conversation.name != name:
                name = conversation.name
                self.device = self._join(conversation)
            for buttons in link.step():
                self._post(Changed(self.device, buttons))
            if (conversation.is_silent, conversation.is_in_doubt) != trouble:
                is_silent, is_in_doubt = trouble = conversation.is_silent, conversation.is_in_doubt
                doubt = in_doubt(self._port.path, conversation) if is_in_doubt else None
                self._say(self._fell_silent() if is_silent else doubt)

    def _join(self, conversation: Conversation) -> DeviceId:
        self._leave()
        self._remember(Known(True, conversation.baud, may_be_quiet=conversation.hello is None))
        name = conversation.name or ""
        device = self._identities.arrive(self._port.fingerprint(name))
        self.has_played = True
        is_unsure = not conversation.hello and self._settings.was_learned_elsewhere(self._port)
        self._say(self._learned_elsewhere() if is_unsure else None)
        self._post(Found(device, str(self._port), name or self._port.maker or "Arduino", named_by_user=bool(name)))
        self._post(Changed(device, conversation.buttons))
        return device

    def _leave(self) -> None:
        device, self.device = self.device, None
        if device:
            self._post(Lost(device))
            self._identities.leave(device)

    def _fell_silent(self) -> Problem:
        return Problem(
            f"The board on {self._port.path} has fallen silent, so its buttons are released.",
            "Press its reset button. In a sketch of your own, call pad.update() often and avoid delay().",
        )

    def _learned_elsewhere(self) -> Problem:
        return Problem(
            f"A board like the one on {self._port.path} was learned in another USB socket.",
            f"If this is that board, move it back, or stop this and run: pentapad serial --learn {self._port.path}",
        )

    def _remember(self, known: Known | None) -> None:
        try:
            remember(self._port, known)
        except Problem as problem:
            self._post(Notice("remembering ports", problem))

    def _say(self, message: Problem | str | None) -> None:
        self._post(Notice(self._port.path, message))
