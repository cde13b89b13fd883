"""Giving up root for a while, to meet the permissions that a user meets. Import what is needed first."""

import contextlib
import grp
import os

NOBODY = 65534


@contextlib.contextmanager
def as_nobody(*groups):
    os.setgroups([grp.getgrnam(group).gr_gid for group in groups])
    os.setresgid(NOBODY, NOBODY, 0)
    os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)
        os.setresgid(0, 0, 0)
        os.setgroups([])
