"""Every message gives a cause and a next step, and docs/guides/troubleshooting.md quotes only real ones."""

import ast
import re

from tests.rigs.needs import ROOT

SOURCES = [
    path for folder in ("pentapad", "server", "games", "bridges") for path in sorted((ROOT / folder).rglob("*.py"))
]


def problems():
    """(file, the call) for each Problem that the source makes."""
    nodes = [(path, node) for path in SOURCES for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    bases = {node.name: set(map(ast.unparse, node.bases)) for _, node in nodes if isinstance(node, ast.ClassDef)}
    kinds = {"Problem"}
    while more := {name for name in bases if bases[name] & kinds} - kinds:
        kinds |= more
    return [(path, node) for path, node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) in kinds]


def wording(text):
    """A literal or an f-string, with … for each part that varies."""
    parts = text.values if isinstance(text, ast.JoinedStr) else [text]
    return re.sub("…+", "…", "".join(part.value if isinstance(part, ast.Constant) else "…" for part in parts))


def is_sentence(text):
    """It has words of its own, and ends in a full stop or in something that it quotes."""
    return bool(re.search(r"[A-Za-z]{2}", text)) and text.endswith((".", "…"))


def is_blank(advice):
    """Advice that is worked out as the program runs is left to that module's tests."""
    return isinstance(advice, ast.Constant) and not (advice.value or "").strip()


def test_every_message_has_a_cause_and_a_next_step():
    calls = {f"{path.relative_to(ROOT)}:{call.lineno}": call.args for path, call in problems()}
    assert calls
    assert [place for place, args in calls.items() if not is_sentence(wording(args[0]))] == []
    assert [place for place, args in calls.items() if len(args) != 2 or is_blank(args[1])] == []


def test_every_message_on_the_page_is_one_that_a_user_can_get():
    page = (ROOT / "docs" / "guides" / "troubleshooting.md").read_text("utf-8")
    headings = set(re.findall(r"^### (.*)", page.partition("\n## Messages")[2], re.MULTILINE))
    assert headings
    assert headings - {wording(call.args[0]) for _, call in problems()} == set()
