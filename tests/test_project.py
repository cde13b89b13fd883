"""The project's own structure."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from pentapad.cli import SUMMARIES
from tests.rigs.needs import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_every_package_is_installed():
    setuptools = PROJECT["tool"]["setuptools"]
    found = {
        ".".join([name, *marker.parent.relative_to(ROOT / folder).parts])
        for name, folder in setuptools["package-dir"].items()
        for marker in (ROOT / folder).rglob("__init__.py")
    }
    assert found == set(setuptools["packages"])


def test_help_lists_every_command():
    assert set(SUMMARIES) == set(PROJECT["project"]["entry-points"]["pentapad.commands"])


@pytest.mark.parametrize(
    ("tool", "file", "line", "complaint"),
    [
        ("ruff check --select TID251 bridges", "bridges/planted.py", "import pentapad.server", "TID251"),
        ("lint-imports --no-cache", "server/games/planted.py", "from ..rooms import room", "point inward BROKEN"),
        ("lint-imports --no-cache", "server/games/planted.py", "import time", "no clock BROKEN"),
    ],
)
def test_an_import_in_the_wrong_direction_is_caught(tmp_path, tool, file, line, complaint):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for folder in ("pentapad", "server", "bridges"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / file).write_text(line)
    program, *arguments = tool.split()
    command = [Path(sys.executable).with_name(program), *arguments]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1
    assert complaint in result.stdout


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


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[2:] if f"(docs/{page.name})" not in readme] == []
