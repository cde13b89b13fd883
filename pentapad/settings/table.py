"""One table of the settings file, read through helpers that say where a mistake is and how to mend it."""

import difflib
import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from ..errors import Problem
from ..names import printable

TOP_LEVEL_KEYS = ("server", "room", "name")

Keys = tuple[str | int, ...]
"""The way to a value from the top of the file. A number picks one of several [[tables]], counting from 0."""


def folded(key: str) -> str:
    """Keys that differ only in letter case, outer spaces or how an accent is stored are the same key."""
    return unicodedata.normalize("NFC", key.strip().lower())


def folded_id(device: str) -> str:
    """The same for a device's id. On Windows, a serial port's may or may not have been saved with `:x.0` on its end."""
    return re.sub(r":x\.[0-9]+$", "", folded(device))


class Table:
    """Every helper returns None, or nothing, for a key that is absent, and raises Problem for a wrong value."""

    def __init__(self, file: Path, place: Keys, values: dict[str, object]) -> None:
        self.file = file
        self.place = place
        self._values = {folded(key): value for key, value in values.items()}
        self._typed: dict[str, str] = {}
        for key in values:
            if self._typed.setdefault(folded(key), key) != key:
                raise self.mistake(key, "is there twice", "Letter case does not count in keys. Delete one of the two.")

    def keys(self) -> list[str]:
        """As the user typed them."""
        return list(self._typed.values())

    def allow(self, *known: str) -> None:
        """Refuse any other key, so that a slip of the finger is not silently ignored."""
        for key, typed in self._typed.items():
            if key in known:
                continue
            near = difflib.get_close_matches(key, known, n=1)
            if key in TOP_LEVEL_KEYS:
                advice = "Move that line to the top of the file, above the first [heading]."
            elif near:
                advice = f"Did you mean `{near[0]}`?"
            else:
                advice = f"The keys that belong there are: {', '.join(known)}."
            raise self.mistake(typed, "is not a setting", advice)

    def value(self, key: str) -> object:
        """Whatever is there, for a setting that has several forms. Check it yourself, and raise `mistake`."""
        return self._values.get(folded(key))

    def text(self, key: str) -> str | None:
        value = self.value(key)
        if value is None:
            return None
        if not isinstance(value, str) or not value.strip():
            raise self.mistake(key, "must be some text", 'Put it between quotes, "like this", or delete the line.')
        return unicodedata.normalize("NFC", value.strip())

    def texts(self, key: str) -> list[str]:
        """A list of texts. One text alone counts as a list of one."""
        value = self.value(key)
        items = [] if value is None else value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) and item.strip() for item in items):
            raise self.mistake(key, "must be a list of texts", 'Write it ["like", "this"].')
        return [str(item).strip() for item in items]

    def choice(self, key: str, choices: Sequence[str]) -> str | None:
        value = self.value(key)
        if value is None:
            return None
        if not isinstance(value, str) or folded(value) not in choices:
            offered = " or ".join(f'"{each}"' for each in choices)
            raise self.mistake(key, f"cannot be {str(value)[:40]!r}", f"Use {offered}.")
        return folded(value)

    def flag(self, key: str) -> bool | None:
        value = self.value(key)
        if value is None or isinstance(value, bool):
            return value
        raise self.mistake(key, "must be true or false", "Write it in lower case, without quotes.")

    def number(self, key: str, least: float, most: float) -> float | None:
        value = self.value(key)
        if value is None:
            return None
        if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
            raise self.mistake(key, f"must be a number from {least} to {most}", "Write it without quotes or a unit.")
        return value

    def table(self, key: str) -> "Table":
        """The [table] of that name, which is empty if the file has none."""
        value = self.value(key)
        if value is not None and not isinstance(value, dict):
            raise self.mistake(key, "must be a table", f"Start it with the line [{self._heading(key)}].")
        return Table(self.file, (*self.place, key), value or {})

    def tables(self, key: str) -> list["Table"]:
        """Each [[table]] of that name, in the file's order."""
        value = self.value(key)
        if value is None:
            return []
        if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
            raise self.mistake(key, "must be a list of tables", f"Start each with the line [[{self._heading(key)}]].")
        return [Table(self.file, (*self.place, key, index), item) for index, item in enumerate(value)]

    def mistake(self, key: str, complaint: str, advice: str) -> Problem:
        """A Problem that names the file and the key. `complaint` finishes the sentence, as in "is missing"."""
        counts = ", ".join(f"{name} {part + 1}" for name, part in pairwise(self.place) if isinstance(part, int))
        where = f"`{self._heading(key)}`" + (f" ({counts})" if counts else "")
        return Problem(f"There is a mistake in {self.file}: {where} {printable(complaint)}.", printable(advice))

    def _heading(self, key: str) -> str:
        parts = [printable(part[:60]) for part in (*self.place, key) if isinstance(part, str)]
        return ".".join(part if re.fullmatch(r"[A-Za-z0-9_-]+", part) else f'"{part}"' for part in parts)
