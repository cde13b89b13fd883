"""Putting units in place and taking them away. Only these steps run as root, through sudo."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from ..errors import Problem
from .units import HEADER

UNIT_FOLDER = "etc/systemd/system"
RUNNING_MARK = Path("/run/systemd/system")


class Systemd:
    """This computer's or, given `root`, that of a system mounted there, such as a Pi's card."""

    def __init__(self, root: Path | None) -> None:
        if not shutil.which("systemctl") or not (root or RUNNING_MARK.is_dir()):
            raise Problem(
                "This computer does not run systemd.",
                "Services are for Linux, such as Raspberry Pi OS. Elsewhere, add the command to your login items.",
            )
        self.is_running = root is None
        self._root = (root or Path("/")).absolute()
        self.folder = self._root / UNIT_FOLDER

    def installed(self) -> list[str]:
        """The names of the units that are ours."""
        files = [file for file in sorted(self.folder.glob("pentapad-*.service")) if os.access(file, os.R_OK)]
        return [file.stem for file in files if file.read_bytes().startswith(HEADER.encode())]

    def check_free(self, name: str) -> None:
        if os.path.lexists(self.path(name)) and name not in self.installed():
            raise Problem(
                f"{self.path(name)} was not written by pentapad.", "Move it away, or choose another name with --unit."
            )

    def install(self, name: str, text: str) -> None:
        self._as_root("install", "-D", "-m", "644", "/dev/stdin", str(self.path(name)), text=text)
        self._systemctl("enable", name)
        self._as_root("sync", "--file-system", str(self.folder))  # the next thing people do is pull the plug

    def restart(self, name: str) -> None:
        self._systemctl("restart", name)

    def remove(self, name: str) -> None:
        self._systemctl("disable", *(["--now"] if self.is_running else []), name)
        self._as_root("rm", str(self.path(name)))
        if self.is_running:
            self._systemctl("daemon-reload")

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.service"

    def _systemctl(self, *arguments: str) -> None:
        self._as_root("systemctl", "--quiet", *([] if self.is_running else [f"--root={self._root}"]), *arguments)

    def _as_root(self, *command: str, text: str = "") -> None:
        may_write = os.access(self.folder if self.folder.exists() else self._root, os.W_OK)
        try:
            subprocess.run([*([] if may_write else ["sudo"]), *command], input=text.encode(), check=True)
        except (OSError, subprocess.CalledProcessError):
            raise Problem(
                f"Cannot change the services in {self.folder}.",
                "That takes sudo. If you have it, see what was printed above; if not, run this as root with --user.",
            ) from None


def choose_user(typed: str | None, must_exist: bool) -> str:
    """Whom a unit runs as: the person at the keyboard, also through sudo, and never root."""
    if sys.platform == "win32":
        raise Problem("Windows has no systemd.", "Put a shortcut to play.cmd in the folder that shell:startup opens.")

    import pwd

    me = pwd.getpwuid(os.getuid())
    user = typed or (me.pw_name if me.pw_uid else os.environ.get("SUDO_USER", me.pw_name))
    try:
        is_root = pwd.getpwnam(user).pw_uid == 0
    except KeyError:
        is_root = False
        if must_exist or not (user.isascii() and user.replace("-", "_").isidentifier()):
            raise Problem(f"There is no user {user!r}.", "Give --user the name that you log in with.") from None
    if is_root:
        raise Problem(
            "A service should not run as root.", "Run this as yourself, or name an ordinary user with --user."
        )
    return user
