"""A name that a user chose for their own player."""

from .errors import Problem
from .names import MAX_NAME_LENGTH, clean_name, printable, valid_name


def checked_name(typed: str) -> str:
    """The name as the server will take it, or a Problem now rather than a refusal later."""
    if (name := valid_name(typed)) is None:
        raise Problem(
            f'"{printable(typed)[:40]}" cannot be a player\'s name.', f"Use 1 to {MAX_NAME_LENGTH} visible characters."
        )
    return name


def fitted_name(given: str) -> str:
    """A device's name, cut to fit, since a device cannot be asked for another. Empty if nothing would show."""
    return clean_name(clean_name(given)[:MAX_NAME_LENGTH])
