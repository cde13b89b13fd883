"""The doctor's findings as text for a terminal, or as JSON for a bug report."""

import json
import platform
import re
from importlib.metadata import version
from pathlib import Path

import click

from pentapad.errors import Problem
from pentapad.names import printable

from ..finding import Finding

Sections = dict[str, list[Finding]]

TITLES = {"gpio": "GPIO"}
HIDDEN = "***"
# Findings quote mistyped addresses, lines of the settings file and what boards print. Any may hold a secret.
_SECRETS = re.compile(r"""(?i)((?:key|token|password|passwd|psk|secret)["']?\s*[=:]\s*["']?(?!value\b))[^\s"'`&]+""")
_LOGINS = re.compile(r"""[^\s/"'`]+:[^\s/"'`]+(?=@)""")
_ROOM_CODES = re.compile(r"""(?i)((?:room|code)\W{1,4})[a-z]{2}\W?[0-9]{4}""")


def count_problems(sections: Sections) -> int:
    return sum(isinstance(finding.verdict, Problem) for findings in sections.values() for finding in findings)


def as_text(sections: Sections) -> str:
    lines = []
    for section, findings in sections.items():
        lines.append(click.style(TITLES.get(section, section.title()), bold=True))
        for finding in findings:
            subject, verdict = _safe(finding.subject), finding.verdict
            if isinstance(verdict, Problem):
                lines.append(f"  {click.style('FIX', fg='red', bold=True)}  {subject}: {_safe(verdict.cause)}")
                lines += [f"       {_safe(line)}" for line in verdict.advice.splitlines()]
            else:
                lines.append(f"  {click.style('ok', fg='green')}   {subject}: {_safe(verdict)}")
    count = count_problems(sections)
    summary = {0: "Nothing needs fixing.", 1: "One thing needs fixing."}.get(count, f"{count} things need fixing.")
    return "\n".join([*lines, "", summary])


def as_json(sections: Sections) -> str:
    report = {
        "pentapad": version("pentapad"),
        "python": platform.python_version(),
        "system": platform.platform(),
        "ok": count_problems(sections) == 0,
        "findings": [_entry(section, finding) for section, findings in sections.items() for finding in findings],
    }
    return json.dumps(report, indent=2)


def _entry(section: str, finding: Finding) -> dict[str, object]:
    verdict = finding.verdict
    entry = {"section": section, "subject": _public(finding.subject), "ok": not isinstance(verdict, Problem)}
    if isinstance(verdict, Problem):
        return entry | {"message": _public(verdict.cause), "advice": _public(verdict.advice)}
    return entry | {"message": _public(verdict)}


def _safe(text: str) -> str:
    return _LOGINS.sub(HIDDEN, _SECRETS.sub(rf"\1{HIDDEN}", printable(text)))


def _public(text: str) -> str:
    """For strangers' eyes: also without room codes, and without the user's name in paths."""
    home = re.compile(rf"(?<![\w/]){re.escape(str(Path.home()))}(?=[/\\])")
    return home.sub("~", _ROOM_CODES.sub(rf"\1{HIDDEN}", _safe(text)))
