"""What to do about a device file that this user may not open."""

import os
import shlex
import stat
import sys
from pathlib import Path


def access_advice(device: str | Path) -> str:
    """The group that the file belongs to, and the command that joins it. For the advice of a Problem."""
    if sys.platform == "win32":
        return "Close any other program that uses it."
    import grp
    import pwd

    try:
        status = Path(device).stat()
        group = grp.getgrgid(status.st_gid)
        user = pwd.getpwuid(os.geteuid()).pw_name
    except (OSError, KeyError):
        return f"See who may use it with: ls -l {shlex.quote(str(device))}"
    if group.gr_gid == 0 or not status.st_mode & stat.S_IRGRP or not status.st_mode & stat.S_IWGRP:
        command = f"sudo setfacl -m u:$USER:rw {shlex.quote(str(device))}"
        return f"No udev rule gives it to a group that you could join. Until it is next plugged in, run: {command}"
    if group.gr_gid in (os.getegid(), *os.getgroups()):
        return f'You are in its group, "{group.gr_name}", so a sandbox or container is in the way. Run outside it.'
    if user in group.gr_mem:
        return f'You have joined its group, "{group.gr_name}", but that takes a new login. Log out and in again.'
    command = f"sudo usermod -aG {shlex.quote(group.gr_name)} $USER"
    return f'It belongs to the group "{group.gr_name}". Run: {command}    then log out and in again.'
