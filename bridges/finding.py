"""What `pentapad doctor` says about one thing. Each kind of bridge has a checks.py that makes these."""

from dataclasses import dataclass

from pentapad.errors import Problem


@dataclass(frozen=True)
class Finding:
    subject: str  # such as "/dev/ttyACM0"
    verdict: Problem | str  # a Problem needs fixing; a string says that all is well, or is only worth knowing
