"""Players' names, and other people's text on its way to a terminal."""

import unicodedata

MAX_NAME_LENGTH = 20

_JOINERS = "\u200c\u200d"  # invisible, but Persian and family emoji need them between other characters
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"  # Unicode calls these letters or symbols, yet they draw nothing


def clean_name(text: str) -> str:
    """The name without control characters, invisible characters or outer spaces. Empty if nothing would show."""
    name = "".join(_shown(character) for character in text).strip(" " + _JOINERS + "\u3000")
    return name if any(unicodedata.category(character)[0] in "LNPS" for character in name) else ""


def valid_name(text: str) -> str | None:
    """The clean name, or None if that is empty or too long."""
    name = clean_name(text)
    return name if 0 < len(name) <= MAX_NAME_LENGTH else None


def name_key(name: str) -> str:
    """Two names with the same key count as the same name."""
    return unicodedata.normalize("NFC", name.lower()).translate(dict.fromkeys(map(ord, _JOINERS)))


def numbered(name: str, number: int) -> str:
    """`Ann 2`, cut to fit."""
    suffix = f" {number}"
    return name[: MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix


def is_numbered(name: str, plain: str) -> bool:
    """Whether `name` is `plain` with a number added."""
    number = name.rpartition(" ")[2]
    return number.isdecimal() and name != plain and name == numbered(plain, int(number))


def printable(text: str) -> str:
    """Text that cannot move a terminal's cursor or start a new line in a log."""
    return "".join(_shown(character) or "?" for character in text)


def _shown(character: str) -> str:
    if character.isspace():
        return character if character == "\u3000" else " "
    if character in _JOINERS:
        return character
    hidden = character in _BLANK_LETTERS or unicodedata.category(character) in ("Cc", "Cf", "Cs")
    return "" if hidden else character
