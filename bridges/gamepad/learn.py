"""`--learn` at the terminal: choose a device, ask for its buttons, and save them."""

import threading
import time
from collections.abc import Callable

import click

from pentapad.errors import Problem
from pentapad.settings import Settings, load_settings

from .backend import Backend
from .layout import Levels
from .lesson import Lesson, Presses
from .mappings import Mappings
from .pad import Pad, Rumble
from .stray_keys import stray_keys_discarded


class Teacher:
    """A Listener that gives the lesson to whichever device is pressed first."""

    def __init__(self, lesson: Lesson, keyboard: Pad | None, say: Callable[[str], None]) -> None:
        self.pad: Pad | None = None
        self.problem: Problem | None = None
        self.over = threading.Event()
        self._lesson = lesson
        self._keyboard = keyboard
        self._say = say
        self._presses: dict[Pad, Presses] = {}
        self._one_at_a_time = threading.Lock()

    def wants(self, pad: Pad) -> bool:
        # An encoder can be two keyboards of one model, and only one of them gets the presses.
        return pad.model == self._keyboard.model if self._keyboard else not pad.types_or_points

    def wants_alone(self, pad: Pad) -> bool:
        return False  # it may be the keyboard that has Ctrl-C on it

    def connected(self, pad: Pad, rumble: Rumble) -> None:
        pass  # nothing can be learned before its resting levels come

    def moved(self, pad: Pad, levels: Levels) -> None:
        with self._one_at_a_time:
            if self.over.is_set() or self.pad not in (None, pad):
                return
            if pad not in self._presses:
                self._presses[pad] = Presses(pad.controls, levels, time.monotonic())
                self._say(f"Listening to {pad.label}.")
                if len(self._presses) == 1:
                    self._say(self._lesson.question)
            if (control := self._presses[pad].feed(levels, time.monotonic())) and not self._lesson.finished:
                if self.pad is None:
                    self.pad = pad
                    self._say(f"Learning {pad.label}.")
                self._say(self._lesson.answer(control))
            # Waiting for the release keeps a held key from typing into the shell.
            if self._lesson.finished and self._presses[pad].let_go:
                self.over.set()

    def disconnected(self, pad: Pad) -> None:
        with self._one_at_a_time:
            self._presses.pop(pad, None)
            if pad == self.pad:
                self.problem = Problem(
                    f"{pad.label} was unplugged before all its buttons were learned.",
                    "Nothing was saved. Plug it in and run the command again.",
                )
                self.over.set()

    def trouble(self, pad: Pad, problem: Problem | None) -> None:
        # Most computers have some hotkeys that we may not read, and that nobody wants to play with.
        if problem and (pad.is_gamepad or self._keyboard):
            self._say(f"{problem.cause}\n{problem.advice}")


def learn_mapping(
    backend: Backend, settings: Settings, players: int, from_keyboard: bool, name: str | None = None
) -> None:
    Mappings(settings)  # a mistake in the file should stop us before the user has done the work
    keyboard = _pick_keyboard(backend) if from_keyboard else None
    exclusive = _ask_exclusive() if keyboard else None
    if not keyboard:
        click.echo("Plug in the pad and let go of it. If it stays unlisted, add --keyboard and pick it from a list.")
    lesson = Lesson(players)
    teacher = Teacher(lesson, keyboard, click.echo)
    with stray_keys_discarded():
        backend.watch(teacher, teacher.over)
    if teacher.problem and not lesson.finished:
        raise teacher.problem
    assert teacher.pad
    # The file may have been edited meanwhile, and a mapping is saved by its position.
    latest = load_settings(settings.path) if settings.path.exists() else settings
    Mappings(latest).save(teacher.pad, lesson.players, exclusive, name)
    click.echo(f"Saved in {settings.path}. Try it with: pentapad gamepad --test")


def _pick_keyboard(backend: Backend) -> Pad:
    keyboards = list({pad.model: pad for pad in backend.survey() if not pad.is_gamepad}.values())
    if not keyboards:
        raise Problem(
            "There is no keyboard to learn.",
            "On Linux, plug it in first. On macOS and Windows, play with a keyboard on the server's /pad page, "
            "or switch the encoder to its gamepad mode.",
        )
    for number, keyboard in enumerate(keyboards, start=1):
        click.echo(f"{number}. {keyboard.label}")
    picked: Pad = keyboards[click.prompt("Which keyboard", type=click.IntRange(1, len(keyboards))) - 1]
    backend.try_out(picked)
    return picked


def _ask_exclusive() -> bool:
    click.echo("pentapad can keep its keys from all other programs while it plays. Say no if you also type on it.")
    return click.confirm("Is it only for playing?", default=False)
