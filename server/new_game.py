"""`pentapad new`: a copy of the example game under the author's own name for it."""

import json
import os
import re
import shlex
import subprocess
import sys
import unicodedata
from collections.abc import Container
from importlib.resources import files
from pathlib import Path

import click

from pentapad.errors import Problem
from pentapad.names import clean_name, printable

from .games.discover import installed_games
from .games.shapes import MAX_NAME_LENGTH

EXAMPLE, EXAMPLE_TITLE = "paint", "Paint"


@click.command()
@click.argument("words", metavar="NAME", nargs=-1, required=True)
def new(words: tuple[str, ...]) -> None:
    """Make the folder NAME, with a small game to change into your own: its rules, its drawing and a test."""
    typed = " ".join(words).strip()
    folder = Path(os.path.expanduser(typed))  # noqa: PTH111 (Path raises on ~ before an unknown user)
    title = title_for(Path(os.path.abspath(folder)).name if typed else "")  # noqa: PTH100 (it resolves .. too)
    taken = {name.lower() for name in installed_games()}
    contents = contents_for(name_for(title, taken), title)
    _write(folder, contents)

    # `--game NAME` would mean the installed game, and a dash would begin a flag.
    is_ambiguous = str(folder).lower() in taken or str(folder).startswith("-")
    place = _quoted(f".{os.sep}{folder}" if is_ambiguous else str(folder))
    rules, drawing, test = contents
    click.echo(f"Made {title}, with the rules in {rules}, the drawing in {drawing} and a test in {test}.\n")
    click.echo(f"Play it:  pentapad play --game {place}")
    click.echo(f"Test it:  pytest {place}\n")
    click.echo(f"While it plays, change a number in {printable(str(folder / rules))} and save. The TV follows.")


def title_for(folder_name: str) -> str:
    """star-dash is Star Dash. Whoever types capitals has chosen them."""
    words = clean_name(unicodedata.normalize("NFC", re.sub(r"[-_]", " ", folder_name))).split()
    if not words:
        raise Problem("A game needs a name.", "Give one, as in: pentapad new star-dash")
    return " ".join(word.capitalize() if folder_name.islower() else word for word in words)


def name_for(title: str, taken: Container[str]) -> str:
    """What flags and addresses call it. It never hides a game that is installed."""
    plain = "".join(sign for sign in unicodedata.normalize("NFKD", title.lower()) if not unicodedata.combining(sign))
    name = "-".join(re.findall(r"\w+", unicodedata.normalize("NFC", plain).replace("'", ""))) or "game"
    while name[:MAX_NAME_LENGTH] in taken:
        name = f"my-{name}"
    return name[:MAX_NAME_LENGTH]


def contents_for(name: str, title: str) -> dict[str, str]:
    """By file name. The test has the game's, since pytest cannot run two files of one name together."""
    example = files("pentapad.examples") / EXAMPLE
    rules, drawing, test = (
        (example / file).read_text("utf-8") for file in ("game.py", "index.js", f"test_{EXAMPLE}.py")
    )
    rules = rules.replace(_literals(EXAMPLE, EXAMPLE_TITLE), _literals(name, title))
    return {"game.py": rules, "index.js": drawing, f"test_{name.replace('-', '_')}.py": test}


def _literals(*texts: str) -> str:
    return ", ".join(json.dumps(text, ensure_ascii=False) for text in texts)


def _write(folder: Path, contents: dict[str, str]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(not path.name.startswith(".") for path in folder.iterdir()):  # a fresh .git or .venv is no obstacle
            raise FileExistsError
        for file, text in contents.items():
            with (folder / file).open("x", encoding="utf-8") as opened:
                opened.write(text)
    except FileExistsError:
        advice = "Nothing was changed. Choose another name, or an empty folder."
        raise Problem(f"{printable(str(folder))} is already there.", advice) from None
    except OSError as error:
        advice = "Choose a plainer name, or a place where you may make folders."
        raise Problem(f"Cannot make the folder {printable(str(folder))}: {error.strerror}.", advice) from None


def _quoted(path: str) -> str:
    return printable(subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(path))
