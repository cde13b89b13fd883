"""Invite codes for private rooms: two letters and four digits."""

import re
import unicodedata


def normal_code(typed: str) -> str | None:
    """`" fl-1234"` as `FL1234`, or None if it cannot be a code. Full-width letters and digits count too."""
    code = re.sub(r"[^A-Z0-9]", "", unicodedata.normalize("NFKC", typed).upper())
    return code if re.fullmatch(r"[A-Z]{2}[0-9]{4}", code) else None
