"""The one settings file. docs/reference/settings.md describes it; every later release must still open it."""

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

import platformdirs

from ..codes import normal_code
from ..errors import Problem
from ..files import save_privately
from ..names import MAX_NAME_LENGTH, printable, valid_name
from .table import TOP_LEVEL_KEYS, Keys, Table, folded, folded_id

MAX_CHARACTERS = 100_000
MAX_LINE_LENGTH = 2_000  # tomllib's memory grows with the square of a dotted key's length


class Settings:
    """What the file held when it was loaded. Each kind of bridge reads its own table."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        top = Table(path, (), _parse(path, text))
        top.allow(*TOP_LEVEL_KEYS, "names", "play", "serial", "gamepad", "gpio")
        self.server = top.text("server")
        self.room = _room(top)
        self.name = player_name(top, "name")
        self._names = _names(top.table("names"))
        self.play = top.table("play")
        self.serial = top.table("serial")
        self.gamepad = top.table("gamepad")
        self.gpio = top.table("gpio")
        # Checked here, or a misspelt [[gpio.box]] would make `pentapad play` leave the boxes out without a word.
        self.gpio.allow("box", "pull", "debounce_ms")
        self.has_gpio_boxes = bool(self.gpio.tables("box"))

    def name_for(self, device: str) -> str | None:
        """The player's name that the [names] table gives this device."""
        return self._names.get(folded_id(device))

    def save(self, place: Keys, values: Mapping[str, object]) -> None:
        """Set `values` in the table at `place`, such as ("gpio", "box", 0), which is made if need be.

        None removes a key. Other keys and the comments stay. This object does not change: load the file again.
        """
        from .edit import edited  # tomlkit is slow to import, and only saving needs it

        text = _read(self.path)  # afresh, since the user may have edited it meanwhile
        Settings(self.path, text)
        text = edited(self.path, text, place, values)
        Settings(self.path, text)
        try:
            save_privately(self.path, text)
        except OSError as error:
            raise Problem(
                f"Cannot save the settings in {self.path}: {error.strerror}.",
                "Make its folder writable, or name another file with --config.",
            ) from None


def load_settings(path: Path | None = None) -> Settings:
    """Read the file that --config named or, given None, the usual one, which need not exist."""
    if path is None:
        path = default_path()
    elif not os.path.lexists(path := path.expanduser()):
        raise Problem(f"There is no settings file {path}.", "Check the name. To start a new one, make an empty file.")
    return Settings(path, _read(path))


def default_path() -> Path:
    usual = platformdirs.user_config_path("pentapad", False) / "settings.toml"
    return Path(os.environ.get("PENTAPAD_CONFIG") or usual).expanduser()


def player_name(table: Table, key: str) -> str | None:
    text = table.text(key)
    if text is None:
        return None
    if (name := valid_name(text)) is None:
        raise table.mistake(key, "cannot be a player's name", f"Use 1 to {MAX_NAME_LENGTH} visible characters.")
    return name


def _read(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            return file.read(MAX_CHARACTERS + 1)
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError:
        raise Problem(
            f"The settings file {path} is not UTF-8 text.", "Open it in a text editor and save it as UTF-8."
        ) from None
    except OSError as error:
        raise Problem(
            f"Cannot read the settings in {path}: {error.strerror}.",
            "Make it a file that you can read, or name another with --config.",
        ) from None


def _parse(path: Path, text: str) -> dict[str, object]:
    lines = text.split("\n")
    if len(text) > MAX_CHARACTERS or max(map(len, lines)) > MAX_LINE_LENGTH:
        raise Problem(
            f"{path} is too large to be a settings file.",
            f"The limits are {MAX_CHARACTERS:,} characters, and {MAX_LINE_LENGTH:,} on a line.",
        )
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        found = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        number = int(found[1]) if found else len(text.rstrip().split("\n"))
        reason = "brackets are nested too deeply" if isinstance(error, RecursionError) else str(error).split(" (at ")[0]
        line = lines[number - 1].strip(" \t\r")
        raise Problem(
            f"Cannot understand line {number} of {path}: {printable(reason[:80])}.",
            f"It reads `{printable(line[:80])}`. {_syntax_advice(line, reason)}",
        ) from None


def _syntax_advice(line: str, reason: str) -> str:
    key, _, value = line.partition("=")
    if re.search("twice|overwrite", reason):
        return "An earlier line already sets this. Delete one of the two."
    if re.search("[“”‘’„]", line):
        return 'Replace the curly quotes with straight ones: "'
    if not line.replace("\t", "").isprintable():
        return "It may hold an invisible character. Type the line again in a plain text editor."
    if value.strip().lower() in ("true", "false"):
        return "Write true and false in lower case."
    if "\\" in line:
        return "Put text that has a backslash between 'single quotes'."
    if value and not re.fullmatch(r"""[A-Za-z0-9_.-]+|["'].*""", key.strip()):
        return 'Put a key that has spaces, accents or signs between quotes: "like this" = "value"'
    return 'A line is a [heading], a # comment or key = value, with text between quotes: name = "Ann"'


def _room(top: Table) -> str | None:
    typed = top.text("room")
    if typed is None:
        return None
    if (code := normal_code(typed)) is None:
        raise top.mistake("room", "is not a room code", 'A code is two letters and four digits, such as "FL1234".')
    return code


def _names(table: Table) -> dict[str, str | None]:
    devices = table.keys()
    # Any key may be a device's id, but for a top-level setting that was typed below the heading.
    table.allow(*(folded(device) for device in devices if folded(device) not in TOP_LEVEL_KEYS))
    return {folded_id(device): player_name(table, device) for device in devices}
