import grp
import os
import pwd
from types import SimpleNamespace

import pytest

from pentapad.bridges.permissions import access_advice

ME = pwd.getpwuid(os.geteuid()).pw_name
GID = 54321


@pytest.mark.parametrize(
    ("mode", "members", "my_groups", "advice"),
    [
        (0o660, [], [], "sudo usermod -aG input $USER"),
        (0o660, [ME], [], "that takes a new login"),
        (0o660, [ME], [GID], "a sandbox or container"),
        (0o600, [], [], "sudo setfacl -m u:$USER:rw '"),
    ],
)
def test_advice_fits_the_reason(tmp_path, monkeypatch, mode, members, my_groups, advice):
    device = tmp_path / "a device"
    device.touch()
    device.chmod(mode)
    monkeypatch.setattr(grp, "getgrgid", lambda _: SimpleNamespace(gr_name="input", gr_gid=GID, gr_mem=members))
    monkeypatch.setattr(os, "getgroups", lambda: my_groups)
    assert advice in access_advice(device)


def test_device_that_has_gone_still_gets_advice(tmp_path):
    assert "ls -l" in access_advice(tmp_path / "gone")
