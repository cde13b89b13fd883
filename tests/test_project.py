"""The project's own structure."""

import re
import tomllib

import pytest

from pentapad.cli import SUMMARIES
from tests.rigs.as_installed import copy_source, run_checker
from tests.rigs.needs import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_every_package_is_installed():
    setuptools = PROJECT["tool"]["setuptools"]
    found = {
        ".".join([name, *marker.parent.relative_to(ROOT / folder).parts])
        for name, folder in setuptools["package-dir"].items()
        for marker in (ROOT / folder).rglob("__init__.py")
    }
    assert {name for name in found if not name.startswith("pentapad.games.")} == set(setuptools["packages"])


def test_help_lists_every_command():
    assert set(SUMMARIES) == set(PROJECT["project"]["entry-points"]["pentapad.commands"])


PLANTED = {
    "bridges/planted.py": ("import pentapad.server.play", "The server and the bridges are apart"),
    "server/games/planted.py": ("from ..rooms import room", "The server's imports point inward"),
    "server/planted.py": ("import pentapad.games.maze.race", "The server knows no game"),
    "server/rooms/feature.py": ("from . import room", "There are no import cycles"),
    "games/maze/planted.py": ("import time", "Games have no I/O and no clock"),
    "games/tanks/planted.py": ("import pentapad.server.rooms.room", "Our games use only what a user's may"),
    "games/standing/planted.py": ("from ..maze import race", "No game imports another"),
}


def test_an_import_in_the_wrong_direction_is_caught(tmp_path):
    copy_source(tmp_path)
    for file, (line, _) in PLANTED.items():
        (tmp_path / file).write_text(line)
    result = run_checker(tmp_path, "lint-imports", "--no-cache", tmp_path / "pyproject.toml")
    assert result.returncode == 1
    assert [rule for _, rule in PLANTED.values() if f"{rule} BROKEN" not in result.stdout] == []


def test_neither_the_server_nor_the_pages_name_a_game():
    """But for the default, once. `tankId` is a field of the plain protocol, which every game answers with."""
    files = [
        path for folder in ("server", "renderer") for path in (ROOT / folder).rglob("*.*") if path.suffix != ".pyc"
    ]
    named = re.compile(r"\btanks\b|maze|last standing|[\"'/]standing\b", re.IGNORECASE)
    lines = [line for path in files for line in path.read_text("utf-8").splitlines() if named.search(line)]
    assert lines == ['DEFAULT_GAME = "tanks"']


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_in_the_docs_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text("utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@pytest.mark.parametrize("page", ["CONTRIBUTING.md", "docs/internals/architecture.md"])
def test_the_files_that_contributors_are_sent_to_exist(page):
    """A page may leave out the start of a path, where a table's heading gives it."""
    folders = ("pentapad", "server", "games", "bridges", "renderer", "firmware", "tests")
    parents = [ROOT, *(path for folder in folders for path in (ROOT / folder).glob("**/"))]
    named = re.findall(r"`(\w[\w/]*(?:\.py|/))`", (ROOT / page).read_text("utf-8"))
    assert named
    assert [name for name in named if not any((parent / name).exists() for parent in parents)] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[2:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []
