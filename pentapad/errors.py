"""The errors that pentapad reports in words. Any other that escapes is our bug and gets a traceback.

PentapadError
├── Problem     the user can fix it: a cause and a next step
├── Refused     a client's request cannot be met: a code and a message
├── BadInput    a value that breaks its format, such as the GPIO bridge's BadPin or the store's BadRecord
├── BadAnswer   a game returned something unusable; it is defined in server/games/faults.py
└── Failed      check_game has found a fault; it is defined in server/games/trial.py
"""


class PentapadError(Exception):
    """The root of the family."""


class Problem(PentapadError):
    """What is wrong, in one sentence, and what to do next.

    Write `cause` as a literal or an f-string where the Problem is made: a test reads it there, to keep the
    troubleshooting page's headings true.
    """

    def __init__(self, cause: str, advice: str) -> None:
        super().__init__(cause, advice)
        self.cause = cause
        self.advice = advice

    def __str__(self) -> str:
        return f"{self.cause} {self.advice}"


class Refused(PentapadError):
    """A request that cannot be met: a code for programs, a message for people, and any further fields of the answer."""

    def __init__(self, code: str, message: str, **details: object) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.details = details


class BadInput(PentapadError, ValueError):
    """A value that must be dropped. Its text tells whoever gave it how to mend it."""
