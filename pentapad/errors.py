"""The one kind of fault that a user can fix. Anything else is our bug and gets a traceback."""


class Problem(Exception):
    """What is wrong, in one sentence, and what to do next.

    Write `cause` as a literal or an f-string where the Problem is made: a test reads it there and looks for its
    heading in docs/troubleshooting.md.
    """

    def __init__(self, cause: str, advice: str) -> None:
        super().__init__(cause, advice)
        self.cause = cause
        self.advice = advice

    def __str__(self) -> str:
        return f"{self.cause} {self.advice}"
