"""Every message that a user can get has a heading in docs/guides/troubleshooting.md, and the other way round."""

import ast
import re

from tests.rigs.needs import ROOT

SOURCES = [
    path for folder in ("pentapad", "server", "games", "bridges") for path in sorted((ROOT / folder).rglob("*.py"))
]


def problems():
    """(file, the call) for each Problem that the source makes."""
    nodes = [(path, node) for path in SOURCES for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    kinds = {"Problem"} | {
        node.name for _, node in nodes if isinstance(node, ast.ClassDef) and "Problem" in map(ast.unparse, node.bases)
    }
    return [(path, node) for path, node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) in kinds]


def wording(text):
    """A literal or an f-string, with … for each part that varies."""
    parts = text.values if isinstance(text, ast.JoinedStr) else [text]
    return re.sub("…+", "…", "".join(part.value if isinstance(part, ast.Constant) else "…" for part in parts))


def test_the_page_and_the_messages_are_in_step():
    page = (ROOT / "docs" / "guides" / "troubleshooting.md").read_text("utf-8")
    headings = set(re.findall(r"^### (.*)", page.partition("\n## Messages")[2], re.MULTILINE))
    assert headings == {wording(call.args[0]) for _, call in problems()}
