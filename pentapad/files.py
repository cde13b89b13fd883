"""Where pentapad keeps things, and how it saves them."""

import os
import tempfile
from pathlib import Path

import platformdirs


def state_path(name: str) -> Path:
    """A file that pentapad keeps for itself, such as resume tokens. PENTAPAD_STATE_DIR moves them all."""
    return Path(os.environ.get("PENTAPAD_STATE_DIR") or platformdirs.user_state_dir("pentapad", False)) / name


def save_privately(path: Path, text: str) -> None:
    """Replace the file in one step, so that a power cut leaves the old or the new. Only its owner can read it."""
    path = path.resolve()  # write through a symbolic link, not over it
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
